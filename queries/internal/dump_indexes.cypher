// The statements that make the indexes which are neither built in nor part of a constraint.
SHOW INDEXES YIELD type, owningConstraint, createStatement AS statement
WHERE type <> 'LOOKUP' AND owningConstraint IS NULL
RETURN statement
