// How many nodes each label has, and how many edges each type.
// :param {}
MATCH (node:Lexicon|Token|TokenPOS|Synset|ForeignWord|FuzzyCategory|FuzzyClass)
UNWIND labels(node) AS name
RETURN 'node' AS kind, name, count(*) AS count
ORDER BY count DESC, name
UNION ALL
MATCH (:Token|TokenPOS|Synset|ForeignWord|FuzzyClass)-[edge]->()
RETURN 'edge' AS kind, type(edge) AS name, count(*) AS count
ORDER BY count DESC, name
