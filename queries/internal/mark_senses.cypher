// Gives senses their default marks. A mark that is already there stays.
UNWIND $rows AS row
MATCH (:TokenPOS {name: row.word})-[sense:SENSE]->(:Synset {name: row.synset})
SET sense.offensive_as = coalesce(sense.offensive_as, row.offensive_as),
    sense.synonym_group = coalesce(sense.synonym_group, row.synonym_group)
