// The nodes of a label that added sources claim.
MATCH (node/*labels*/:Token) WHERE node.added_values IS NOT NULL
RETURN collect([node.name, node.added_by, node.added_values]) AS rows
