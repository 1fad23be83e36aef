"""The snapshot, the walks and the measures. Nothing here knows a database."""
