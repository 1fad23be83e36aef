"""The managed Neo4j: its downloads, its Java and its process."""
