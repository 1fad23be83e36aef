// Deletes nodes that no source needs any more. If it returns a row, the transaction must be rolled back.
UNWIND $rows AS row
MATCH (node) WHERE id(node) = row
WITH node, node.name AS name, head(COLLECT {
  MATCH (node)-[edge]-(other) WHERE type(edge) <> 'NEAR'
  RETURN {type: type(edge), other: other.name, sources: CASE WHEN edge.added_values IS NOT NULL THEN edge.added_by END}
}) AS lost
DETACH DELETE node
WITH name, lost WHERE lost IS NOT NULL
RETURN name, lost.type AS type, lost.other AS other, lost.sources AS sources
