"""Words put into a sentence, with its articles and capitals kept right."""

import re
from collections.abc import Sequence

from lexwalk.relatedness.reading.reader import Sentence, Token

_VOWEL_SOUND = re.compile(r"(?!uni(?![mn])|us[eu]|ubi|eu|on[c]?e\b)[aeiou]|hour|hon[eo]|heir", re.IGNORECASE)


def article(word: str) -> str:
    """
    >>> [article(word) for word in ("enormous", "huge", "hourly", "usual", "unusual")]
    ['an', 'a', 'an', 'a', 'an']
    """
    return "an" if _VOWEL_SOUND.match(word) else "a"


def rewrite(sentence: Sentence, start: int, stop: int, words: str) -> str:
    """Put words in place of tokens `start` to `stop`, or before token `start` if the two are equal."""
    text, tokens = sentence.text, sentence.tokens
    first, before = tokens[start], tokens[start - 1] if start else None
    opens = before is None or bool(first.mark.strip(",;:()[]-\u2013\u2014"))
    cased = _in_case(words, tokens, opens and first.text[0].isupper())
    head, tail = text[: first.start], text[tokens[stop - 1].end if stop > start else first.start :]
    if start == stop:
        tail = f" {tail[0].lower()}{tail[1:]}" if opens and _has_passing_capital(first, tokens) else f" {tail}"
    if before and before.end == first.start:  # The "n't" of "won't" goes, which leaves "will".
        head = f"{text[: before.start]}{_like(before.form, before.text)} "
    elif before and before.form in ("a", "an") and not first.mark:
        fitting = article(words).upper() if _is_shouted(tokens) else _like(article(words), before.text)
        head = f"{text[: before.start]}{fitting}{text[before.end : first.start]}"
    return head + cased + tail


def _in_case(words: str, tokens: Sequence[Token], capital: bool) -> str:
    if _is_shouted(tokens):
        return words.upper()
    if _is_title(tokens):
        return words.title()
    return words[0].upper() + words[1:] if capital else words


def _like(word: str, model: str) -> str:
    return word.upper() if len(model) > 1 and model.isupper() else word.capitalize() if model[0].isupper() else word


def _is_shouted(tokens: Sequence[Token]) -> bool:
    return len(tokens) > 1 and all(token.text == token.text.upper() for token in tokens)


def _is_title(tokens: Sequence[Token]) -> bool:
    later = [token for token in tokens[1:] if token.pos]
    return all(token.text[0].isupper() for token in later) and any(token.tag[:3] != "NNP" for token in later)


def _has_passing_capital(token: Token, tokens: Sequence[Token]) -> bool:
    """Whether a word has its capital only because it came first."""
    plain = token.text[1:].islower() and token.tag[:3] != "NNP"
    return plain and not _is_title(tokens)
