// Deletes nodes, given their ids, with their edges.
UNWIND $rows AS row
MATCH (node) WHERE id(node) = row
DETACH DELETE node
