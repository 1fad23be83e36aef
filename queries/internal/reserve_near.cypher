// Registers the names that store_near uses. Neo4j commits each new name in a transaction of its own.
CALL db.createRelationshipType('NEAR')
UNWIND ['measure', 'score', 'rank', 'snapshot'] AS key
CALL db.createProperty(key)
