"""The command that runs the HTTP service."""
