"""Words of other languages. They stand for English synsets, and no walk passes through them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

import numpy as np

from lexwalk.errors import InputError, UnknownWordError
from lexwalk.relatedness.lexicon.readings import Reading, Start, mix
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import DENOTES, PARTS_OF_SPEECH
from lexwalk.text.forms import fold
from lexwalk.text.languages import ENGLISH, foreign_form, language_code

_TAG = re.compile(r"(.+)#([nvars])(?:#([0-9]+))?", re.DOTALL)
_MARKS = re.compile(r"[-_.']")
_QUOTES = "\"'()[],;:!?.\u00ab\u00bb\u201c\u201d\u201e\u00bf\u00a1"
_LONGEST_ENDING = 3
"""An inflection is at most this many edits from its lemma."""
_ODDS_PER_EDIT = 0.2
_UNLISTED = 1e-8
"""The frequency of a word that wordfreq lacks."""


class Language:
    """The words of one added language."""

    def __init__(self, snapshot: Snapshot, code: str, rows: dict[str, int]) -> None:
        self.code, self.rows = code, rows
        """The ForeignWord row of each form."""
        self._edges, self._pos = snapshot.graph.table(DENOTES), snapshot.graph.nodes["Synset"]["pos"]
        self._inflections = snapshot.graph.nodes["ForeignWord"]["forms"]

    def name(self, form: str) -> str:
        return f"{form.replace('_', ' ')}@{self.code}"

    def find(self, form: str, pos: str | None = None) -> Reading | None:
        """The senses of a lemma, in one part of speech or all, likeliest first."""
        if (row := self.rows.get(form)) is None:
            return None
        at = slice(*self._edges["start"].searchsorted(np.array([row, row + 1], np.int32)))
        senses: dict[int, float] = defaultdict(float)
        for synset, weight in zip(self._edges["end"][at].tolist(), self._edges["weight"][at].tolist(), strict=True):
            if weight and (not pos or self._pos[synset] == pos):
                senses[synset] += weight
        total = sum(senses.values())
        synsets = tuple(sorted(senses, key=lambda synset: -senses[synset]))
        weights = tuple(senses[synset] / total for synset in synsets)
        starts = tuple(Start("Synset", *each) for each in zip(synsets, weights, strict=True))
        name = self.name(form)
        return Reading(name, starts, synsets, weights, is_spelling=False, foreign=name) if senses else None

    def read(self, word: str) -> Reading | None:
        """Read `cane`, `cane#n` or `cane#n#1`: as written, or else respelt or as a form that its lexicon lists."""
        form, pos, number = _untagged(word)
        bare = form.strip(_QUOTES)
        lemmas = [each for each in (form, bare) if each in self.rows] or self._other_spellings.get(_MARKS.sub("", bare))
        reading = self.find(lemmas[0], pos) if lemmas else None
        if lemmas and pos and not reading:
            raise UnknownWordError(word, f"{self.name(form)} is in the graph, but as no {PARTS_OF_SPEECH[pos]}.")
        if not (reading and number):
            return reading
        if not 1 <= int(number) <= len(reading.synsets):
            raise UnknownWordError(word, f"The senses of {form}#{pos}@{self.code} end at {len(reading.synsets)}.")
        synset = reading.synsets[int(number) - 1]
        return reading._replace(starts=(Start("Synset", synset, 1.0),), synsets=(synset,), weights=(1.0,))

    def frequency(self, form: str) -> float:
        """The word's share of text in this language. 0 if wordfreq has no list for it."""
        return self._frequencies.get(form.casefold(), 0.0)

    def close_spellings(self, word: str, limit: int = 3) -> list[str]:
        """Words within one edit, or two of a longer word: the nearest first, then the most common."""
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        form = _untagged(word)[0]
        found = process.extract(form, self._forms, scorer=OSA.distance, score_cutoff=1 + (len(form) > 4), limit=None)
        found.sort(key=lambda each: (_skeleton(each[0]) != _skeleton(form), each[1], -self.frequency(each[0])))
        return [self.name(each) for each, _, _ in found[:limit]]

    def words_of(self, synset: int) -> list[str]:
        """The forms that stand for a synset."""
        rows = self._edges["start"][self._edges["end"] == synset].tolist()
        return [self._form_of[row] for row in rows if row in self._form_of]

    def by_stem(self, word: str) -> Reading | None:
        """A word in real use is read as the likeliest lemmas that have its Snowball stem. A misspelling is not."""
        from rapidfuzz.distance import Levenshtein

        form, pos, number = _untagged(word.strip(_QUOTES))
        if number or not self.frequency(form) or not (stems := _stems(self.code, [form])):
            return None
        # A lemma that is much longer is a derivation: "recessivo" is no base of "recesso".
        lemmas = (lemma for lemma in self._by_stems.get(stems[0], ()) if len(lemma) <= len(form) + 1)
        found = {lemma: self.find(lemma, pos) for lemma in lemmas}
        odds = {
            reading: (self.frequency(lemma) + _UNLISTED) * _ODDS_PER_EDIT**edits
            for lemma, reading in found.items()
            if reading and (edits := Levenshtein.distance(form, lemma)) <= _LONGEST_ENDING
        }
        likeliest = sorted(odds.items(), key=lambda each: -each[1])
        nearest = [each for each in likeliest if each[1] >= _ODDS_PER_EDIT * likeliest[0][1]]
        if not nearest:
            return None
        names = " and ".join(reading.text for reading, _ in nearest)
        note = f"{self.name(form)!r} is not in the graph, so it was read as {names}, by its stem."
        return mix(self.name(form), nearest, note)._replace(is_spelling=False, foreign=nearest[0][0].foreign)

    @cached_property
    def _forms(self) -> list[str]:
        return list(self.rows)

    @cached_property
    def _form_of(self) -> dict[int, str]:
        return {row: form for form, row in self.rows.items()}

    @cached_property
    def _other_spellings(self) -> dict[str, list[str]]:
        """The lemmas by their letters alone, and by those of the forms that their lexicon lists."""
        listed = list(self._inflections)
        forms = [(form, lemma) for lemma, row in self.rows.items() for form in listed[row]]
        pairs = [*zip(self._forms, self._forms, strict=True), *forms]
        return _grouped((_MARKS.sub("", form), lemma) for form, lemma in pairs)

    @cached_property
    def _by_stems(self) -> dict[str, list[str]]:
        return _grouped(zip(_stems(self.code, self._forms), self._forms, strict=True))

    @cached_property
    def _frequencies(self) -> dict[str, float]:
        from wordfreq import available_languages, get_frequency_dict

        code = self.code.partition("-")[0]
        return get_frequency_dict(code) if code in available_languages() else {}


