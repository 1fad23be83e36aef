// How many nodes have a label.
MATCH (node/*labels*/:Token)
RETURN count(node) AS nodes
