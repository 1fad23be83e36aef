"""The commands that change the graph."""
