"""From `align`'s best matches to a one-to-one pairing of two texts' words, with the relation of each pair."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.sentences.analysis import LONGEST_ABBREVIATED
from lexwalk.relatedness.sentences.verdicts.relations import Relation, Relations
from lexwalk.relatedness.sentences.verdicts.sides import Side
from lexwalk.relatedness.sentences.word_types import Word
from lexwalk.text.forms import run_together

_FEW_PAIRS = 16
"""If no more pairs of words are left than this, all are tried, and not only those that `align` matched."""

_MOST_PAIRS = 2500
_ALWAYS_PAIRED = (Kind.NAME, Kind.NUMBER, Kind.CODE, Kind.SYMBOL, Kind.QUANTIFIER, Kind.MODAL)
_CLASSES = dict.fromkeys(Kind, "content") | {
    **dict.fromkeys([Kind.NUMBER, Kind.CODE, Kind.QUANTIFIER], "amount"),
    **{kind: kind.name for kind in (Kind.SYMBOL, Kind.LINK, Kind.JOINER, Kind.MODAL, Kind.QUESTION)},
}
"""A word can replace only one of its class."""

Places = tuple[int, ...]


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

    @property
    def pairs(self) -> list[Pair]:
        return sorted(set(self.of_first.values()), key=lambda pair: pair.first)

    def left_over(self) -> tuple[list[int], list[int]]:
        return [i for i in self.a.needed if i not in self.of_first], [
            j for j in self.b.needed if j not in self.of_second
        ]

    def matched(self, left: Sequence[int], right: Sequence[int]) -> list[tuple[int, int]]:
        """Those pairs of these words in which `align` matched either with the other. Mutual ones come first."""
        forward, backward = self._partners
        one, other = (
            {(i, forward[i]) for i in left if forward[i] in right},
            {(backward[j], j) for j in right if backward[j] in left},
        )
        return sorted(
            one | other, key=lambda pair: (pair not in one or pair not in other, abs(pair[0] - pair[1]), sum(pair))
        )

    def replacements(self, left: Sequence[int], right: Sequence[int]) -> list[tuple[int, int]]:
        """Pairs of these words in which one may stand in the place of the other, the likeliest first."""
        matched, found = set(self.matched(left, right)), []
        slots = {j: _slot(self.b, j, self.of_second) for j in right}
        for i in left:
            x, (before, after) = self.a.words[i], _slot(self.a, i, self.of_first)
            for j in right if len(left) * len(right) <= _MOST_PAIRS else (j for j in right if (i, j) in matched):
                y = self.b.words[j]
                if _CLASSES[x.kind] != _CLASSES[y.kind]:
                    continue
                neighbours = (before is slots[j][0]) + (after is slots[j][1])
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
        for left, right in places.values():
            # Of words that repeat, `align` knows which stand in the same role.
            for i, j in self.matched(left, right) if len(left) * len(right) > 1 else ():
                if self._partners[0][i] == j and self._partners[1][j] == i:
                    self.join((i,), (j,), Relation.SAME)
                    left.remove(i)
                    right.remove(j)
            for i, j in zip(left, right, strict=False):
                self.join((i,), (j,), Relation.SAME)

    def _pair_phrases(self) -> None:
        """A phrase with a word left over may, as a whole, relate to a word or a phrase of the other text."""
        units = [
            [(places, word) for places, word in side.phrases if any(at in left for at in places)]
            + [((at,), side.words[at]) for at in left]
            for side, left in zip((self.a, self.b), map(set, self.left_over()), strict=True)
        ]
        found = [
            (relation, first, second)
            for (first, a), (second, b) in product(*units)
            if len(first) + len(second) > 2
            and (len(units[0]) * len(units[1]) <= _FEW_PAIRS or self.matched(first, second))
            if (relation := self.relations.between(a, b)) != Relation.NONE
        ]
        for relation, first, second in sorted(
            found, key=lambda each: (each[0] != Relation.SAME, -len(each[1] + each[2]))
        ):
            within = [self.of_first.get(i) for i in first] + [self.of_second.get(j) for j in second]
            if None in within and all(
                not pair or ({*pair.first} <= {*first} and {*pair.second} <= {*second}) for pair in within
            ):
                self.join(first, second, relation)

    def _pair_other_spellings(self) -> None:
        """One word for several: "login" for "log in", and "VPN" for "virtual private network"."""
        for turn, (own, other) in enumerate(((self.a, self.b), (self.b, self.a))):
            left, right = self.left_over()[:: -1 if turn else 1]
            wanted = {short_form(own.words[at]): at for at in left if own.words[at].kind <= Kind.MODIFIER}
            for short, places, is_initials in short_forms(other, right) if wanted else ():
                at = wanted.get(short, wanted.get(short + "s") if is_initials else None)
                taken = (self.of_first, self.of_second)[1 - turn]
                if (
                    at is not None
                    and taken.keys().isdisjoint(places)
                    and (not is_initials or at in own.analysis.abbreviations)
                ):
                    wanted = {form: place for form, place in wanted.items() if place != at}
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


def _slot(side: Side, at: int, pairs: dict[int, Pair]) -> tuple[Pair | None, Pair | None]:
    """The nearest paired words before and after a word."""
    before = next((pairs[place] for place in range(at, -1, -1) if place in pairs), None)
    return before, next((pairs[place] for place in range(at, len(side.words)) if place in pairs), None)


def short_form(word: Word) -> str:
    return run_together(word.form).replace(".", "")


def short_forms(side: Side, places: Sequence[int]) -> Iterator[tuple[str, Places, bool]]:
    """How each run of these words could be written as one, and whether that is by their initials."""
    content = [at for at in places if side.words[at].kind <= Kind.MODIFIER]
    for at in places:
        if (
            at + 1 < len(side.words)
            and (at + 1 in places or side.words[at + 1].kind == Kind.LINK)
            and not side.tokens[at + 1].mark
        ):
            yield side.words[at].form + short_form(side.words[at + 1]), (at, at + 1), False
    for first, start in enumerate(content):
        run = [start]
        for at in content[first + 1 : first + LONGEST_ABBREVIATED]:
            skips = at == run[-1] + 2 and side.words[at - 1].form in ("of", "and")
            if side.tokens[at].mark or not (at == run[-1] + 1 or skips):
                break
            run.append(at)
            yield "".join(side.words[each].form[0] for each in run), tuple(run), True
            if at - start >= len(run):
                yield "".join(word.form[0] for word in side.words[start : at + 1]), tuple(run), True
