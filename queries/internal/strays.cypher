// The names of the nodes of a label that lack a name, or that nothing shows to be part of lexwalk's graph:
// neither an edge of one of $types, nor $keys that only lexwalk would give them.
MATCH (node/*labels*/:Token)
WHERE node.name IS NULL OR (
  (size($keys) = 0 OR any(key IN $keys WHERE node[key] IS NULL))
  AND NOT EXISTS { MATCH (node)-[edge]-() WHERE type(edge) IN $types }
)
RETURN collect([node.name]) AS names
