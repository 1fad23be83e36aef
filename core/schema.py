"""The labels, edge types and properties of the graph. The loader and the exporter both follow this file."""

from typing import Any, Literal, NamedTuple

FORMAT = 4
"""The version of what is stored in Neo4j. loader/writing/migrations.py says what earlier ones lack."""

PARTS_OF_SPEECH = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}


class Property(NamedTuple):
    type: Literal["string", "float", "int", "string[]", "int[]"]
    default: Any = None
    """What an absent value is read as. None means that the property is required."""


class EdgeKind(NamedTuple):
    type: str
    start: str
    end: str


class Relation(NamedTuple):
    """How an edge between two synsets reads: `start forward end`, and `end backward start`."""

    forward: str
    backward: str

    @property
    def symmetric(self) -> bool:
        return self.forward == self.backward


KEY, TEXT, TEXTS = Property("string"), Property("string", ""), Property("string[]", ())
WEIGHT = Property("float", 1.0)

NODES: dict[str, dict[str, Property]] = {
    "Lexicon": {"name": KEY},
    "Token": {"name": KEY},
    "TokenPOS": {"name": KEY, "lemma": KEY, "pos": KEY, "forms": TEXTS},
    "Synset": {
        "name": KEY,
        "id": TEXT,
        "ili": TEXT,
        "lexicon_id": TEXT,
        "pos": KEY,
        "lemmas": TEXTS,
        "definition": TEXT,
        "examples": TEXTS,
        "lexname": TEXT,
        "frames": Property("int[]", ()),
    },
    "ForeignWord": {"name": KEY, "lemma": KEY, "language": KEY, "forms": TEXTS},
    "FuzzyCategory": {"name": KEY},
    "FuzzyClass": {"name": KEY, "level": Property("int")},
}

AS_POS = EdgeKind("AS_POS", "Token", "TokenPOS")
SENSE = EdgeKind("SENSE", "TokenPOS", "Synset")
DENOTES = EdgeKind("DENOTES", "ForeignWord", "Synset")
"""A sense of a word of another language. Walks start from its end, and never follow it."""
DEFINED_WITH = EdgeKind("DEFINED_WITH", "Synset", "TokenPOS")
ILLUSTRATED_WITH = EdgeKind("ILLUSTRATED_WITH", "Synset", "TokenPOS")
SUBSUMES = EdgeKind("SUBSUMES", "FuzzyClass", "FuzzyClass")
IN_CATEGORY = EdgeKind("IN_CATEGORY", "FuzzyClass", "FuzzyCategory")
GRADED_AS = EdgeKind("GRADED_AS", "TokenPOS", "FuzzyClass")
PINNED_TO = EdgeKind("PINNED_TO", "TokenPOS", "Synset")
"""Its weight is the share of the word that the synset takes when the word is looked up. Walks never follow it."""
USED_WITH = EdgeKind("USED_WITH", "Token", "Token")
"""Two words that are used alike or together. There is one edge for a pair and a source, and it counts both ways."""
SHIPPED = "lexwalk"
"""The `source` of a usage link that lexwalk ships."""
TAUGHT_SCORE = EdgeKind("TAUGHT_SCORE", "Token", "Token")
"""The score that the user gave a pair. A Token named `bank.n.01`, `bank#n` or `cane@it` stands for what it names."""
UNRELATED_TO = EdgeKind("UNRELATED_TO", "Token", "Token")
NEAR = EdgeKind("NEAR", "Token", "Token")
"""A stored score. It is no part of a Graph."""

EDGES: dict[EdgeKind, dict[str, Property]] = {
    AS_POS: {"weight": WEIGHT},
    SENSE: {
        "weight": WEIGHT,
        "rank": Property("int", 0),
        "count": Property("int", 0),
        "key": TEXT,
        "offensive_as": TEXT,
        "synonym_group": TEXT,
    },
    DENOTES: {"weight": WEIGHT, "synset_id": TEXT},
    DEFINED_WITH: {"weight": WEIGHT, "count": Property("int", 1)},
    ILLUSTRATED_WITH: {"weight": WEIGHT, "count": Property("int", 1)},
    SUBSUMES: {},
    IN_CATEGORY: {},
    GRADED_AS: {"value": Property("float"), "spread": Property("float", 0.0), "source": TEXT, "senses": TEXTS},
    PINNED_TO: {"weight": WEIGHT},
    # A sense is a synset's name. Where a link names none, it is of the word as such.
    USED_WITH: {"weight": WEIGHT, "source": TEXT, "start_sense": TEXT, "end_sense": TEXT},
    TAUGHT_SCORE: {"score": Property("float")},
    UNRELATED_TO: {"weight": WEIGHT},
}

