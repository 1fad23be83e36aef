// Each chain of hypernyms from a word's senses to the top. The depth counts nodes, and a loop ends a chain.
// :param {word: 'dog.n.01'}
MATCH (:Token|TokenPOS|Synset {name: $word})-[:AS_POS|SENSE*0..2]->(sense:Synset)
MATCH path = (sense)-[:HYPERNYM|INSTANCE_HYPERNYM*0..]->(top:Synset)
WITH sense, top, nodes(path) AS chain
WHERE all(synset IN chain WHERE single(other IN chain WHERE other = synset))
  AND NOT EXISTS { (top)-[:HYPERNYM|INSTANCE_HYPERNYM]->(above:Synset) WHERE NOT above IN chain }
RETURN sense.name AS synset, size(chain) AS depth, [synset IN chain | synset.name] AS chain
ORDER BY synset, depth, chain
