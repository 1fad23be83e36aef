// Deletes the claimed edge between each row's two ids.
UNWIND $rows AS row
MATCH (start) WHERE id(start) = row[0]
MATCH (end) WHERE id(end) = row[1]
CALL {
  WITH start, end
  MATCH (start)-[edge:/*types*/HYPERNYM]->(end) WHERE edge.added_values IS NOT NULL
  RETURN edge
}
DELETE edge
