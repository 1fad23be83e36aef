// Every way of getting from one node to the other in one hop, for each pair. A node is a synset or a word as such.
// :param {pairs: [[{synset: 'bee.n.01'}, {synset: 'honey.n.01'}], [{word: 'app'}, {word: 'spotify'}]]}
UNWIND range(0, size($pairs) - 1) AS at
WITH at, [node IN $pairs[at] | head(
  COLLECT { MATCH (synset:Synset {name: node.synset}) RETURN synset }
  + COLLECT { MATCH (word:Token {name: node.word}) RETURN word }
)] AS pair
WITH at, pair[0] AS start, pair[1] AS end
RETURN at, COLLECT {
  MATCH (start:Synset)-[edge]-(end:Synset) WHERE type(edge) <> 'NEAR'
  RETURN {type: type(edge), forward: startNode(edge) = start, weight: coalesce(edge.weight, 1)}
} + COLLECT {
  UNWIND [[start, end], [end, start]] AS ends
  WITH ends[0] AS user, ends[1] AS used
  MATCH (used)-[sense:SENSE|AS_POS]-(word:TokenPOS)
  WITH user, used, word, sense
  MATCH (user:Synset)-[edge:DEFINED_WITH|ILLUSTRATED_WITH|SENSE]-(word) WHERE used:Synset OR type(edge) <> 'SENSE'
  RETURN {type: type(edge), forward: user = start, word: word.name, forms: coalesce(word.forms, []),
          weight: coalesce(edge.weight, 1) * coalesce(sense.weight, 1)}
} + COLLECT {
  MATCH (start)<-[:SENSE|AS_POS*0..2]-(first:Token)
  MATCH (end)<-[:SENSE|AS_POS*0..2]-(second:Token)
  WITH first, second
  MATCH (first)-[edge:USED_WITH]-(second)
  WITH first, second, edge, startNode(edge) = first AS forward
  WITH *, CASE WHEN forward THEN [edge.start_sense, edge.end_sense] ELSE [edge.end_sense, edge.start_sense] END AS senses
  // The link must serve these very senses. One that names no synset is of the word as such.
  WHERE all(side IN [[start, senses[0]], [end, senses[1]]] WHERE CASE
    WHEN 'Synset' IN labels(side[0]) THEN side[0].name = side[1]
    ELSE NOT EXISTS { (:Synset {name: side[1]}) } END)
  RETURN {type: type(edge), forward: forward, tokens: [first.name, second.name], weight: coalesce(edge.weight, 1)}
} AS links
