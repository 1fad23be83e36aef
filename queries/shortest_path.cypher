// A shortest path between two words along some types of edge, in either direction.
// :param {a: 'furnace', b: 'stove'}
MATCH (:Token|TokenPOS|Synset {name: $a})-[:AS_POS|SENSE*0..2]->(first:Synset)
MATCH (:Token|TokenPOS|Synset {name: $b})-[:AS_POS|SENSE*0..2]->(second:Synset)
MATCH path = shortestPath((first)-[:/*types*/HYPERNYM|INSTANCE_HYPERNYM*0../*hops*/20]-(second))
RETURN length(path) AS edges, path
ORDER BY edges, first.name, second.name
LIMIT 1
