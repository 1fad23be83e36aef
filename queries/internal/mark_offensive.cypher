// Marks senses as offensive. A mark that is already there stays.
UNWIND $rows AS row
MATCH (:TokenPOS {name: row.word})-[sense:SENSE]->(:Synset {name: row.synset})
SET sense.offensive_as = coalesce(sense.offensive_as, row.kind)
