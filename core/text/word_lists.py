"""The closed classes of English words that several analyses need."""

STOP_WORDS = frozenset(
    "a an the be is are was were been being am has have had having do does did of in on at to as or and "
    "by for it its he i me us so no not who may can will one s t".split()
)
"""Words that glosses use for their grammar. WordNet would read many as symbols: "at" is astatine."""

BE = frozenset(["be", "am", "is", "are", "was", "were", "been", "being"])
HAVE = frozenset(["have", "has", "had", "having"])
DO = frozenset(["do", "does", "did"])

LINKING_VERBS = frozenset("be seem look feel get become taste smell sound appear stay remain grow turn prove".split())
PARTICLES = frozenset("up down out off away back over apart on around aside".split())
RELATIVE_PRONOUNS = frozenset(["which", "that", "who"])
CLAUSE_STARTS = frozenset("but because while although though if unless when whereas whether so until whenever".split())

NEGATIONS = frozenset(["not", "no", "never", "neither", "nor", "no longer", "far from", "anything but", "by no means"])
"""They can stand before an adjective."""
NEGATIVE_WORDS = NEGATIONS | {"nobody", "nothing", "none", "nowhere", "without"}
