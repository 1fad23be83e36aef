"""Scores with their reasons, and the paths between words."""
