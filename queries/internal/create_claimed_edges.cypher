// Creates edges for sources of terms. $labels are those of the two ends.
UNWIND $rows AS row
MATCH (start:Token|TokenPOS|Synset {name: row.names[0]}) WHERE $labels[0] IN labels(start)
MATCH (end:TokenPOS|Synset|FuzzyClass {name: row.names[1]}) WHERE $labels[1] IN labels(end)
CREATE (start)-[edge:/*types*/HYPERNYM]->(end)
SET edge = row.changes
