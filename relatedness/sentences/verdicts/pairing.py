"""From `align`'s best matches to a one-to-one pairing of two texts' words, with the relation of each pair."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from itertools import product
from operator import is_
from typing import NamedTuple

from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.sentences.verdicts.relations import Relation, Relations
from lexwalk.relatedness.sentences.verdicts.short_forms import has_parts, short_form, short_forms
from lexwalk.relatedness.sentences.verdicts.sides import Places, Side
from lexwalk.relatedness.sentences.word_types import Word

_FEW_PAIRS = 16
"""If no more pairs of words are left than this, all are tried, and not only those that `align` matched."""

_MOST_PAIRS = 2500
_ALWAYS_PAIRED = (Kind.NAME, Kind.NUMBER, Kind.CODE, Kind.SYMBOL, Kind.QUANTIFIER, Kind.MODAL)
_CLASSES = dict.fromkeys(Kind, "content") | {
    **dict.fromkeys([Kind.NUMBER, Kind.CODE, Kind.QUANTIFIER], "amount"),
    **{kind: kind.name for kind in (Kind.SYMBOL, Kind.LINK, Kind.JOINER, Kind.MODAL, Kind.QUESTION)},
}
"""A word can replace only one of its class."""


class Pair(NamedTuple):
    """Words of the two texts. Several stand together if they are a phrase, or an abbreviation's long form."""

    first: Places
    second: Places
    relation: Relation

    def of(self, text: int) -> Places:
        """The words of the first text for 0, and of the second for 1."""
        return self.second if text else self.first


class Pairing:
    def __init__(self, a: Side, b: Side, partners: Sequence[Sequence[int]], relations: Relations) -> None:
        """`partners` has, for each word of each text, its best match in the other, or -1."""
        self.a, self.b, self.relations = a, b, relations
        self.of_first: dict[int, Pair] = {}
        self.of_second: dict[int, Pair] = {}
        self._partners = partners
        self._pair_equal_words()
        if len(self.of_first) < len(a.needed) or len(self.of_second) < len(b.needed):
            self._pair_other_spellings()
            if a.phrases or b.phrases:
                self._pair_phrases()
            self._pair_related_words()
        self.pairs = self._in_order()

    def seen_from(self, turn: int) -> tuple[Side, Side, dict[int, Pair]]:
        """One text, the other, and the pairs by the words of the one. It is the first text for 0."""
        return (self.b, self.a, self.of_second) if turn else (self.a, self.b, self.of_first)

    def mirrored(self) -> "Pairing":
        """With the texts the other way round. Its pairs keep their relations, so it serves only to compare places."""
        other = copy(self)
        other.a, other.b, other.of_first, other.of_second = self.b, self.a, {}, {}
        for pair in self.pairs:
            other.join(pair.second, pair.first, pair.relation)
        other.pairs = other._in_order()
        return other

    def _in_order(self) -> list[Pair]:
        return [pair for at, pair in sorted(self.of_first.items()) if at == pair.first[0]]

    def left_over(self) -> tuple[list[int], list[int]]:
        return [i for i in self.a.needed if i not in self.of_first], [
            j for j in self.b.needed if j not in self.of_second
        ]

    def matched(self, left: Sequence[int], right: Sequence[int]) -> list[tuple[int, int]]:
        """Those pairs of these words in which `align` matched either with the other. Mutual ones come first."""
        (forward, backward), firsts, seconds = self._partners, set(left), set(right)
        one, other = (
            {(i, forward[i]) for i in left if forward[i] in seconds},
            {(backward[j], j) for j in right if backward[j] in firsts},
        )
        return sorted(
            one | other, key=lambda pair: (pair not in one or pair not in other, abs(pair[0] - pair[1]), sum(pair))
        )

    def replacements(self, left: Sequence[int], right: Sequence[int]) -> list[tuple[int, int]]:
        """Pairs of these words in which one may stand in the place of the other, the likeliest first."""
        matched, found = set(self.matched(left, right)), []
        if not (left and right):
            return []
        slots = _slots(self.a, self.of_first), _slots(self.b, self.of_second)
        for i, j in product(left, right) if len(left) * len(right) <= _MOST_PAIRS else matched:
            x, y = self.a.words[i], self.b.words[j]
            if _CLASSES[x.kind] != _CLASSES[y.kind]:
                continue
            neighbours = sum(map(is_, slots[0][i], slots[1][j]))
            alike = x.kind == y.kind and x.kind in _ALWAYS_PAIRED and (x.kind != Kind.NUMBER or x.axis == y.axis)
            if alike or neighbours == 2 or ((i, j) in matched and (neighbours or x.kind == y.kind)):
                merit = (not alike, -neighbours, x.kind != y.kind, (i, j) not in matched, abs(i - j), i + j)
                found.append((merit, i, j))
        return [(i, j) for _, i, j in sorted(found)]

    def join(self, first: Places, second: Places, relation: Relation) -> None:
        pair = Pair(first, second, relation)
        for i in first:
            self.of_first[i] = pair
        for j in second:
            self.of_second[j] = pair

    def _pair_equal_words(self) -> None:
        places: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
        for turn, side in enumerate((self.a, self.b)):
            for at in side.needed:
                places[side.words[at].lemma][turn].append(at)
        repeated = []
        for left, right in places.values():
            if len(left) == len(right) == 1:
                self.join((left[0],), (right[0],), Relation.SAME)
            elif left and right:
                repeated.append((left, right))
        # Of words that repeat, those with the same neighbours go together. A noun is known by the word before it.
        for offsets in ((-1, 1), (1,), (-1,), ()):
            for left, right in repeated:
                waiting = defaultdict(list)
                for j in reversed(right):
                    if j not in self.of_second:
                        waiting[_context(self.b, j, offsets)].append(j)
                for i in left:
                    if i not in self.of_first and (mates := waiting[_context(self.a, i, offsets)]):
                        self.join((i,), (mates.pop(),), Relation.SAME)

    def _pair_phrases(self) -> None:
        """A phrase with a word left over may, as a whole, relate to a word or a phrase of the other text."""
        left, right = self.left_over()
        firsts, seconds = _units(self.a, left), _units(self.b, right)
        candidates = {
            (first, second)
            for i, j in (
                product(firsts, seconds)
                if len(left) * len(right) <= _FEW_PAIRS
                else self.matched([*firsts], [*seconds])
            )
            for first, second in product(firsts[i], seconds[j])
        }
        found = [
            (relation, first, second)
            for (first, a), (second, b) in candidates
            if len(first) + len(second) > 2 and (relation := self.relations.between(a, b)) != Relation.NONE
        ]
        for relation, first, second in sorted(
            found, key=lambda each: (each[0] != Relation.SAME, -len(each[1] + each[2]), each[1:])
        ):
            within = [self.of_first.get(i) for i in first] + [self.of_second.get(j) for j in second]
            if None in within and all(
                not pair or ({*pair.first} <= {*first} and {*pair.second} <= {*second}) for pair in within
            ):
                self.join(first, second, relation)

    def _pair_other_spellings(self) -> None:
        """One word for several: "login" for "log in", and "VPN" for "virtual private network"."""
        for turn in (0, 1):
            (own, other, _), taken = self.seen_from(turn), self.seen_from(1 - turn)[2]
            left, right = self.left_over()[:: -1 if turn else 1]
            wanted = {short_form(own.words[at]): at for at in left if has_parts(own.words[at])}
            for short, places, is_initials in short_forms(other, right) if wanted else ():
                at = wanted.get(short, wanted.get(short + "s") if is_initials else None)
                if (
                    at is not None
                    and taken.keys().isdisjoint(places)
                    and (not is_initials or at in own.analysis.abbreviations)
                ):
                    del wanted[short_form(own.words[at])]
                    self.join(places if turn else (at,), (at,) if turn else places, Relation.SAME)

    def _pair_related_words(self) -> None:
        left, right = self.left_over()
        candidates = self.matched(left, right)
        if len(left) * len(right) <= _FEW_PAIRS:
            candidates += product(left, right)
        related = [(self.relations.between(self.a.words[i], self.b.words[j]), i, j) for i, j in candidates]
        for relation, i, j in sorted(related, key=lambda each: each[0] != Relation.SAME):
            if relation != Relation.NONE and i not in self.of_first and j not in self.of_second:
                self.join((i,), (j,), relation)


