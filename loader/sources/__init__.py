"""Anything to a Graph: WordNet's files, WN-LMF and the fuzzy scales."""
