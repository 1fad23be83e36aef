// The ids of named nodes. Where the label has no index yet, this scans it once.
MATCH (node/*labels*/:Token) WHERE node.name IN $names
RETURN collect(node.name) AS names, collect(id(node)) AS ids
