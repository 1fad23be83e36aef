// Records the format that the graph now has.
MATCH (lexicon:Lexicon) WHERE lexicon.finished IS NOT NULL
SET lexicon.format = $format
