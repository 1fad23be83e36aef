// Changes a node for each row: its id, and the properties to set.
UNWIND $rows AS row
MATCH (node) WHERE id(node) = row[0]
SET node += row[1]
