"""What `align` knows of the words that WordNet leaves out."""

from enum import IntEnum


class Kind(IntEnum):
    """What a word is to `align`. Those before FUZZY weigh less the more common they are."""

    NOUN = 0
    NAME = 1
    VERB = 2
    MODIFIER = 3
    FUZZY = 4
    NUMBER = 5
    """With its unit, or a date or a time."""
    CODE = 6
    SYMBOL = 7
    PRONOUN = 8
    QUESTION = 9
    LINK = 10
    """Prepositions and conjunctions."""
    JOINER = 11
    """The words "and" and "or", whose two sides can change places."""
    QUANTIFIER = 12
    MODAL = 13
    GRAMMAR = 14
    """Articles and auxiliaries."""
    SILENT = 15
    """A hedge, which acts through the fuzzy word that it belongs to."""


VALUES = frozenset([Kind.NUMBER, Kind.CODE, Kind.SYMBOL])

KINDS = {
    **dict.fromkeys(["a", "the", "be", "have", "do", "'s", "there", "that", "of"], Kind.GRAMMAR),
    **dict.fromkeys(["what", "where", "when", "why", "how", "who"], Kind.QUESTION),
    **dict.fromkeys(["will", "shall", "please", "thanks", "hi", "hello", "hey"], Kind.GRAMMAR),
    **dict.fromkeys("all every each both most many several some any few only".split(), Kind.QUANTIFIER),
    **dict.fromkeys("can could may might must should ought would".split(), Kind.MODAL),
    **dict.fromkeys(["and", "or"], Kind.JOINER),
    **dict.fromkeys(["not", "no", "also", "just", "then"], Kind.LINK),
}

INDEFINITES = {
    **dict.fromkeys(["someone", "somebody", "nobody"], "person"),
    **dict.fromkeys(["something", "nothing"], "entity"),
}
"""The noun that each stands for."""

PRONOUNS = {
    form: forms.split()[0]
    for forms in (
        "i me my mine myself",
        "you your yours yourself yourselves",
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "we us our ours ourselves",
        "they them their theirs themselves",
    )
    for form in forms.split()
}
"""The subject form of each."""

_AXES = (
    ("before", "after following"),
    ("above over atop", "below under beneath underneath"),
    ("up upward upwards", "down downward downwards"),
    ("in into inside within", "out outside"),
    ("on onto upon", "off"),
    ("to toward towards", "from"),
    ("for", "against"),
    ("more", "less fewer"),
    ("next", "last"),
    ("near beside alongside", ""),
    ("all every each", ""),
    ("a an the", ""),
    ("everyone everybody", ""),
    ("anyone anybody", ""),
    ("can could may might", ""),
    ("should ought", ""),
    ("although though", ""),
    ("among amongst", ""),
    ("while whilst", ""),
    ("via through thru", ""),
)
POLES = {word: (axis[0], not end) for axis in _AXES for end, words in enumerate(axis) for word in words.split()}
"""An axis and an end of it. Words at one end are synonyms, and the opposites of those at the other."""
