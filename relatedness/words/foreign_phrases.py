"""The parts of a phrase that another language's wordnet lacks."""

import re
from contextlib import suppress

from lexwalk.errors import InputError
from lexwalk.relatedness.lexicon.foreign_words import ForeignWords, Language
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading

_MOST_WORDS = 6
_ELIDED = re.compile(r"\b\w{1,5}['\u2019] ?(?=\w)")


def foreign_parts(lexicon: Lexicon, phrase: str, code: str) -> list[Reading]:
    """The content words of "il caffè del mattino". Empty if there is nothing to take apart, or one is unknown."""
    words = re.split(r"[\s_-]+", _ELIDED.sub("", phrase.strip()))
    with suppress(InputError):
        language = lexicon.snapshot.view(ForeignWords).language(code)
        if language and words != [phrase.strip()] and len(words) <= _MOST_WORDS and "#" not in phrase:
            content = [word for at, word in enumerate(words[:-1]) if not _is_function_word(language, word, at)]
            return [lexicon.read_known(f"{word}@{language.code}") for word in [*content, words[-1]]]
    return []


def _is_function_word(language: Language, word: str, place: int) -> bool:
    """Articles and prepositions are short and frequent. So are some nouns, which are likelier to come first."""
    longest, least_share = (5, 1e-4) if place else (3, 1e-3)
    return len(word) <= longest and language.frequency(word) > least_share
