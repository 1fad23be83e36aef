"""How much of a form goes to the lemmas that it may be an inflection of, when it is also a lemma itself."""

from lexwalk.relatedness.lexicon.frequencies import UNCOUNTED, frequencies
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.snapshot import Snapshot

_INFLECTION_DISCOUNT = 0.25
"""A lemma's corpus count covers all its inflections, so any one inflection gets only this share of it."""
_MOST_FOR_OTHER_PARTS_OF_SPEECH = 0.25
"""The share that "rise" can take from "rose", or "see" from "saw"."""
_MOST_FOR_LATIN_SINGULARS = 0.02
"""The share that "stamen" can take from "stamina", or "colon" from "cola"."""
_PLURALS_PER_SINGULAR = 4
"""A form that is commoner than this, for each use of a noun, is mostly not its plural: "statistics", "Wales"."""


def base_weights(snapshot: Snapshot, form: str, bases: list[int], written: dict[int, float]) -> dict[int, float]:
    """The weight of each base's TokenPOS row, beside the weights of the form's own rows."""
    words, whole = snapshot.view(Vocabulary), sum(written.values())
    weights = {row: _INFLECTION_DISCOUNT * words.total[row] * words.multiplier[row] for row in bases}
    if not whole or _is_only_a_name(words, form, list(written)):
        return weights
    if form.endswith(("er", "est")) and not any(words.names[row].endswith("#a") for row in written):
        weights = {row: weight for row, weight in weights.items() if not words.names[row].endswith("#a")}
    nouns = {row: weight for row, weight in weights.items() if words.names[row].endswith("#n")}
    others = {row: weight for row, weight in weights.items() if row not in nouns}
    if form.endswith(("a", "e", "i")):
        nouns = _capped(nouns, whole, _MOST_FOR_LATIN_SINGULARS)
    elif nouns:
        # Other nouns are not capped: "shoes" is mostly the plural of "shoe", though WordNet also has it as a lemma.
        shares = snapshot.view(frequencies)
        for row in nouns:
            as_plural = _PLURALS_PER_SINGULAR * shares.get(words.names[row][:-2], UNCOUNTED)
            nouns[row] *= min(1, as_plural / shares.get(form, UNCOUNTED))
    return weights | nouns | _capped(others, whole, _MOST_FOR_OTHER_PARTS_OF_SPEECH)


def _capped(weights: dict[int, float], whole: float, share: float) -> dict[int, float]:
    """Scaled down, if need be, to this share of themselves and `whole` together."""
    room, taken = whole * share / (1 - share), sum(weights.values())
    return {row: weight * room / taken for row, weight in weights.items()} if taken > room else weights


def _is_only_a_name(words: Vocabulary, form: str, written: list[int]) -> bool:
    lemmas = words.graph.nodes["Synset"]["lemmas"]
    return not any(
        words.count[row] or any(form in lemmas[synset] for synset in words.synset[words.senses(row)]) for row in written
    )
