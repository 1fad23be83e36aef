// The usage links of a word or of one sense, strongest first, each with the senses that it serves.
// :param {word: 'bank.n.01', limit: 100}
MATCH (node:Token|TokenPOS|Synset {name: $word})<-[:SENSE|AS_POS*0..2]-(word:Token)
MATCH (word)-[link:USED_WITH]-(other:Token)
WITH *, CASE word WHEN startNode(link) THEN [link.start_sense, link.end_sense]
                                       ELSE [link.end_sense, link.start_sense] END AS senses
WHERE node:Token OR EXISTS { (node)-[:SENSE*0..1]->(:Synset {name: senses[0]}) }
RETURN word.name AS word, senses[0] AS sense, other.name AS used_with, senses[1] AS its_sense,
       link.weight AS weight, link.source AS source
ORDER BY weight DESC, used_with, word
LIMIT toInteger($limit)
