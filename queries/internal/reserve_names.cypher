// Registers labels, edge types and property keys. Neo4j commits each new one in a transaction of its own.
CALL { UNWIND $labels AS label CALL db.createLabel(label) }
CALL { UNWIND $types AS type CALL db.createRelationshipType(type) }
CALL { UNWIND $keys AS key CALL db.createProperty(key) }
