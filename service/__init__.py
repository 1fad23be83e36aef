"""The client, and the thin skins over it."""
