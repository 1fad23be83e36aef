// Ends what begin_load began.
MATCH (marker:Lexicon {name: '(loading)'})
DELETE marker
