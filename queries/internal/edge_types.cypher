// Every edge type in use.
CALL db.relationshipTypes() YIELD relationshipType AS type
RETURN type ORDER BY type
