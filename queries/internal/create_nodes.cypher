// Creates a node for each map of properties, and gives their ids in order.
UNWIND $rows AS row
CREATE (node/*labels*/:Token)
SET node = row
RETURN collect(id(node)) AS ids
