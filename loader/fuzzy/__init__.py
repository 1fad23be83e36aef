"""The ontology of fuzzy words: its data files, and the Graph made from them."""
