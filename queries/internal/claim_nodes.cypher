// Creates or changes nodes for sources of terms.
UNWIND $rows AS row
MERGE (node/*labels*/:Token {name: row.names[0]})
SET node += row.changes
