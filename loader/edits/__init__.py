"""The terms that users add and remove."""
