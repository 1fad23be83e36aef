// A row if any node has none of $labels.
MATCH (node) WHERE none(label IN labels(node) WHERE label IN $labels)
RETURN id(node) AS id LIMIT 1
