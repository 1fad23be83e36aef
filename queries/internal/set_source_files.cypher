// Records what source_files reads.
MATCH (lexicon:Lexicon) WHERE lexicon.finished IS NOT NULL
SET lexicon.added_files = $files
