// All short paths between two words along some types of edge, shortest first.
// :param {a: 'wolf', b: 'fox', limit: 25}
MATCH (:Token|TokenPOS|Synset {name: $b})-[:AS_POS|SENSE*0..2]->(second:Synset)
WITH collect(second) AS ends
MATCH (:Token|TokenPOS|Synset {name: $a})-[:AS_POS|SENSE*0..2]->(first:Synset)
MATCH path = (first)-[:/*types*/HYPERNYM|INSTANCE_HYPERNYM|PART_MERONYM|MEMBER_MERONYM*0../*hops*/4]-(second)
WHERE second IN ends
WITH path, nodes(path) AS chain
WHERE all(node IN chain WHERE single(other IN chain WHERE other = node))
RETURN length(path) AS edges, path
ORDER BY edges, [node IN chain | node.name]
LIMIT toInteger($limit)
