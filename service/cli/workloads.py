"""The commands on many words or texts at once."""
