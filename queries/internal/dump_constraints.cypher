// The statements that make the database's constraints.
SHOW CONSTRAINTS YIELD createStatement AS statement
