"""What a vocabulary means for the graph: its concepts, their ties to WordNet, and the review of those."""
