// Deletes some nodes of a label, but never the marker of the load.
MATCH (node/*labels*/:Token)
WHERE NOT (node:Lexicon AND coalesce(node.name, '') = '(loading)')
WITH node LIMIT $limit
DETACH DELETE node
RETURN count(*) AS deleted
