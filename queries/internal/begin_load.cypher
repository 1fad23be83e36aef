// While this node is there, the graph is unfinished and is never exported.
MERGE (marker:Lexicon {name: '(loading)'})
SET marker.format = $format, marker.finished = false
