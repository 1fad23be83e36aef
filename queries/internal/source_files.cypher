// The file that each source of terms was read from, as JSON.
MATCH (lexicon:Lexicon) WHERE lexicon.added_files IS NOT NULL
RETURN lexicon.added_files AS files LIMIT 1
