"""The commands that query and explain from the graph."""
