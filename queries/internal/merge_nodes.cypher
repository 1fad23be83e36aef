// Adds the nodes that are missing.
UNWIND $rows AS row
MERGE (node/*labels*/:Token {name: row.name})
ON CREATE SET node = row
