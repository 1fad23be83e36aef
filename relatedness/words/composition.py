"""Words that the graph lacks but a reader understands, built from their parts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from lexwalk.errors import UnknownWordError
from lexwalk.relatedness.lexicon.frequencies import SLIPS_PER_USE
from lexwalk.relatedness.lexicon.lexicon import Lexicon, Word
from lexwalk.relatedness.lexicon.readings import Reading, mix
from lexwalk.relatedness.lexicon.suggestions import Speller, single_edits
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.foreign_phrases import foreign_parts
from lexwalk.text.forms import fold
from lexwalk.text.languages import split_language
from lexwalk.text.tokeniser import words
from lexwalk.text.word_lists import STOP_WORDS

if TYPE_CHECKING:
    from lexwalk.relatedness.words.disambiguation import Disambiguator

_PREFIXES = (
    "anti astro auto bi bio co counter crypto cyber de dis eco electro extra geo hydro hyper il im in inter intra ir "
    "macro mega micro mid mini mis mono multi nano neo neuro non out over poly post pre pro pseudo quasi re semi sub "
    "super tele trans ultra un under up"
).split()
_SUFFIXES = {
    # Each with the parts of speech of the words that it attaches to.
    "able": "vn", "ability": "vn", "al": "nv", "ance": "v", "ation": "v", "dom": "na", "ed": "nva", "ee": "v",
    "ence": "v", "er": "vna", "ery": "nv", "esque": "n", "ess": "n", "est": "a", "ette": "n", "ful": "nv", "hood": "n",
    "ian": "n", "ible": "v", "ic": "n", "ical": "n", "ify": "na", "ing": "nva", "ion": "v", "ise": "na", "ish": "na",
    "ism": "na", "ist": "nav", "ity": "a", "ive": "v", "ize": "na", "less": "nv", "let": "n", "like": "n", "ly": "an",
    "ment": "v", "ness": "a", "or": "v", "ous": "n", "ship": "n", "ward": "n", "wise": "n", "y": "nv",
}  # fmt: skip
_MOST_AFFIXES = 3
_SHORTEST_PART = 3
_LONGEST_PART = 15
"""Of a compound."""
_MOST_WORDS, _MOST_CHARACTERS = 8, 64
"""Nothing longer is built. The search for parts grows with the cube of the length."""
_HEAD_WEIGHT = 2.0
"""Of a phrase's head, against 1 for each other word."""
_FREE_SUFFIXES = ("esque", "ish", "less", "like", "wise")
"""At the end of a phrase these are suffixes, and not its head: "cat-like"."""
_NOT_BUILT = re.compile(r"[#%@+\d]|n't\b|'(?:ll|re|ve|d|m)\b")
"""Notation, numbers and contractions: "don't" is not made of "don"."""
_JOINERS = STOP_WORDS | {"from", "with", "into", "about", "my", "your", "his", "her", "our", "their", "this", "that"}


class _Analysis(NamedTuple):
    shown: tuple[str, ...]
    """All the parts, affixes included."""
    roots: tuple[Reading, ...]


