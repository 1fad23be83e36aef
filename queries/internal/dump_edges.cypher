// The edges that leave these nodes, grouped by type.
UNWIND $ids AS id
MATCH (start)-[edge]->(end) WHERE id(start) = id
RETURN type(edge) AS type, collect([id, id(end), properties(edge)]) AS rows
