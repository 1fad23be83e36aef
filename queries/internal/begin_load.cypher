// While this node is there, the graph is unfinished and is never exported.
// It keeps the user's sources, so that the next load can carry them over if this one is killed.
MERGE (marker:Lexicon {name: '(loading)'})
SET marker.format = $format, marker.finished = false, marker.carried = coalesce($carried, marker.carried)
