"""The commands on fuzzy words."""
