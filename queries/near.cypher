// A word's stored neighbours (see `store-neighbors`), each with its score and a shortest is-a path to it.
// :param {word: 'oven'}
MATCH (word:Token)-[:AS_POS*0..1]->(:Token|TokenPOS {name: $word})
MATCH (word)-[near:NEAR]->(other:Token)
// A word with no harmless sense is listed only for another such word.
WHERE EXISTS { (other)-[:AS_POS]->()-[sense:SENSE]->() WHERE coalesce(sense.offensive_as, '') = '' }
OR NOT EXISTS { (word)-[:AS_POS]->()-[sense:SENSE]->() WHERE coalesce(sense.offensive_as, '') IN ['', 'homonym'] }
RETURN other.name AS word, near.score AS score, near.measure AS measure, head(COLLECT {
  MATCH (word)-[:AS_POS]->()-[:SENSE]->(first:Synset), (other)-[:AS_POS]->()-[:SENSE]->(second:Synset)
  MATCH path = shortestPath((first)-[:/*types*/HYPERNYM|INSTANCE_HYPERNYM*0../*hops*/6]-(second))
  RETURN path ORDER BY length(path), first.name, second.name
}) AS path
ORDER BY measure, score DESC, word
