// Changes edges for sources of terms. $labels are those of the two ends.
UNWIND $rows AS row
MATCH (start:Token|TokenPOS|Synset {name: row.names[0]}) WHERE $labels[0] IN labels(start)
MATCH (start)-[edge:/*types*/HYPERNYM]->(end) WHERE end.name = row.names[1] AND $labels[1] IN labels(end)
SET edge += row.changes
