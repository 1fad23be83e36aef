// Deletes edges that no source of terms needs any more. $labels are those of the two ends.
UNWIND $rows AS row
MATCH (start:Token|TokenPOS|Synset {name: row.names[0]}) WHERE $labels[0] IN labels(start)
MATCH (start)-[edge:/*types*/HYPERNYM]->(end) WHERE edge.added_values IS NOT NULL AND end.name = row.names[1]
DELETE edge
