// The edges that join nodes of a label to nodes that have none of $labels.
MATCH (ours/*labels*/:Token)-[edge]-(other)
WHERE none(label IN labels(other) WHERE label IN $labels)
RETURN id(edge) AS id, type(edge) AS type, properties(edge) AS properties, startNode(edge) = ours AS outward,
       ours.name AS name, labels(other) AS labels, properties(other) AS other
