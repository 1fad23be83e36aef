"""The commands that load, export and look after the database."""
