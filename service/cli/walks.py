"""The commands for exact walks."""
