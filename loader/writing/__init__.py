"""A Graph into Neo4j, and dumps, restores and migrations."""
