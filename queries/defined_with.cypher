// The concepts whose definitions use a word, with their own words.
// :param {word: 'oven', limit: 100}
MATCH (:Token|TokenPOS {name: $word})-[:AS_POS*0..1]->(:TokenPOS)<-[:DEFINED_WITH]-(synset:Synset)
RETURN DISTINCT synset.name AS synset, synset.lemmas AS words, synset.definition AS definition
ORDER BY synset
LIMIT toInteger($limit)
