// These nodes, grouped by their labels.
UNWIND $ids AS id
MATCH (node) WHERE id(node) = id
RETURN labels(node) AS labels, collect([id, properties(node)]) AS rows
