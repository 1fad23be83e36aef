// Every way of getting from one synset to the other in one hop, for each pair of names.
// :param {pairs: [['bee.n.01', 'honey.n.01']]}
UNWIND $pairs AS pair
MATCH (start:Synset {name: pair[0]}), (end:Synset {name: pair[1]})
RETURN pair, COLLECT {
  MATCH (start)-[edge]-(end) WHERE type(edge) <> 'NEAR'
  RETURN {type: type(edge), forward: startNode(edge) = start, weight: coalesce(edge.weight, 1)}
} + COLLECT {
  UNWIND [[start, end], [end, start]] AS ends
  WITH ends[0] AS user, ends[1] AS used
  MATCH (used)<-[sense:SENSE]-(word:TokenPOS)
  WITH user, word, sense
  MATCH (user)-[edge:DEFINED_WITH|ILLUSTRATED_WITH|SENSE]-(word)
  RETURN {type: type(edge), forward: user = start, word: word.name,
          weight: coalesce(edge.weight, 1) * coalesce(sense.weight, 1)}
} AS links
