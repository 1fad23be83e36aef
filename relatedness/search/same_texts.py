"""Candidates for `same` among many texts, in time that grows with the texts: a set-containment join on a trie.

Two texts can be the same only if each content word of either has an equivalent in the other. Each text is filed under
its content words, the rarest first, and a search follows only those branches that its own words cover.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from lexwalk.relatedness.reading.function_words import VALUES, Kind
from lexwalk.relatedness.sentences.analysis import Analysis
from lexwalk.relatedness.sentences.verdicts.judging import spelling
from lexwalk.relatedness.sentences.verdicts.relations import Relation, Relations, slips
from lexwalk.relatedness.sentences.verdicts.short_forms import has_parts, short_form, short_forms
from lexwalk.relatedness.sentences.verdicts.sides import Side
from lexwalk.relatedness.sentences.word_types import Word

Trie = dict[Any, Any]
"""From a lemma to the trie below it, and from None to the texts that end here."""

_DEEPEST = 12
"""The rarest words of a text tell it apart. The rest need no branches."""


class SameTexts:
    def __init__(self, relations: Relations, items: Sequence[Analysis]) -> None:
        self._items = items
        self._covers: dict[str, set[str]] = defaultdict(set)
        """For a lemma, the other lemmas that it can stand for, alone or with its neighbours."""
        self._keys: list[tuple[str, ...]] = []
        words: dict[Word, None] = {}
        one_word, abbreviations = defaultdict(set), defaultdict(set)
        for side in map(Side, items):
            self._keys.append(_keys(side))
            words.update(dict.fromkeys(side.words))
            for places, phrase in side.phrases:
                words[phrase] = None
                self._covers[phrase.lemma].update(side.words[at].lemma for at in places)
            for at in side.needed:
                if has_parts(side.words[at]):
                    one_word[short_form(side.words[at])].add(side.words[at].lemma)
                    if at in side.analysis.abbreviations:
                        abbreviations[short_form(side.words[at]).removesuffix("s")].add(side.words[at].lemma)
        self._link_synonyms(relations, words)
        self._spelt = [list(self._short_forms(Side(item), one_word, abbreviations)) for item in items]
        self._counts = Counter(key for keys in self._keys for key in keys)

    def file(self, trie: Trie, text: int) -> None:
        for key in sorted(set(self._keys[text]), key=lambda key: (self._counts[key], key))[:_DEEPEST]:
            trie = trie.setdefault(key, {})
        trie.setdefault(None, {}).setdefault(self._keys[text], []).append(text)

    def candidates(self, trie: Trie, text: int, most: int) -> list[int]:
        """At most so many filed texts that may be the same as this one. Those with its order of words come first."""
        cover, keys, branches = self._cover(text), self._keys[text], [trie]
        found: list[int] = []
        while branches:
            node = branches.pop()
            branches += map(node.__getitem__, node.keys() & cover)
            if by_order := node.get(None):
                found[:0] = by_order.get(keys, [])[:most]
                others = (
                    texts[:most]
                    for _, (order, texts) in zip(range(most), by_order.items(), strict=False)
                    if order != keys
                )
                found += (other for texts in others for other in texts if self._cover(other).issuperset(keys))
        return found[:most]

    def _cover(self, text: int) -> set[str]:
        own = {*self._keys[text], *(word.lemma for word in self._items[text].words), *self._spelt[text]}
        return own.union(*(self._covers[lemma] for lemma in own if lemma in self._covers))

    def _link_synonyms(self, relations: Relations, words: Iterable[Word]) -> None:
        filed = defaultdict(list)
        for word in words:
            for name in _names(relations, word):
                filed[name].append(word)
        parts = {lemma: set(lemmas) for lemma, lemmas in self._covers.items()}
        for word in words:
            names = [*_names(relations, word), *(slips(word.form) if word.kind <= Kind.MODIFIER else ())]
            for other in {other for name in names for other in filed.get(name, ()) if other.lemma != word.lemma}:
                # Opposites with one stem count too, for "not valid" and "invalid".
                if word.axis == other.axis != "" or relations.between(word, other) == Relation.SAME:
                    self._covers[word.lemma] |= {other.lemma, *parts.get(other.lemma, ())}
                    self._covers[other.lemma] |= {word.lemma, *parts.get(word.lemma, ())}

    def _short_forms(
        self, side: Side, one_word: dict[str, set[str]], abbreviations: dict[str, set[str]]
    ) -> Iterator[str]:
        """The lemmas of the collection that are short for some of a text's words. Each also comes to cover those."""
        for short, places, is_initials in short_forms(side, side.needed):
            for lemma in abbreviations.get(short.removesuffix("s"), ()) if is_initials else one_word.get(short, ()):
                self._covers[lemma].update(side.words[at].lemma for at in places)
                yield lemma


def _keys(side: Side) -> tuple[str, ...]:
    """The lemmas that any equal text must cover."""
    words = (side.words[at] for at in side.needed) if side.analysis.is_english else ()
    keys = tuple(word.lemma for word in words if word.kind <= Kind.PRONOUN and not _may_be_implied(word))
    return keys or (spelling(side.analysis.text),)


def _may_be_implied(word: Word) -> bool:
    return word.form == "my" or (word.axis, word.value) == ("count", 1)


def _names(relations: Relations, word: Word) -> list[Any]:
    """What a word shares with any that is equal to it."""
    if word.kind in VALUES:
        return [word.lemma, word.form]
    senses = relations.senses(word)
    return [word.lemma, word.form, short_form(word), *filter(None, [word.axis]), *senses.own, *senses.groups.values()]
