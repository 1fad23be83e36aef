"""How the meanings of two words relate, by the graph: the lexical relations of natural logic."""

from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from lexwalk.relatedness.lexicon.marks import synonym_groups
from lexwalk.relatedness.reading.function_words import VALUES, Kind
from lexwalk.relatedness.sentences.sense_links import ANTONYM, FIRST_HYPERNYM, INHERITED_ANTONYM, sense_links
from lexwalk.relatedness.sentences.word_types import Word
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.lessons import APART, Lessons
from lexwalk.schema import PINNED_TO, relation
from lexwalk.text.forms import fold, run_together

_CACHED = 50_000
_SYNONYM = 0.25
"""The least product of a shared sense's likelihoods. Each is its weight over that of the word's likeliest sense."""
_PINNED_SYNONYM = 0.04
"""The same for a sense to which either word is pinned."""
_LINKED = 0.01
"""The same for two senses that a link joins."""
_USUAL = 0.3
_SHORTEST_SLIP = 5
_LIVING = frozenset(["noun.person", "noun.animal", "noun.group", "noun.Tops"])
_OTHER_WORDS = frozenset(
    frozenset(pair.split()) for pair in "can might,could may,into inside,into within,to toward,to towards".split(",")
)
"""They share a pole, but only loosely."""
_KINDS_OF = {
    *((verb, "with") for verb in ("wear", "hold", "carry", "have", "use")),
    *((preposition, "near") for preposition in ("against", "behind", "ahead", "by", "at")),
    ("wear", "in"),
    ("into", "to"),
    ("onto", "to"),
    ("through", "in"),
    ("across", "on"),
    ("along", "on"),
}
"""The narrower and the broader of two words that WordNet does not join: whoever wears a hat is in a hat."""


class Relation(Enum):
    """Of a first word to a second, from the closest."""

    SAME = 0
    NARROWER = 1
    BROADER = 2
    OPPOSITE = 3
    NONE = 4


class _Senses(NamedTuple):
    """Synsets with their likelihoods."""

    own: dict[int, float]
    ancestors: dict[int, float]
    opposites: dict[int, float]
    groups: dict[int, str]
    """The synonym group of each of its own senses that has one, however unlikely the sense is."""
    pinned: set[int]


