// The nodes that have these labels, and one of the maps in $rows as their properties.
MATCH (node/*labels*/:Token) WHERE properties(node) IN $rows
RETURN id(node) AS id, labels(node) AS labels, properties(node) AS properties
ORDER BY id
