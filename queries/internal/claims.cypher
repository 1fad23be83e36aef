// The nodes and edges that sources of terms claim.
MATCH (node:Token|TokenPOS|Synset) WHERE node.added_values IS NOT NULL
RETURN [label IN labels(node) WHERE label IN ['Token', 'TokenPOS', 'Synset']] AS kind, [node.name] AS names,
       node.added_by AS sources, node.added_values AS values
UNION ALL
MATCH (start)-[edge]->(end) WHERE edge.added_values IS NOT NULL
WITH *, [label IN labels(start) + labels(end) WHERE label IN ['Token', 'TokenPOS', 'Synset', 'FuzzyClass']] AS ends
WHERE size(ends) = 2
RETURN [type(edge)] + ends AS kind, [start.name, end.name] AS names, edge.added_by AS sources, edge.added_values AS values
