"""The Cypher files, their runner, and the exporter from Neo4j to a Graph."""
