// The senses of a word, most common first.
// :param {word: 'dog'}
MATCH (:Token|TokenPOS {name: $word})-[:AS_POS*0..1]->(word:TokenPOS)-[sense:SENSE]->(synset:Synset)
RETURN word.name AS word, sense.rank AS rank, synset.name AS synset, sense.weight AS weight,
       synset.definition AS definition
ORDER BY word, coalesce(rank, 0) = 0, rank, synset