UNRELATED_TYPES = frozenset([UNRELATED_TO.type, "UNRELATED", "NOT_RELATED_TO", "NOT_RELATED"])
"""Such an edge between two synsets is a taught score of 0, and no walk follows it."""
SHARED_TYPES = frozenset([USED_WITH.type, DENOTES.type, TAUGHT_SCORE.type, UNRELATED_TO.type])
"""Users may have given their own edges these types. Between two synsets, such an edge is a relation."""
RESERVED_TYPES = frozenset(kind.type for kind in (*EDGES, NEAR)) - SHARED_TYPES
"""No relation has one of these."""

RELATION_PROPERTIES = {"weight": WEIGHT, "start_words": TEXTS, "end_words": TEXTS}
"""Of every edge between two synsets. Where a relation joins words, the two lists hold its pairs."""

RELATIONS = {
    "HYPERNYM": Relation("is a kind of", "has the subtype"),
    "INSTANCE_HYPERNYM": Relation("is an instance of", "has the instance"),
    "PART_MERONYM": Relation("has the part", "is a part of"),
    "MEMBER_MERONYM": Relation("has the member", "is a member of"),
    "SUBSTANCE_MERONYM": Relation("is made of", "is a substance of"),
    "ENTAILS": Relation("entails", "is entailed by"),
    "CAUSES": Relation("causes", "is caused by"),
    "ANTONYM": Relation("is the opposite of", "is the opposite of"),
    "SIMILAR_TO": Relation("is similar to", "is similar to"),
    "ALSO_SEE": Relation("is cross-referenced with", "is cross-referenced with"),
    "VERB_GROUP": Relation("is grouped with", "is grouped with"),
    "ATTRIBUTE": Relation("has the value", "is a value of"),
    "DERIVATION": Relation("shares a root with", "shares a root with"),
    "PERTAINYM": Relation("pertains to", "is referred to by"),
    "PARTICIPLE": Relation("is a participle of", "has the participle"),
    "TOPIC_DOMAIN": Relation("belongs to the topic", "is the topic of"),
    "REGION_DOMAIN": Relation("is used in", "is the region of"),
    "USAGE_DOMAIN": Relation("is marked as", "is the usage of"),
}
"""WordNet's own. An edge of any other type between two synsets counts as a relation too."""

VOCABULARY_RELATIONS = {
    "BROADER": Relation("falls under", "covers"),
    "SAME_AS": Relation("is the same as", "is the same as"),
}
"""Those that `add` gives the concepts of a vocabulary."""

_OTHER_NAMES = {
    "HYPERNYM": ("IS_A KIND_OF", "HYPONYM"),
    "INSTANCE_HYPERNYM": ("INSTANCE_OF", "INSTANCE_HYPONYM"),
    "PART_MERONYM": ("HAS_PART MERO_PART", "PART_HOLONYM PART_OF HOLO_PART"),
    "MEMBER_MERONYM": ("HAS_MEMBER MERO_MEMBER", "MEMBER_HOLONYM MEMBER_OF HOLO_MEMBER"),
    "SUBSTANCE_MERONYM": ("MADE_OF MERO_SUBSTANCE", "SUBSTANCE_HOLONYM HOLO_SUBSTANCE"),
    "ENTAILS": ("ENTAILMENT", "IS_ENTAILED_BY"),
    "CAUSES": ("", "IS_CAUSED_BY"),
    "SIMILAR_TO": ("SIMILAR", ""),
    "ALSO_SEE": ("ALSO SEE_ALSO", ""),
    "TOPIC_DOMAIN": ("DOMAIN_TOPIC", "HAS_DOMAIN_TOPIC"),
    "REGION_DOMAIN": ("DOMAIN_REGION", "HAS_DOMAIN_REGION"),
    "USAGE_DOMAIN": ("EXEMPLIFIES", "IS_EXEMPLIFIED_BY"),
}
"""What people and WN-LMF call each relation, and its inverse."""

_NAMES = {type: (type, False) for type in RELATIONS} | {
    name: (type, bool(inverse))
    for type, sides in _OTHER_NAMES.items()
    for inverse, names in enumerate(sides)
    for name in names.split()
}


def named_relation(name: str) -> tuple[str, bool] | None:
    """The WordNet relation that goes by this name, and whether the name is that of its inverse.

    >>> named_relation("is-a"), named_relation("hyponyms"), named_relation("runs on")
    (('HYPERNYM', False), ('HYPERNYM', True), None)
    """
    spelt = "_".join(name.upper().replace("-", " ").split())
    return _NAMES.get(spelt) or _NAMES.get(spelt.removesuffix("S"))


def relation(type: str) -> EdgeKind:
    return EdgeKind(type, "Synset", "Synset")


def is_relation(kind: EdgeKind) -> bool:
    return kind.start == kind.end == "Synset"


def edge_properties(kind: EdgeKind) -> dict[str, Property]:
    return RELATION_PROPERTIES if is_relation(kind) else EDGES[kind]
