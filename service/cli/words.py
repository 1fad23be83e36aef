"""The commands on single words."""
