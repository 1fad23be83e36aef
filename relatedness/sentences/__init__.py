"""The sentence measures."""
