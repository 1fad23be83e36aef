// Adds the edges that are missing. A row is the ids of the two ends, and the properties.
UNWIND $rows AS row
MATCH (start) WHERE id(start) = row[0]
MATCH (end) WHERE id(end) = row[1]
MERGE (start)-[edge:/*types*/HYPERNYM]->(end)
ON CREATE SET edge = row[2]
