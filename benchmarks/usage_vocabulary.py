"""The words that get usage links, chosen by frequency and WordNet. For make_usage_links.py."""

import re
from collections import Counter
from typing import NamedTuple

import numpy as np
from textblob.en import lexicon as usual_tags
from usage_teachers import WordVectors, unit, whitened
from wordfreq import get_frequency_dict

from lexwalk.relatedness.lexicon.insults import is_offensive
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.suggestions import single_edits
from lexwalk.schema import PARTS_OF_SPEECH
from lexwalk.text.word_lists import NEGATIVE_WORDS, STOP_WORDS

_RAREST_LEMMA, _RAREST_NEW_WORD = 2.0, 2.25
"""On the Zipf scale, where 3 is one use in a million words."""
_OTHER_LANGUAGES, _COMMONER_ABROAD = ("de", "es", "fr", "id", "it", "nl", "pt"), 25
_CLOSED_TAGS = frozenset("CC DT EX IN MD PDT PRP PRP$ TO UH WDT WP WP$ WRB".split())
_GRAMMAR = re.compile(r"(any|every|some)(body|one|thing|time)|.*sel(f|ves)|ll|ve|ing|cannot|else|others|etc")
_CHAT = "dont thats alot becuase definately gonna wanna lol omg haha ugh hmm yeah whoa ur plz doin somethin".split()
"""Misspellings and interjections lie together in the word vectors, around these."""


class Words(NamedTuple):
    """Commonest first."""

    names: list[str]
    zipf: np.ndarray
    is_new: np.ndarray
    """Whether WordNet lacks the word."""

    def only(self, kept: np.ndarray) -> "Words":
        return Words([name for name, keep in zip(self.names, kept, strict=True) if keep], *(x[kept] for x in self[1:]))


def choose_words(lexicon: Lexicon, vectors: WordVectors) -> Words:
    shares = get_frequency_dict("en", "large")
    lemmas, new = Counter[str](), {}
    for form, share in shares.items():
        if re.fullmatch(r"[a-z][a-z0-9]+", form) and form not in STOP_WORDS | NEGATIVE_WORDS:
            bases = _lemmas(lexicon, form)
            lemmas.update(dict.fromkeys(bases, share / max(len(bases), 1)))
            if not bases:
                new[form] = share
    zipf = {word: np.log10(share) + 9 for word, share in (lemmas | Counter(new)).items()}
    names = [word for word in zipf if zipf[word] >= (_RAREST_NEW_WORD if word in new else _RAREST_LEMMA)]
    names = sorted(filter(vectors.__contains__, names), key=lambda word: (-zipf[word], word))
    words = Words(names, np.array([zipf[word] for word in names]), np.array([word in new for word in names]))
    return words.only(~words.is_new | _are_words(words, shares, vectors))


def _lemmas(lexicon: Lexicon, form: str) -> list[str]:
    """The lemmas that a form counts for. "banks" is a lemma, as a botanist, but is mostly the plural of "bank"."""
    if not (reading := lexicon.find(form)):
        return []
    if reading.starts[0].label == "Token" and reading.starts[0].share >= 0.5:
        return [form]
    if re.fullmatch("..s", form) and not any(lexicon.vocabulary.count[row] for row in lexicon.words(reading)):
        return []  # "tls" is an abbreviation, and not thallium in the plural.
    return sorted({base for pos in PARTS_OF_SPEECH for base in lexicon.vocabulary.morphology.bases(form, pos)})


def _are_words(words: Words, shares: dict[str, float], vectors: WordVectors) -> np.ndarray:
    """False for what is offensive, or is only grammar, chat, another language, or a plural or a misspelling."""
    table = vectors.of(words.names)
    table, row = whitened(table, table[words.zipf > 3]), {word: at for at, word in enumerate(words.names)}
    chat = table @ unit(table[[row[word] for word in _CHAT if word in row]].mean(0))
    abroad = [get_frequency_dict(language, "small") for language in _OTHER_LANGUAGES]

    def is_word(word: str) -> bool:
        share, at = shares[word], row[word]
        contractions = (f"{word[:cut]}'{word[cut:]}" for cut in range(1, len(word)))
        if usual_tags.get(word) in _CLOSED_TAGS or _GRAMMAR.fullmatch(word) or is_offensive(word):
            return False
        if chat[at] > 0.45 or re.search(r"([aeiouhmrz])\1\1", word) or shares.get(f"{word}g", 0) > 10 * share:
            return False
        if any(other.get(word, 0) > _COMMONER_ABROAD * share for other in abroad):
            return False
        if any(shares.get(each, 0) > 10 * share for each in contractions if not each.endswith("'s")):
            return False
        if word.endswith("s") and (singular := row.get(word[:-1])) and table[at] @ table[singular] > 0.45:
            return shares[word] > 3 * shares.get(word[:-1], 0)
        commoner = [near for near in single_edits(word) if len(word) > 3 and shares.get(near, 0) > 10 * share]
        if commoner and chat[at] > 0.2:
            return False
        return not any(table[at] @ table[row[near]] > 0.5 for near in commoner if near in row and len(word) > 4)

    return np.array([bool(new) and is_word(word) for word, new in zip(words.names, words.is_new, strict=True)])
