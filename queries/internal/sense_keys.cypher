// The sense keys of the named synsets.
UNWIND $names AS name
MATCH (:Synset {name: name})<-[sense:SENSE]-(:TokenPOS) WHERE sense.key IS NOT NULL
RETURN name, collect(sense.key) AS keys
