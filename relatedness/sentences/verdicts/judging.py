"""From two texts to their Verdict."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from lexwalk.relatedness.sentences.align import Align
from lexwalk.relatedness.sentences.alignment import Span
from lexwalk.relatedness.sentences.analysis import Analysis
from lexwalk.relatedness.sentences.verdicts.differences import Effect, Found, differences
from lexwalk.relatedness.sentences.verdicts.pairing import Pairing
from lexwalk.relatedness.sentences.verdicts.relations import Relations
from lexwalk.relatedness.sentences.verdicts.sides import Side
from lexwalk.relatedness.sentences.verdicts.spans import span
from lexwalk.relatedness.sentences.verdicts.verdict import NOT_ENGLISH, Difference, Label, Verdict


def verdicts(scorer: Align, items: Sequence[Analysis], left: np.ndarray, right: np.ndarray) -> Iterator[Verdict]:
    """For `items[left[i]]` against `items[right[i]]`."""
    relations = scorer.snapshot.view(Relations)
    for i, j, (score, *partners) in zip(left.tolist(), right.tolist(), scorer.matches(items, left, right), strict=True):
        if not (items[i].is_english and items[j].is_english):
            yield _by_spelling(items[i], items[j], score)
            continue
        a, b = Side(items[i]), Side(items[j])
        found = sorted(differences(Pairing(a, b, partners, relations)), key=lambda each: min(each.first or each.second))
        listed = tuple(Difference(each.kind, span(a, each.first), span(b, each.second)) for each in found)
        if not (a.needed and b.needed) and not found:  # as in "the" and "a"
            yield _by_spelling(items[i], items[j], score)
        else:
            yield Verdict(_label(found), score, listed)


def _label(found: list[Found]) -> Label:
    effects = {each.effect for each in found}
    conflicts = [each for each in found if each.effect == Effect.CONFLICT]
    if not effects:
        return "same"
    if Effect.UNKNOWN in effects:
        return "differs"
    if not conflicts:
        return "differs" if len(effects) > 1 else "says_more" if Effect.MORE in effects else "says_less"
    negations = [each for each in found if each.kind == "negation"]
    denials = {len(each.first) > len(each.second) for each in negations}
    if len(denials) > 1 or (conflicts != negations and (negations or len(conflicts) > 1)):
        return "differs"  # Two changes may cancel out, or tell of two events.
    if denials and Effect.LESS.turned(denials.pop()) in effects:
        return "differs"  # "not on Sundays" denies less than "open" affirms.
    return "contradicts"


def _by_spelling(first: Analysis, second: Analysis, score: float) -> Verdict:
    """Texts whose meaning cannot be read are the same only if they are written alike."""
    if spelling(first.text) == spelling(second.text):
        return Verdict("same", score, ())
    foreign = not (first.is_english and second.is_english)
    spans = (None if foreign and each.is_english else Span(each.text, 0, len(each.text)) for each in (first, second))
    return Verdict("differs", score, (Difference(NOT_ENGLISH if foreign else "word", *spans),))


def spelling(text: str) -> str:
    """A text without its case, its spacing and its last full stop."""
    return re.sub(r"\s+", " ", text.casefold()).strip().rstrip(".!\u3002")
