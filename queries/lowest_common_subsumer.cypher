// The common ancestor on the shortest is-a path between two words. The `path` measure is 1 / (edges + 1).
// :param {a: 'wolf', b: 'fox'}
MATCH (:Token|TokenPOS|Synset {name: $a})-[:AS_POS|SENSE*0..2]->(first:Synset)
MATCH up = (first)-[:HYPERNYM|INSTANCE_HYPERNYM*0..]->(subsumer:Synset)
WITH collect({subsumer: subsumer, nodes: nodes(up)}) AS climbs
MATCH (:Token|TokenPOS|Synset {name: $b})-[:AS_POS|SENSE*0..2]->(second:Synset)
MATCH down = (second)-[:HYPERNYM|INSTANCE_HYPERNYM*0..]->(subsumer:Synset)
UNWIND [climb IN climbs WHERE climb.subsumer = subsumer] AS climb
WITH subsumer, [synset IN climb.nodes + tail(reverse(nodes(down))) | synset.name] AS chain
RETURN subsumer.name AS subsumer, size(chain) - 1 AS edges, chain, subsumer.definition AS definition
ORDER BY edges, chain
LIMIT 1
