"""The known words that a misspelling may stand for."""

import string
from collections.abc import Iterator

from lexwalk.forms import fold
from lexwalk.relatedness.vocabulary import Vocabulary
from lexwalk.schema import PARTS_OF_SPEECH


def close_spellings(vocabulary: Vocabulary, form: str, limit: int = 3) -> list[str]:
    """Words within one edit of a folded form, or two of a longer one: the nearest first, then the most common."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    edits = {edit: 1 for edit in single_edits(form) if edit != form and _is_known(vocabulary, edit)}
    if len(edits) < limit and len(form) > 4:
        found = process.extract(form, list(vocabulary.lemmas), scorer=OSA.distance, score_cutoff=2, limit=None)
        edits = {word: int(distance) for word, distance, _ in found} | edits
    # Swapped letters are the likeliest slip.
    ranked = sorted(edits, key=lambda word: (edits[word], sorted(word) != sorted(form), -commonness(word), word))
    return [word.replace("_", " ") for word in ranked[:limit]]


def corrected(vocabulary: Vocabulary, text: str) -> str | None:
    """The text with each unknown word replaced by its closest spelling. None if one has no close spelling."""
    form, sign, rest = fold(text).partition("#")
    if found := close_spellings(vocabulary, form, 1):
        return found[0] + sign + rest
    parts = [
        [part] if _is_known(vocabulary, part) else close_spellings(vocabulary, part, 1) for part in form.split("_")
    ]
    return " ".join(part[0] for part in parts) if all(parts) else None


def _is_known(vocabulary: Vocabulary, form: str) -> bool:
    """A lemma, or an inflection that is in real use."""
    if form in vocabulary.lemmas:
        return True
    return commonness(form) > 0 and any(vocabulary.morphology.bases(form, pos) for pos in PARTS_OF_SPEECH)


def commonness(word: str) -> float:
    """The word's share of English text, from wordfreq. A phrase has 0."""
    from wordfreq import get_frequency_dict

    return get_frequency_dict("en", "small").get(word, 0.0)


def single_edits(form: str) -> Iterator[str]:
    """Every string that is a letter short of `form`, has one more or another, or has two swapped."""
    for at in range(len(form) + 1):
        head, tail = form[:at], form[at:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in string.ascii_lowercase:
            yield head + letter + tail
            yield head + letter + tail[1:]
