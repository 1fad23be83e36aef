// The user's sources, as begin_load saved them. No row unless a load is unfinished.
MATCH (marker:Lexicon {name: '(loading)'})
RETURN marker.carried AS saved
