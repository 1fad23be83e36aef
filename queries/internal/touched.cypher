// The nodes with the ids $nodes, and the starts of the edges with the ids $edges, with up to $most of their edges.
CALL {
  UNWIND $nodes AS id MATCH (node) WHERE id(node) = id RETURN node
  UNION
  UNWIND $edges AS id MATCH (node)-[edge]->() WHERE id(edge) = id RETURN node
}
WITH collect(node) AS nodes
CALL {
  WITH nodes
  UNWIND nodes AS node MATCH (node)-[edge]-()
  WITH DISTINCT edge LIMIT $most
  WITH edge, startNode(edge) AS start, endNode(edge) AS end
  RETURN collect([type(edge), labels(start), start.name, labels(end), end.name, properties(edge)]) AS edges
}
RETURN [node IN nodes | [labels(node), properties(node)]] AS nodes, edges
