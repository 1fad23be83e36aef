"""The graph's arrays on disk, and the indexes derived from them."""
