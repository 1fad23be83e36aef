// Each row is a node's id and how many of its edges are to go. Gives the edges of each node that has others.
UNWIND $rows AS row
MATCH (node) WHERE id(node) = row[0] AND COUNT { (node)--() } <> row[1]
MATCH (node)-[edge]-(other) WHERE type(edge) <> 'NEAR'
RETURN node.name AS name, type(edge) AS type, other.name AS other, [startNode(edge).name, endNode(edge).name] AS ends,
       CASE WHEN edge.added_values IS NOT NULL THEN edge.added_by END AS sources
