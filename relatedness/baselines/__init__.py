"""The classic WordNet measures, over the best pair of senses."""
