"""The fuzzy words of a text: looking them up, and writing stronger or weaker ones."""
