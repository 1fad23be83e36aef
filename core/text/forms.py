"""Word forms: the spelling that the graph uses, and the base forms of inflected words."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache

_ENDINGS = {
    "n": [("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("sful", "ful"), ("sby", "by")],
    "v": [("s", ""), ("es", ""), ("ies", "y"), ("ied", "y"), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")],
    "a": [("er", "e"), ("er", ""), ("est", "e"), ("est", ""), ("ier", "y"), ("iest", "y")],
    "r": [],
}
_ANY_ENDING = {pos: tuple(ending for ending, _ in endings) for pos, endings in _ENDINGS.items()}
_TAKES_ES = ("s", "x", "z", "ch", "sh", "o")
_WOULD_DOUBLE = re.compile(r"(?:^|[^aeiou])[aeiou][^aeiouwxy]$")
_SPELLING_RULES = [
    (re.compile(r"([aeiou])([^aeiouwxy])(ed|ing|er|est)$"), r"\1\2\2\3"),
    (re.compile(r"([^aeiou])y(ed|er|est)$"), r"\1i\2"),
    (re.compile(r"([^aeiou])ys$"), r"\1ies"),
    (re.compile(r"os$"), "oes"),
]
_PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d"})
"""Unicode does not take these apart into letters and accents."""
_PLAIN_MARKS = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc", "'") | dict.fromkeys("\u2010\u2011\u2013", "-"))
_SEPARATOR = re.compile(r"([_-])")


def fold(text: str) -> str:
    """Spell a word as the graph does: in lower case, with no accents, and with underscores for spaces.

    >>> fold(" Café  au Lait")
    'cafe_au_lait'
    """
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.translate(_PLAIN_MARKS))
        text = "".join(letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
        text = text.casefold().translate(_PLAIN_LETTERS)
    return "_".join(text.casefold().split())


def run_together(form: str) -> str:
    """One spelling for "ice_cream", "ice-cream" and "icecream"."""
    return form.replace("_", "").replace("-", "")


def respelt_ending(form: str) -> str:
    """The form with the change of spelling that its ending may have called for.

    >>> [respelt_ending(form) for form in ("begining", "citys", "tomatos", "dogs")]
    ['beginning', 'cities', 'tomatoes', 'dogs']
    """
    for pattern, replacement in _SPELLING_RULES:
        if pattern.search(form):
            return pattern.sub(replacement, form)
    return form


class Morphology:
    """Finds the lemmas of an inflected form, given the TokenPOS names and WordNet's irregular forms.

    >>> Morphology({"hop#v", "hope#v"}, {"hopping#v": ["hop"]}).bases("hoping", "v")
    ['hope']
    """

    def __init__(self, names: Collection[str], irregular: Mapping[str, Sequence[str]]) -> None:
        self._names, self._irregular = names, irregular
        self.lemmas = lru_cache(100_000)(self._lemmas)

    def _lemmas(self, form: str, pos: str) -> tuple[str, ...]:
        """The form itself if it is a lemma, then its bases."""
        return (*([form] if f"{form}#{pos}" in self._names else []), *self.bases(form, pos))

    def bases(self, form: str, pos: str) -> list[str]:
        """The other lemmas that a folded word or phrase is an inflection of."""
        if not (found := self._irregular.get(f"{form}#{pos}")):
            if form.isalpha() and not form.endswith(_ANY_ENDING[pos]):
                return []
            found = self._known(self._guesses(form, pos), pos)
        return [base for base in found if base != form]

    def _known(self, guesses: Iterator[str], pos: str) -> list[str]:
        found = [guess for guess in guesses if f"{guess}#{pos}" in self._names]
        if len(found) < 2:
            return found
        # "hop" would have doubled its last letter, so "hoping" is "hope" alone.
        return [base for base in dict.fromkeys(found) if not (f"{base}e" in found and _WOULD_DOUBLE.search(base))]

    def _guesses(self, form: str, pos: str) -> Iterator[str]:
        if "_" not in form and "-" not in form:
            yield from _stems(form, pos)
            return
        # Any one word of a phrase may carry the inflection: "attorneys general", "gave up".
        parts = _SEPARATOR.split(form)
        for i in range(0, len(parts), 2):
            for stem in self._irregular.get(f"{parts[i]}#{pos}") or _stems(parts[i], pos):
                yield "".join([*parts[:i], stem, *parts[i + 1 :]])


def _stems(word: str, pos: str) -> Iterator[str]:
    for ending, replacement in _ENDINGS[pos]:
        if not word.endswith(ending):
            continue
        stem = word.removesuffix(ending)
        if (ending == "s" and stem.endswith("s")) or (ending == "es" and not stem.endswith(_TAKES_ES)):
            continue
        if len(stem + replacement) > 1:
            yield stem + replacement
        if ending in ("ed", "ing", "er", "est") and not replacement and len(stem) > 3 and stem[-1] == stem[-2]:
            yield stem[:-1]