class Relations:
    """Get it with `snapshot.view(Relations)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._links, self._lexnames = snapshot.view(sense_links), snapshot.graph.nodes["Synset"]["lexname"]
        self._lemmas = snapshot.graph.nodes["Synset"]["lemmas"]
        self._groups, self._lessons = snapshot.view(synonym_groups), snapshot.view(Lessons)
        pins, lemmas = snapshot.graph.table(PINNED_TO), snapshot.graph.nodes["TokenPOS"]["lemma"]
        pinned = zip(pins["start"], pins["end"], pins["weight"], strict=True)
        self._pins = {(fold(lemmas[word]), int(sense)) for word, sense, share in pinned if share > 0}
        antonyms = snapshot.graph.table(relation("ANTONYM"))
        lists = zip(antonyms["start_words"], antonyms["end_words"], strict=True)
        self._antonyms = {frozenset(pair) for starts, ends in lists for pair in zip(starts, ends, strict=False)}
        self.senses, self.between = lru_cache(_CACHED)(self._senses), lru_cache(_CACHED)(self._between)

    def fields(self, word: Word) -> set[str]:
        """The lexicographer files of a word's usual senses, such as "noun.food"."""
        return {self._lexnames[sense] for sense, likelihood in self.senses(word).own.items() if likelihood >= _USUAL}

    def can_act(self, word: Word) -> bool:
        """Whether a word is for a person, an animal or a group."""
        is_personal = word.kind == Kind.NAME or (word.kind == Kind.PRONOUN and word.lemma != "it")
        return is_personal or not _LIVING.isdisjoint(self.fields(word))

    def share_a_name(self, a: Word, b: Word) -> bool:
        """Whether two words have a sense in common that is written with a capital."""
        return any(self._lemmas[sense][0][0].isupper() for sense in self.senses(a).own.keys() & self.senses(b).own)

    def _between(self, a: Word, b: Word) -> Relation:
        if a.lemma == b.lemma or a.form == b.form:
            return Relation.SAME
        if a.kind in VALUES or b.kind in VALUES:
            return Relation.NONE
        pair = frozenset((a.lemma, b.lemma))
        if pair in self._antonyms and Kind.QUANTIFIER not in (
            a.kind,
            b.kind,
        ):  # "king" and "queen" also share a synset.
            return Relation.OPPOSITE
        if a.axis and a.axis == b.axis:
            return Relation.OPPOSITE if a.pole != b.pole else Relation.NONE if pair in _OTHER_WORDS else Relation.SAME
        if (a.lemma, b.lemma) in _KINDS_OF or (b.lemma, a.lemma) in _KINDS_OF:
            return Relation.NARROWER if (a.lemma, b.lemma) in _KINDS_OF else Relation.BROADER
        if run_together(a.form) == run_together(b.form) or is_slip(a, b):
            return Relation.SAME
        if a.kind == b.kind == Kind.MODIFIER and "-" in a.lemma and a.lemma.split("-")[1:] == b.lemma.split("-")[1:]:
            return Relation.NONE  # Their first parts tell them apart, though WordNet joins "black-haired" with others.
        first, second = self.senses(a), self.senses(b)
        if _are_synonyms(first, second):
            lesson = a.reading and b.reading and self._lessons.find(a.reading, b.reading)
            return Relation.NONE if lesson and lesson.score < APART else Relation.SAME
        strengths = {
            Relation.OPPOSITE: max(_shared(first.opposites, second.own), _shared(first.own, second.opposites)),
            Relation.NARROWER: _shared(first.ancestors, second.own),
            Relation.BROADER: _shared(first.own, second.ancestors),
        }
        best = max(strengths, key=strengths.__getitem__)
        undecided = best != Relation.OPPOSITE and strengths[Relation.NARROWER] == strengths[Relation.BROADER]
        return Relation.NONE if strengths[best] < _LINKED or undecided else best

    def _senses(self, word: Word) -> _Senses:
        found = _Senses({}, {}, {}, {}, set())
        if not word.reading or word.reading.note:  # A word that was built from its parts means none of them.
            return found
        starts, ends, types = (self._links[name].data for name in ("starts", "ends", "types"))
        likeliest = max(word.reading.weights)
        for sense, weight in zip(word.reading.synsets, word.reading.weights, strict=True):
            if group := self._groups.get((word.lemma, sense)) or self._groups.get((word.form, sense)):
                found.groups[sense] = group
            if (word.lemma, sense) in self._pins:
                found.pinned.add(sense)
            if (likelihood := weight / likeliest) < _LINKED:
                continue
            found.own[sense] = likelihood
            for at in range(starts[sense], starts[sense + 1]):
                if types[at] >= FIRST_HYPERNYM or types[at] in (ANTONYM, INHERITED_ANTONYM):
                    linked = found.ancestors if types[at] >= FIRST_HYPERNYM else found.opposites
                    linked[ends[at]] = max(linked.get(ends[at], 0), likelihood)
        return found


def _are_synonyms(first: _Senses, second: _Senses) -> bool:
    """Whether two words share a group, or a likely synset in which their groups do not part them."""
    if not set(first.groups.values()).isdisjoint(second.groups.values()):
        return True
    # A known word that a user adds as a synonym is pinned to the shared sense, and that overrules the groups.
    pinned, parted = first.pinned | second.pinned, first.groups.keys() & second.groups.keys()
    shared = {sense: first.own[sense] * second.own[sense] for sense in first.own.keys() & second.own.keys()}
    return any(
        likelihood >= _PINNED_SYNONYM if sense in pinned else likelihood >= _SYNONYM and sense not in parted
        for sense, likelihood in shared.items()
    )


def _shared(first: dict[int, float], second: dict[int, float]) -> float:
    return max((first[synset] * second[synset] for synset in first.keys() & second.keys()), default=0.0)


def is_slip(a: Word, b: Word) -> bool:
    """Whether an unknown word is a known one with two letters swapped, or one doubled or not.

    Other edits are left alone, since they also tell drugs and brands apart.
    """
    if bool(a.reading and not a.reading.note) == bool(b.reading and not b.reading.note) or Kind.NAME in (
        a.kind,
        b.kind,
    ):
        return False
    return b.form in slips(a.form) or a.form in slips(b.form)


def slips(form: str) -> set[str]:
    """
    >>> sorted(slips("adress"))
    ['aderss', 'adres', 'adrses', 'ardess']
    """
    places = range(1, len(form) - 1) if len(form) >= _SHORTEST_SLIP else ()
    return {
        form[:at] + form[at + 1 :] if form[at] == form[at + 1] else form[:at] + form[at + 1] + form[at] + form[at + 2 :]
        for at in places
    }
