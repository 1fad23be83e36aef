"""Tokens, tags, lemmas and collocations: the one analysis of English, for the loader and the measures."""
