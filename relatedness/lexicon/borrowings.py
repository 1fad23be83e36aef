"""Names and loanwords, which another language spells as English does, and which its wordnet often lacks."""

from lexwalk.relatedness.lexicon.foreign_words import Language
from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.lexicon.lemmas import Lemmas
from lexwalk.relatedness.lexicon.offensive import narrowed
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.text.forms import fold

_SHORTEST_LOAN = 6
"""Shorter words are often alike by chance: Danish "sky" is a cloud."""
_NATIVE = 2
"""A word that is this many times commoner in the language than in English is its own: Italian "camera" is a room."""


def read_borrowed(english: Lemmas, language: Language, word: str) -> Reading | None:
    """Read "Harvard" or "software" as in English. None if the word may be a false friend."""
    written, form = "_".join(word.split()), fold(word)
    if not (reading := english.lemma(form, "n") or english.usage_word(form)):
        return None
    lemmas = english.graph.nodes["Synset"]["lemmas"]
    name = None if written.islower() else narrowed(reading, lambda synset: written in lemmas[synset])
    in_english = english.snapshot.view(frequencies).get(form, 0)
    is_loan = len(form) >= _SHORTEST_LOAN and 0 < language.frequency(written) <= _NATIVE * in_english
    if not (name or is_loan):
        return None
    note = f"{language.name(written)!r} is not in the graph, so it was read as in English."
    return (name or reading)._replace(is_spelling=False, note=note)
