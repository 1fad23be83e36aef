// The ids of all nodes, or else of those with one of $labels and their neighbours.
MATCH (node)
WHERE $labels IS NULL OR any(label IN labels(node) WHERE label IN $labels)
   OR EXISTS { MATCH (node)--(other) WHERE any(label IN labels(other) WHERE label IN $labels) }
RETURN collect(id(node)) AS ids
