// The edges of a type as one row of columns.
MATCH (start/*labels*/:Synset)-[edge:/*types*/HYPERNYM]->()
WITH collect(edge) AS edges
RETURN [edge IN edges | id(startNode(edge))] AS starts, [edge IN edges | id(endNode(edge))] AS ends,
       [key IN $keys | [edge IN edges | edge[key]]] AS columns
