// Makes a label's names unique, and indexes them.
CREATE CONSTRAINT IF NOT EXISTS FOR (node/*labels*/:Token) REQUIRE node.name IS UNIQUE
