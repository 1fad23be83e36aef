// How many nodes a label has, and how many of them have one of the $names.
CALL { MATCH (node/*labels*/:Token) RETURN count(node) AS nodes }
CALL { MATCH (node/*labels*/:Token) WHERE node.name IN $names RETURN count(node) AS named }
RETURN nodes, named
