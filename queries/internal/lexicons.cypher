// What the loader recorded. A Lexicon node without these properties is not lexwalk's record.
MATCH (lexicon:Lexicon)
WHERE lexicon.format = toIntegerOrNull(lexicon.format) AND lexicon.finished IS NOT NULL
RETURN lexicon.name AS name, lexicon.format AS format, lexicon.finished AS finished, lexicon.loaded_from AS loaded_from,
       lexicon.notice AS notice
ORDER BY name