def main_word(side: Side, places: Places) -> int:
    """Of a phrase: a verb's first word, and otherwise the last."""
    return places[0] if side.words[places[0]].kind == Kind.VERB else places[-1]


def _context(side: Side, at: int, offsets: Places) -> tuple[str, ...]:
    """The lemmas of the needed words at these distances from a word."""
    direction = -1 if side.words[at].kind <= Kind.NAME else 1
    places = (bisect_left(side.needed, at) + direction * offset for offset in offsets)
    return tuple(side.words[side.needed[place]].lemma if 0 <= place < len(side.needed) else "" for place in places)


def _units(side: Side, left_over: Sequence[int]) -> dict[int, list[tuple[Places, Word]]]:
    """Each of these words alone, and each phrase that has one of them, by their words."""
    found: dict[int, list[tuple[Places, Word]]] = {at: [((at,), side.words[at])] for at in left_over}
    for phrase in [phrase for phrase in side.phrases if not found.keys().isdisjoint(phrase[0])]:
        for at in phrase[0]:
            found.setdefault(at, []).append(phrase)
    return found


def _slots(side: Side, pairs: dict[int, Pair]) -> list[tuple[Pair | None, Pair | None]]:
    """The nearest paired words before and after each word."""
    before: list[Pair | None] = [None]
    after: list[Pair | None] = [None]
    for at in range(len(side.words)):
        before.append(pairs.get(at, before[-1]))
        after.append(pairs.get(len(side.words) - 1 - at, after[-1]))
    return list(zip(before[1:], after[:0:-1], strict=True))
