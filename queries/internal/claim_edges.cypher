// Changes an edge for each row: the ids of its ends, the properties to set, and whether a source claims it already.
UNWIND $rows AS row
MATCH (start) WHERE id(start) = row[0]
MATCH (end) WHERE id(end) = row[1]
CALL {
  WITH start, end, row
  MATCH (start)-[edge:/*types*/HYPERNYM]->(end) WHERE (edge.added_values IS NOT NULL) = row[3]
  SET edge += row[2]
}
