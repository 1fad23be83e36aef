// Finds or creates the nodes that a new format ships, and gives their ids in order.
// One that a source had added gains the original claim, so that it outlasts that source.
UNWIND $rows AS row
MERGE (node/*labels*/:Token {name: row.node.name})
ON CREATE SET node = row.node
FOREACH (_ IN CASE WHEN node.added_values IS NOT NULL AND NOT '' IN node.added_by THEN [1] ELSE [] END |
  SET node.added_by = [''] + node.added_by, node.added_values = [row.claim] + node.added_values)
RETURN collect(id(node)) AS ids
