// The edges of a node, given its name: relations first, then senses, then the rest, then usage links by weight.
// :param {node: 'oven.n.01', limit: 100}
MATCH (node:Token|TokenPOS|Synset|ForeignWord|FuzzyClass|FuzzyCategory {name: $node})
UNWIND COLLECT {
  MATCH path = (node)-[edge]-(other)
  RETURN {path: path, edge: edge, other: other}
} + COLLECT {
  // A usage link joins two words, and belongs to a synset if it names it as its sense.
  MATCH path = (node:Synset)<-[:SENSE]-()<-[:AS_POS]-(word)-[edge:USED_WITH]-(other)
  WHERE node.name = CASE word WHEN startNode(edge) THEN edge.start_sense ELSE edge.end_sense END
  RETURN {path: path, edge: edge, other: other}
} AS found
WITH found.path AS path, found.edge AS edge, found.other AS other
WITH *, other:Token AND type(edge) = 'USED_WITH' AS is_usage
RETURN path, edge.weight AS weight
ORDER BY is_usage, CASE WHEN is_usage THEN -weight END, NOT other:Synset, type(edge) <> 'SENSE', type(edge), other.name
LIMIT toInteger($limit)