class ForeignWords:
    """Get it with `snapshot.view(ForeignWords)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        words, rows = snapshot.graph.nodes["ForeignWord"], defaultdict[str, dict[str, int]](dict)
        for row, (lemma, code) in enumerate(zip(words["lemma"], words["language"], strict=True)):
            rows[code][lemma] = row
        self.languages = {code: Language(snapshot, code, rows[code]) for code in sorted(rows)}

    def language(self, name: str) -> Language | None:
        """The added language with this code, or None for English. `pt` also names `pt-BR`, if that is the only one."""
        if name in (ENGLISH, *self.languages):
            return self.languages.get(name)
        code = language_code(name)
        base = code.partition("-")[0]
        if base == ENGLISH:
            return None
        alike = [each for each in self.languages if each.partition("-")[0] == base]
        if code in self.languages or len(alike) == 1:
            return self.languages[code if code in self.languages else alike[0]]
        raise InputError(
            f"The graph has no words of the language {name!r}, only of {', '.join([ENGLISH, *self.languages])}. "
            "Add its wordnet with `lexwalk add FILE`."
        )


def _untagged(word: str) -> tuple[str, str | None, str | None]:
    """The form, its part of speech and its sense number."""
    match = _TAG.fullmatch(form := foreign_form(word))
    return (match[1], match[2].replace("s", "a"), match[3]) if match else (form, None, None)


def _skeleton(form: str) -> str:
    """Without accents and doubled letters, which are the likeliest slips."""
    return re.sub(r"(.)\1", r"\1", fold(form))


def _stems(code: str, forms: list[str]) -> list[str]:
    """Empty if Snowball lacks the language. A stemmer is not kept, since threads cannot share one."""
    from Stemmer import Stemmer

    base = code.partition("-")[0]
    try:
        return Stemmer("no" if base in ("nb", "nn") else base, 0).stemWords(forms)
    except KeyError:
        return []


def _grouped(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    groups = defaultdict(list)
    for key, form in pairs:
        groups[key].append(form)
    return dict(groups)
