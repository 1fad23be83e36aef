"""Personalised PageRank on the snapshot: exact, by local push, and as lift vectors; and the routes that walks take."""
