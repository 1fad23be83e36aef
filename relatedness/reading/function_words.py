"""What `align` knows of the words that WordNet leaves out."""

from lexwalk.relatedness.reading.splitting import TENS
from lexwalk.relatedness.sentences.model import Kind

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

_FIRST_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth "
    "sixteenth seventeenth eighteenth nineteenth"
).split()
ORDINALS = {word: f"{n}{('st', 'nd', 'rd', 'th')[min(n, 4) - 1]}" for n, word in enumerate(_FIRST_ORDINALS, 1)}
"""Each as it is written in digits, up to 99th."""
ORDINALS |= {f"{ten[:-1]}ieth": f"{n}0th" for n, ten in enumerate(TENS, 2)}
ORDINALS |= {f"{ten}-{unit}": f"{n}{ORDINALS[unit]}" for n, ten in enumerate(TENS, 2) for unit in _FIRST_ORDINALS[:9]}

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
