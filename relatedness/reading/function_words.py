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
    PRONOUN = 6
    QUESTION = 7
    LINK = 8
    """Prepositions, conjunctions, modals and quantifiers."""
    GRAMMAR = 9
    """Articles and auxiliaries."""
    SILENT = 10
    """A hedge, which acts through the fuzzy word that it belongs to."""


KINDS = {
    **dict.fromkeys(["a", "the", "be", "have", "do", "'s", "there", "that", "of"], Kind.GRAMMAR),
    **dict.fromkeys(["what", "where", "when", "why", "how", "who"], Kind.QUESTION),
    **dict.fromkeys(["not", "no", "also", "just", "then"], Kind.LINK),
}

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
    ("before", "after"),
    ("above over atop", "below under beneath underneath"),
    ("up upward upwards", "down downward downwards"),
    ("in into inside within", "out outside"),
    ("on onto upon", "off"),
    ("to toward towards", "from"),
    ("for", "against"),
    ("more", "less fewer"),
    ("near beside alongside", ""),
    ("all every each", ""),
    ("a an the", ""),
    ("everyone everybody", ""),
    ("can could may might", ""),
    ("must should ought", ""),
)
POLES = {word: (axis[0], not end) for axis in _AXES for end, words in enumerate(axis) for word in words.split()}
"""An axis and an end of it. Words at one end are synonyms, and the opposites of those at the other."""
