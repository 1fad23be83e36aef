// The edges that added sources claim, by their type and the labels of their ends.
MATCH (start)-[edge]->(end) WHERE edge.added_values IS NOT NULL
RETURN type(edge) AS type, labels(start) AS start_labels, labels(end) AS end_labels,
       collect([start.name, end.name, edge.added_by, edge.added_values]) AS rows
