// How many nodes have a label, and how many of them have a name, as all of lexwalk's do.
MATCH (node/*labels*/:Token)
RETURN count(node) AS nodes, count(node.name) AS named
