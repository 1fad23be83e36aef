"""Sources to a Graph, a Graph into Neo4j, and the managed Neo4j itself."""
