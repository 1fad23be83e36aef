// The nodes of a label as one row of columns, which is far faster to receive than a row for each.
MATCH (node/*labels*/:Token)
WITH collect(node) AS nodes
RETURN [node IN nodes | id(node)] AS ids, [key IN $keys | [node IN nodes | node[key]]] AS columns
