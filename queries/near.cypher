// A word's stored neighbours (see `store-neighbors`), each with its score and a shortest is-a path to it.
// :param {word: 'oven'}
MATCH (word:Token)-[:AS_POS*0..1]->(:Token|TokenPOS {name: $word})
MATCH (word)-[near:NEAR]->(other:Token)
// A word whose senses are all offensive is listed only for another such word. One such as "app" has no senses.
WITH *, [(other)-[:AS_POS]->()-[sense:SENSE]->() | coalesce(sense.offensive_as, '')] AS theirs,
        [(word)-[:AS_POS]->()-[sense:SENSE]->() | coalesce(sense.offensive_as, '')] AS own
WHERE theirs = [] OR '' IN theirs OR (own <> [] AND none(mark IN own WHERE mark IN ['', 'homonym']))
RETURN other.name AS word, near.score AS score, near.measure AS measure, head(COLLECT {
  MATCH (word)-[:AS_POS]->()-[:SENSE]->(first:Synset), (other)-[:AS_POS]->()-[:SENSE]->(second:Synset)
  MATCH path = shortestPath((first)-[:/*types*/HYPERNYM|INSTANCE_HYPERNYM*0../*hops*/6]-(second))
  RETURN path ORDER BY length(path), first.name, second.name
}) AS path
ORDER BY measure, score DESC, word
