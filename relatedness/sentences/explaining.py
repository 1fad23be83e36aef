"""From the kernels' outcome for one pair to its Alignment."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.sentences.alignment import Alignment, Contrast, FuzzyWord, Match, Span
from lexwalk.relatedness.sentences.analysis import Analysis
from lexwalk.relatedness.sentences.contrast_kinds import CONTRASTS, NEGATION
from lexwalk.relatedness.sentences.contrasts import Side
from lexwalk.relatedness.sentences.model import blended

_Places = tuple[int, ...]


class Explained:
    """One sentence of a pair, as it was read and as it was matched."""

    def __init__(self, analysis: Analysis, side: Side) -> None:
        self.sentence, self.analysis, self.side = analysis.sentence, analysis, side
        self._hedged = {each.at: tuple(range(each.start, each.stop)) for each in analysis.degrees}
        self._phrases = {place: phrase.places for phrase in self.sentence.phrases for place in phrase.places}

    def group(self, at: int, whole_phrase: bool = False) -> _Places:
        """A word with its hedges, or else with the rest of its phrase."""
        return self._hedged.get(at) or (self._phrases.get(at, (at,)) if whole_phrase else (at,))

    def span(self, places: _Places) -> Span | None:
        return Span.of_tokens(self.sentence, places[0], places[-1]) if places and places[0] >= 0 else None

    def negation(self, at: int) -> _Places:
        return next((tuple(sorted(each[:2])) for each in self.analysis.negations if each.at == at), ())


class Totals(NamedTuple):
    agreement: float
    kept: float
    """The share of the score that the contrasts leave."""
    share: float
    """The part of the score, before the contrasts, that an embedding's similarity has."""
    embedded: float


def alignment(first: Explained, second: Explained, found: list[Any], totals: Totals) -> Alignment:
    """`found` has the contrasts. The largest is taken first, and each later one from what is left."""
    agreement, kept, share, embedded = totals
    matches = list(_matches(first, second, agreement, 1 - share))
    if share:
        matches.append(Match(None, None, "embedding", embedded, share * embedded, share * (1 - embedded)))
    before = blended(agreement, share, embedded)
    contrasts, left = [], before
    for taken, type, i, j in sorted(found, reverse=True):
        if type == NEGATION:
            spans = first.span(first.negation(i)), second.span(second.negation(j))
        else:
            spans = first.span(first.group(i, True)), second.span(second.group(j, True))
        if taken:
            contrasts.append(Contrast(CONTRASTS[type].name, *spans, left * taken))
            left -= left * taken
    fuzzy = tuple(_fuzzy_words(0, first, second)) + tuple(_fuzzy_words(1, second, first))
    unknown = tuple(dict.fromkeys(first.sentence.unknown + second.sentence.unknown))
    score = before * kept
    return Alignment(first.sentence.text, second.sentence.text, score, tuple(matches), tuple(contrasts), fuzzy, unknown)


def _matches(first: Explained, second: Explained, agreement: float, share: float) -> Iterator[Match]:
    """Two words that chose each other are one match. The agreement is shared out by weight times similarity."""
    found: dict[tuple[Span | None, Span | None, str], list[tuple[float, float]]] = defaultdict(list)
    for own, other in ((first, second), (second, first)):
        for at, weight in enumerate(own.side.weights.tolist()):
            if weight:
                partner, kind = int(own.side.partners[at]), _kind(own, other, at)
                whole = kind in ("related", "opposite")
                spans = own.span(own.group(at, whole)), other.span(other.group(partner, whole))
                i, j = spans if own is first else spans[::-1]
                found[i, j, kind].append((weight, float(own.side.credits[at])))
    sums = {key: (sum(w * value for w, value in parts), sum(w for w, _ in parts)) for key, parts in found.items()}
    earned, total = map(sum, zip(*sums.values(), strict=True))
    for (i, j, kind), (part, weight) in sorted(sums.items(), key=lambda item: _order(*item[0])):
        added = agreement * part / earned if part else 0.0
        missed = (1 - agreement) * (weight - part) / (total - earned) if weight > part and total > earned else 0.0
        yield Match(i, j, kind, part / weight, share * added, share * missed)


def _order(first: Span | None, second: Span | None, kind: str) -> tuple[bool, list[tuple[int, ...]], str]:
    return not first, [(each.start, each.end) if each else () for each in (first, second)], kind


def _kind(own: Explained, other: Explained, at: int) -> str:
    partner = own.side.partners[at]
    if partner < 0:
        return "unmatched"
    a, b = own.analysis.words[at], other.analysis.words[partner]
    if (a.lemma == b.lemma or a.form == b.form) and own.side.distances[at] <= 0:
        return "same"
    if own.side.distances[at] >= 0:
        return "degree"
    if own.side.oppositions[at]:
        return "opposite" if own.side.oppositions[at] > 0 else "negated opposite"
    return "number" if a.kind == b.kind == Kind.NUMBER else "related"


def _fuzzy_words(number: int, own: Explained, other: Explained) -> Iterator[FuzzyWord]:
    """Each on the scale that it shares with its partner, or else on its likeliest."""
    theirs = {each.at: [grade.category for grade in each.grades] for each in other.analysis.degrees}
    for degree in own.analysis.degrees:
        shared, mine = theirs.get(own.side.partners[degree.at], []), [grade.category for grade in degree.grades]
        both = (each for each in mine if each in shared)
        category = min(both, key=lambda each: mine.index(each) + shared.index(each), default=mine[0])
        if span := own.span(own.group(degree.at)):
            yield FuzzyWord(number, span, category, degree.values()[category])
