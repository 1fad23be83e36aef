"""Parts of speech for running text, and the lemmas that a definition mentions."""

from collections.abc import Iterator, Sequence

from lexwalk.schema import PARTS_OF_SPEECH
from lexwalk.text.forms import STOP_WORDS, Morphology, fold, words

CONTENT_TAGS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
"""The first two letters of a Penn Treebank tag, and WordNet's part of speech for it."""

_INFLECTED_TAGS = {"NNS", "VBD", "VBG", "VBN", "VBZ", "JJR", "JJS"}
_LONGEST_COLLOCATION = 4


def tag(tokens: Sequence[str]) -> list[str]:
    """Penn Treebank tags, from the tagger that comes with TextBlob."""
    from textblob.en import parser  # It imports NLTK, which is slow.

    return [found for _, found in parser.find_tags(list(tokens))]


def mentions(text: str, morphology: Morphology) -> Iterator[str]:
    """The TokenPOS names of a text's content words, taking the longest collocation at each place."""
    tokens = words(text)
    forms, tags = [fold(token) for token in tokens], tag(tokens)
    at = 0
    while at < len(forms):
        name, length = _collocation(forms, tags, at, morphology) or (_lemma(forms[at], tags[at], morphology), 1)
        if name:
            yield name
        at += length


def _collocation(forms: list[str], tags: list[str], at: int, morphology: Morphology) -> tuple[str, int] | None:
    if forms[at] in STOP_WORDS or tags[at][:2] not in CONTENT_TAGS:
        return None
    if at + 1 == len(forms) or not morphology.may_open_phrase(forms[at], forms[at + 1]):
        return None
    for length in range(min(_LONGEST_COLLOCATION, len(forms) - at), 1, -1):
        last = at + length - 1
        if forms[last] not in STOP_WORDS and (found := morphology.lemmas("_".join(forms[at : last + 1]), "n")):
            return f"{found[0]}#n", length
    return None


def _lemma(form: str, penn: str, morphology: Morphology) -> str | None:
    guess = CONTENT_TAGS.get(penn[:2])
    if guess is None or form in STOP_WORDS:
        return None
    for pos in (guess, *PARTS_OF_SPEECH):
        if found := morphology.lemmas(form, pos):
            # "legs" and "saw" are lemmas too, but with these tags they stand for "leg" and "see".
            return f"{found[-1] if pos == guess and penn in _INFLECTED_TAGS and found[0] == form else found[0]}#{pos}"
    return None
