// Replaces each word's NEAR edges under one measure.
UNWIND $rows AS row
MATCH (word:Token {name: row.word})
FOREACH (old IN [(word)-[near:NEAR {measure: $measure}]->() | near] | DELETE old)
WITH word, row
UNWIND row.neighbors AS neighbor
MATCH (other:Token {name: neighbor.word})
CREATE (word)-[:NEAR {measure: $measure, score: neighbor.score, rank: neighbor.rank, snapshot: $snapshot}]->(other)
RETURN count(*) AS edges
