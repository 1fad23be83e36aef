"""From a folded form to its Reading: as written, as an inflection, or respelt."""

import re
import string
from collections.abc import Sequence
from typing import Any

from lexwalk.relatedness.lexicon.inflections import base_weights
from lexwalk.relatedness.lexicon.pins import Pins
from lexwalk.relatedness.lexicon.readings import Reading, Start
from lexwalk.relatedness.lexicon.usage_words import UsageWords
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary, unpunctuated
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import PARTS_OF_SPEECH
from lexwalk.text.forms import fold, run_together

_SURELY_SHORT = 40
"""Ordinary words are below this length, and do not wait for the longest lemma to be found."""
_OPENING = string.punctuation + "\u201c\u201d\u201e\u00ab\u00bb\u2014\u00bf\u00a1\u3001\u3002\u300c\u300d"
_CLOSING = _OPENING.replace("+", "").replace("#", "")
"""The words "c++" and "c#" are not "c"."""


def _unquoted(form: str) -> list[str]:
    """The form, and then the form without surrounding punctuation and a possessive."""
    bare = form.lstrip(_OPENING).rstrip(_CLOSING)
    return list(dict.fromkeys([form, form.rstrip(_CLOSING), bare, bare.removesuffix("'s")]))


class Lemmas:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.graph, self.vocabulary = snapshot, snapshot.graph, snapshot.view(Vocabulary)
        self._pins = Pins(self.graph)

    def find(self, form: str, pos: str | None = None) -> Reading | None:
        """Read a folded form as written and as an inflection, in one part of speech or all. None if it is neither."""
        words, parts = self.vocabulary, pos or PARTS_OF_SPEECH
        if self.is_too_long(form):
            return None
        written = self.rows([form], parts)
        bases = [words.rows[f"{base}#{part}"] for part in parts for base in words.morphology.bases(form, part)]
        weights = {row: words.total[row] * (1 if pos else words.multiplier[row]) for row in written}
        whole = sum(weights.values())
        if bases:
            weights |= base_weights(self.snapshot, form, bases, weights)
        reading = self._reading(form, weights, [] if pos or not whole else written)
        return reading and self._pins.apply(reading, written or bases)

    def is_too_long(self, form: str) -> bool:
        """Whether no word is near this length. Trying a form's inflections or edits takes quadratic time."""
        return len(form) > _SURELY_SHORT and len(form) > self.vocabulary.longest

    def lemma(self, form: str, pos: str) -> Reading | None:
        """The TokenPOS of this name, with no other base form. Failing that, the form respelt or as an inflection."""
        own = {row: self.vocabulary.total[row] for row in self.rows([form], pos)}
        reading = self._reading(form, own, [])
        return self._pins.apply(reading, own) if reading else self.respelled(form, pos)

    def usage_word(self, form: str) -> Reading | None:
        """Read a folded form as a word that has only usage links."""
        found = map(self.snapshot.view(UsageWords).find, _unquoted(form))
        return None if self.is_too_long(form) else next(filter(None, found), None)

    def reweighted(self, reading: Reading, weights: Sequence[float]) -> Reading:
        """The same senses with other weights. Walks then start from the synsets, and the word's own nodes get none."""
        starts = [start._replace(share=0.0) for start in reading.starts if start.label != "Synset"]
        starts += [Start("Synset", *each) for each in zip(reading.synsets, weights, strict=True)]
        return reading._replace(starts=tuple(starts), weights=tuple(weights))

    def synset(self, row: int, text: str | None = None) -> Reading:
        name = text or self.graph.nodes["Synset"]["name"][row]
        return Reading(name, (Start("Synset", row, 1.0),), (row,), (1.0,))

    def words(self, reading: Reading) -> list[int]:
        """The TokenPOS rows that a reading starts from or passes through. A synset has none."""
        rows = []
        for label, row, _ in reading.starts:
            if label == "Token":
                rows += self.rows([fold(self.graph.nodes["Token"]["name"][row])], PARTS_OF_SPEECH)
            elif label == "TokenPOS":
                rows.append(row)
        return list(dict.fromkeys(rows))

    def respelled(self, form: str, pos: str | None = None) -> Reading | None:
        form = re.sub(r"(?<=[a-z])_?&_?(?=[a-z])", "_and_", form)
        for each in _unquoted(form):
            joined = run_together(each)
            others = [each.replace("-", "_"), each.replace("_", "-"), *self.vocabulary.spellings.get(joined, ())]
            # "no table" is not "notable".
            if "-" in each or min(map(len, each.split("_"))) > 2:
                others.append(joined)
            # Lemmas before inflections: "air-conditioning" is air_conditioning, not a form of "air-condition".
            spellings = dict.fromkeys([each, *others])
            for spelling in sorted(spellings, key=lambda each: not self.rows([each], pos or PARTS_OF_SPEECH)):
                if reading := self.find(spelling, pos):
                    return reading
        punctuated = self.vocabulary.punctuated.get(unpunctuated(form.lstrip(_OPENING).rstrip(_CLOSING)))
        return self.find(punctuated, pos) if punctuated else None

    def rows(self, lemmas: list[str], parts: Any) -> list[int]:
        find = self.vocabulary.rows.get
        return [row for lemma in lemmas for part in parts if (row := find(f"{lemma}#{part}")) is not None]

    def _reading(self, form: str, weights: dict[int, float], of_token: list[int]) -> Reading | None:
        """From TokenPOS rows and their weights. Those in `of_token` start as one, from their Token."""
        words = self.vocabulary
        if not (total := sum(weights.values())):
            return None
        starts = [Start("TokenPOS", row, weight / total) for row, weight in weights.items() if weight]
        senses: dict[int, float] = {}
        for _, row, share in starts:
            at, scale = words.senses(row), share / words.total[row]
            for synset, weight in zip(words.synset[at], words.weight[at], strict=True):
                if weight:
                    senses[synset] = senses.get(synset, 0) + weight * scale
        if of_token and (token := words.token[of_token[0]]) >= 0:
            share = sum(weights[row] for row in of_token) / total
            starts = [Start("Token", token, share), *(start for start in starts if start.row not in of_token)]
        return Reading(form, tuple(starts), tuple(senses), tuple(senses.values()))