class Composer:
    """Get it with `snapshot.view(Composer)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._lexicon = snapshot, snapshot.view(Lexicon)
        self._composed = lru_cache(4096)(self._compose)

    def read(self, word: Word) -> Reading:
        """As `Lexicon.read_known`, but a phrase, compound or derivation is built from its parts.

        A misspelling or a name is not.
        """
        if isinstance(word, Mapping):
            return self._lexicon.read_mixture(word, self.read)
        try:
            return self._lexicon.read_known(word)
        except UnknownWordError:
            if isinstance(word, str) and (reading := self._composed(word)):
                return reading
            raise

    def senses_of(self, form: str) -> Reading | None:
        """For running text, which needs senses: a word that has only usage links is built from its parts too."""
        try:
            return self._lexicon.read(form)
        except UnknownWordError:
            return self._composed(form)

    def _compose(self, text: str) -> Reading | None:
        if tagged := split_language(text):
            roots = foreign_parts(self._lexicon, *tagged)
            note = f"{text!r} is not in the graph, so it was built from its parts: "
            note += " + ".join(root.foreign or root.text for root in roots) + "."
            parts = [(root, 1.0) for root in self._in_company(roots)]
            return mix(text, parts, note)._replace(is_spelling=False) if parts else None
        return self._compose_english(text)

    def _in_company(self, roots: Sequence[Reading]) -> list[Reading]:
        weighed = iter(self._disambiguator.in_company([root for root in roots if root.synsets]))
        return [next(weighed) if root.synsets else root for root in roots]

    @cached_property
    def _disambiguator(self) -> "Disambiguator":
        # Imported here, since it loads the compiled walk, which a known word does not need.
        from lexwalk.relatedness.words.disambiguation import Disambiguator

        # Every measure shares the readings, so they must not rest on the usage links.
        return Disambiguator(self._snapshot, usage=0)

    def _compose_english(self, text: str) -> Reading | None:
        form = fold(text)
        parts = words(form.replace("'s_", "_").replace("-", "_"))
        if len(form) > _MOST_CHARACTERS or len(parts) > _MOST_WORDS or _NOT_BUILT.search(form):
            return None
        names = {fold(word) for word in re.findall(r"[^\W_]+", text) if not (word.islower() or word.isupper())}
        if names and len(parts) == 1:
            return None
        found = self._phrase(parts, names) if len(parts) > 1 else self._word("".join(parts))
        if not found:
            return None
        roots = self._in_company(found.roots)
        # The head is the last word of "lead singer", and the first of "king of pop".
        head = 0 if "of" in parts[1:] else len(roots) - 1
        note = f"{text!r} is not in {self._lexicon.graph.name}, so it was built from its parts: "
        weighted = [(root, _HEAD_WEIGHT if place == head else 1.0) for place, root in enumerate(roots)]
        return mix(text, weighted, note + " + ".join(found.shown) + ".")

    def _phrase(self, parts: list[str], names: set[str]) -> _Analysis | None:
        """`names` are the parts that are written with a capital, which are not taken apart further."""
        shown: list[str] = []
        roots: list[Reading] = []
        while parts:
            length, found = self._opening(parts, names)
            if not found:
                return None
            shown += found.shown
            roots += found.roots
            parts = parts[length:]
        return _Analysis(tuple(shown), tuple(roots)) if roots else None

    def _opening(self, parts: list[str], names: set[str]) -> tuple[int, _Analysis | None]:
        """The longest known word or collocation that a phrase starts with, and how many parts it takes."""
        for length in range(len(parts), 1, -1):
            if reading := self._lexicon.find("_".join(parts[:length])):
                return length, _Analysis((" ".join(parts[:length]),), (reading,))
        if parts[0] in _JOINERS:
            return 1, _Analysis((), ())
        if len(parts) == 1 and parts[0] in _FREE_SUFFIXES:
            return 1, _Analysis((f"-{parts[0]}",), ())
        if parts[0] in _PREFIXES and len(parts) > 1 and not self._is_common(parts[0]):
            return 1, _Analysis((f"{parts[0]}-",), ())
        if reading := self._lexicon.find(parts[0]) or self._lexicon.usage_word(parts[0]):
            return 1, _Analysis((parts[0],), (reading,))
        return 1, None if parts[0] in names else self._word(parts[0])

    def _word(self, form: str) -> _Analysis | None:
        best = min(self._analyses(form, None, _MOST_AFFIXES), key=_cost, default=None)
        return None if best is None or self._is_misspelt(form, best) else best

    def _analyses(self, form: str, parts_of_speech: str | None, affixes: int) -> Iterator[_Analysis]:
        if len(form) < _SHORTEST_PART or form in STOP_WORDS:
            return
        readings = [self._lexicon.find(form, pos) for pos in parts_of_speech or [None] if self._is_lemma(form, pos)]
        if known := [reading for reading in readings if reading]:
            yield _Analysis((form,), (known[0] if len(known) == 1 else self._lexicon.find(form) or known[0],))
            return
        yield from self._compounds(form)
        if not affixes:
            return
        for prefix in _PREFIXES:
            if form.startswith(prefix) and len(form) > len(prefix) + _SHORTEST_PART:
                for shown, roots in self._analyses(form.removeprefix(prefix), parts_of_speech, affixes - 1):
                    if len(roots) == 1:  # No prefix on a new compound: "restaraunt" is not "re- + star + aunt".
                        yield _Analysis((f"{prefix}-", *shown), roots)
        for suffix, takes in _SUFFIXES.items():
            for stem in _stems(form, suffix):
                for shown, roots in self._analyses(stem, takes, affixes - 1):
                    yield _Analysis((*shown, f"-{suffix}"), roots)
        if affixes == _MOST_AFFIXES:
            for singular in _singulars(form):
                # A known word with one more letter is a slip, as in "dogss", or it would be an inflection.
                yield from (each for each in self._analyses(singular, None, affixes - 1) if len(each.shown) > 1)

    def _is_lemma(self, form: str, pos: str | None) -> bool:
        """A suffix goes on a base form, or on a participle as in "tiredness". A prefix goes on any form."""
        return pos is None or f"{form}#{pos}" in self._lexicon.vocabulary.rows or form.endswith(("ed", "ing"))

    def _compounds(self, form: str) -> Iterator[_Analysis]:
        for cut in range(_SHORTEST_PART, len(form) - _SHORTEST_PART + 1):
            parts = form[:cut], form[cut:]
            if max(map(len, parts)) > _LONGEST_PART:
                continue
            if all(self._is_common(part) and part not in _JOINERS for part in parts):
                yield _Analysis(parts, tuple(filter(None, map(self._lexicon.find, parts))))

    def _is_common(self, form: str) -> bool:
        """Short words are found inside any string, so they must be well attested."""
        if not (reading := self._lexicon.find(form)):
            return False
        count = sum(self._lexicon.vocabulary.count[row] for row in self._lexicon.words(reading))
        return count >= 5 if len(form) <= _SHORTEST_PART else count > 0 or form in self._snapshot.view(Speller).familiar

    def _is_misspelt(self, form: str, analysis: _Analysis) -> bool:
        """Whether a familiar word is one slip away, as "until" is from "un- + till" and "carpet" from "car + pot"."""
        shares, derived = self._snapshot.view(Speller).familiar, len(analysis.roots) < len(analysis.shown)
        nearby = shares.keys() & single_edits(form)
        rivals = (near for near in nearby if shares[near] * SLIPS_PER_USE > shares.get(form, 0))
        return any(not (derived and _is_another_derivation(form, near)) for near in rivals)


def _is_another_derivation(form: str, near: str) -> bool:
    """Words with one affix often lie one edit apart: "rebake" and "remake", or "unsee" and "unseen"."""
    if len(near) != len(form):
        return near[:-1] == form and near[-1] in "dnrs" and near[-1] != form[-1]
    changed = [letters for letters in zip(form, near, strict=True) if letters[0] != letters[1]]
    # One vowel for another, or c for s, is how people misspell.
    return len(changed) == 1 and not any(set(changed[0]) <= set(alike) for alike in ("aeiouy", "cskz"))


def _cost(analysis: _Analysis) -> tuple[float, int]:
    """The fewest parts win, and then the longest roots."""
    return len(analysis.shown) + 0.5 * len(analysis.roots), -sum(len(root.text) for root in analysis.roots)


def _stems(form: str, suffix: str) -> Iterator[str]:
    """The words that give this form with the suffix, by the usual rules of spelling."""
    if suffix == "ly" and form.endswith(("bly", "ically")):
        yield form[:-1] + "e" if form.endswith("bly") else form.removesuffix("ally")
    if not form.endswith(suffix) or len(stem := form.removesuffix(suffix)) < _SHORTEST_PART:
        return
    if suffix[0] in "aeiouy":
        yield stem + "e"
        if stem[-1] == stem[-2]:
            yield stem[:-1]
        if suffix[0] == "i" and suffix != "ing":
            yield stem + "y"
    if stem[-1] == "i":
        yield stem[:-1] + "y"
    if not (suffix == "y" and stem[-1] == "e") and not (suffix == "ly" and stem.endswith("ic")):
        yield stem


def _singulars(form: str) -> Iterator[str]:
    if form.endswith("ies"):
        yield form[:-3] + "y"
    if form.endswith(("ses", "xes", "ches", "shes")):
        yield form[:-2]
    if form.endswith("s") and not form.endswith("ss"):
        yield form[:-1]
