"""The commands for a word's nearest words."""
