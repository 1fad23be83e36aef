// The edges of a node, given its name: relations first, then senses, then the rest.
// :param {node: 'oven.n.01', limit: 100}
MATCH path = (:Token|TokenPOS|Synset|ForeignWord|FuzzyClass|FuzzyCategory {name: $node})-[edge]-(other)
RETURN path, edge.weight AS weight
ORDER BY NOT other:Synset, type(edge) <> 'SENSE', type(edge), other.name
LIMIT toInteger($limit)
