// The ids of named nodes.
UNWIND $names AS name
MATCH (node/*labels*/:Token {name: name})
RETURN collect([name, id(node)]) AS found
