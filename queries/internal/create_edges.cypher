// Creates an edge for each row: the ids of the two ends, and the properties.
UNWIND $rows AS row
MATCH (start) WHERE id(start) = row[0]
MATCH (end) WHERE id(end) = row[1]
CREATE (start)-[edge:/*types*/HYPERNYM]->(end)
SET edge = row[2]
