"""Fuzzy words: their scales, hedges and similarity."""
