"""The words that a label stands for, as labels are really written: in the plural, or with a bracket after them."""

import re
from collections.abc import Callable, Sequence

from lexwalk.text.forms import fold

_BRACKETED = re.compile(r"(.+?) \(([^()]+)\)")
_ARTICLE = re.compile(r"^[Tt]he (?=\w+$)")
_NOT_PLURAL = ("ss", "us", "is", "ics", "'s")
_PLURAL_ENDINGS = (("ies", "y"), ("ae", "a"), ("sses", "ss"), ("xes", "x"), ("ches", "ch"), ("shes", "sh"), ("s", ""))
_AFTER_HEAD = re.compile(
    r" (?:of|in|for|with|on|to|from|by|at|without|during|due|into|after|when|while|per) ", re.IGNORECASE
)
_LIST = re.compile(r"[&/]|, |\b(and|or)\b", re.IGNORECASE)
_PLURALS_PER_SINGULAR = 8
"""A word that is so much commoner than its seeming singular is a name, as "Jenkins" is."""


def split_bracket(label: str) -> tuple[list[str], str]:
    """The names in a label, and any qualifier that tells it from others of that name. "The Moon" gives "Moon".

    >>> split_bracket("Transport Layer Security (TLS)"), split_bracket("Mercury (planet)")
    ((['Transport Layer Security', 'TLS'], ''), (['Mercury'], 'planet'))
    """
    label = _ARTICLE.sub("", label)
    if not (found := _BRACKETED.fullmatch(label)):
        return [label], ""
    name, inside = found.groups()
    if _abbreviates(inside, name) or _abbreviates(name, inside):
        return [name, inside], ""
    return [name], inside


def names_in(labels: Sequence[str]) -> list[str]:
    """What a concept is called. Only the first label stands without its qualifier.

    >>> names_in(["Exoplanets (astronomy)", "Planets (extrasolar)"])
    ['Exoplanets']
    """
    parts = enumerate(map(split_bracket, labels))
    return [name for at, (names, qualifier) in parts if not (at and qualifier) for name in names]


def is_list(name: str) -> bool:
    """Whether it names several things, as "Coats & Jackets" does, and so has no one head."""
    return bool(_LIST.search(name))


def split_head(name: str) -> tuple[str, str]:
    """A noun phrase up to its head, and the rest.

    >>> split_head("Open clusters of galaxies")
    ('Open clusters', ' of galaxies')
    """
    end = found.start() if (found := _AFTER_HEAD.search(name)) else len(name)
    return name[:end], name[end:]


def parts_of(label: str) -> list[str]:
    """What a name is made of, to be linked like a definition. The whole would only lead back to the concept.

    >>> parts_of("Spiral galaxy formation (theory)")
    ['spiral galaxy', 'galaxy formation', 'theory']
    """
    (name, *_), qualifier = split_bracket(label)
    words = name.lower().split()
    return list(filter(None, [" ".join(words[:-1] or words), " ".join(words[1:]), qualifier]))


def singular(name: str, bases: Callable[[str], list[str]], is_noun: Callable[[str], bool]) -> str:
    """The name with its head in the singular. `bases` gives the known nouns that a folded word is a plural of."""
    phrase, rest = split_head(name)
    before, head = re.split(r"(?=(?<![^ -])[^ -]*$)", phrase, maxsplit=1)
    if re.fullmatch(r"[A-Z]{2,}s", head):
        return before + head[:-1] + rest
    form = head.lower()
    if not head[1:].islower() or form.endswith(("ss", "ics")):
        return name
    found = next(iter(bases(fold(form))), None)
    if not (found or is_noun(fold(form)) or form.endswith(_NOT_PLURAL)):
        guess = next((form.removesuffix(old) + new for old, new in _PLURAL_ENDINGS if form.endswith(old)), "")
        found = guess if len(guess) > 2 and _is_in_use(guess, form) else None
    return before + (found.capitalize() if head.istitle() else found) + rest if found else name


def _is_in_use(one: str, many: str) -> bool:
    from wordfreq import word_frequency

    return _PLURALS_PER_SINGULAR * word_frequency(one, "en") >= word_frequency(many, "en")


def _abbreviates(short: str, name: str) -> bool:
    """Whether it is one word, mostly of capitals, whose letters come in the name in order."""
    letters = iter(name.lower())
    capitals = [letter.lower() for letter in short if letter.isupper()]
    return " " not in short and len(short) < len(name) and len(capitals) > 1 and all(c in letters for c in capitals)
