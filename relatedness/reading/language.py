"""Tells English from other languages, by its script and by their commonest words."""

import re
from itertools import islice

from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.text.tokens import Sentence, Token

_LANGUAGES = "ca cs da de es fi fil fr hu id it nb nl pl pt ro sh sv tr vi".split()
"""Those in the Latin script."""
_WORDS_EACH = 3000
_FOREIGN = 10
"""A word is a sign of a language if it is this many times as common there as in English."""
_ENGLISH = 3e-6
"""A word this common is a sign of English, unless the other language uses it as much."""
_SIGNS_FOR_EACH_ENGLISH = 3
_LEAST_SHARE = 0.33
_SHORT = 5
"""In words. So short a text may have only one sign."""
_EAST_ASIAN = "\u2e80"
_NAME_PARTS = frozenset("al bin da de del della der di du el la las le los san santa van von".split())
_OTHER_SCRIPT = re.compile(
    r"[^\W\d_a-zA-Z\u00aa-\u02ff\u1e00-\u1eff\u2070-\u218f\ufb00-\ufb06\uff21-\uff5a\U0001d400-\U0001d7ff]"
)


@index("languages", 1)
def _common_words(_: Snapshot) -> Columns:
    """For each word, a bit for each language that it is a sign of, and one for each that uses it as English does."""
    import wordfreq

    english = wordfreq.get_frequency_dict("en", "small")
    signs: dict[str, int] = {}
    shared: dict[str, int] = {}
    for bit, language in enumerate(_LANGUAGES):
        bands = enumerate(wordfreq.read_cBpack(wordfreq.available_languages("small")[language]))
        ranked = ((word, wordfreq.cB_to_freq(-band)) for band, words in bands for word in words if word.isalpha())
        for word, share in islice(ranked, _WORDS_EACH):
            ratio = share / english.get(word, 1e-6)
            if ratio >= 1:
                table = signs if ratio >= _FOREIGN and len(word) > 1 else shared
                table[word] = table.get(word, 0) | 1 << bit
    return {"signs": [signs], "shared": [shared]}


class Languages:
    """Get it with `snapshot.view(Languages)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        columns = snapshot.view(_common_words)
        self._signs: dict[str, int] = columns["signs"][0]
        self._shared: dict[str, int] = columns["shared"][0]

    def is_english(self, sentence: Sentence) -> bool:
        """True unless there is good evidence against it. Names, codes and unknown words are no evidence."""
        if not sentence.text.isascii() and _in_another_script(sentence.tokens):
            return False
        spelled = [token.text.casefold() for token in sentence.tokens]
        if "'" in sentence.text or "\u2019" in sentence.text:  # What follows it is the word in "l'eau" and "c'est".
            spelled = [word.replace("\u2019", "'").rpartition("'")[2] for word in spelled]
        signs = self._signs.keys() & spelled
        if len(spelled) <= _SHORT and any(self._is_backed(sentence, spelled, sign) for sign in signs):
            return False
        if len(signs) < 2:
            return True
        borrowed = {place for phrase in sentence.phrases for place in phrase.places}  # "de facto" is English.
        words = {
            spelled[at]: token
            for at, token in enumerate(sentence.tokens)
            if token.tag not in ("CD", "SYM") and at not in borrowed
        }
        return not any(self._fits(words, 1 << bit) for bit in range(len(_LANGUAGES)))

    def _is_backed(self, sentence: Sentence, spelled: list[str], sign: str) -> bool:
        """Whether a sign comes with an unknown word, and all are more at home in its language: "Le chat dort"."""
        others = [(word, token) for word, token in zip(spelled, sentence.tokens, strict=True) if word != sign]
        if not any(token.unknown and token.text.islower() and token.frequency < _ENGLISH for _, token in others):
            return False
        import wordfreq  # Its lists take a while to load, and few texts come this far.

        for bit, language in enumerate(_LANGUAGES):
            if self._signs[sign] >> bit & 1:
                shares = wordfreq.get_frequency_dict(language, "small")
                if all(shares.get(word, 0) > token.frequency for word, token in others):
                    return True
        return False

    def _fits(self, words: dict[str, Token], language: int) -> bool:
        signs = [word for word in words if self._signs.get(word, 0) & language]
        if len(signs) < 2 or len(signs) < _LEAST_SHARE * len(words):
            return False
        english = sum(
            token.frequency >= _ENGLISH and token.tag != "NNP" and not self._shared.get(word, 0) & language
            for word, token in words.items()
            if word not in signs
        )
        names = all(word in _NAME_PARTS or (words[word].start and words[word].text.istitle()) for word in signs)
        return len(signs) > _SIGNS_FOR_EACH_ENGLISH * english and not names


def _in_another_script(tokens: list[Token]) -> bool:
    """Whether most letters are not Latin. A Chinese or Japanese character is worth three, and a lone π none."""
    words = (token.text for token in tokens if token.tag != "SYM" and (token.text[1:] or token.text >= _EAST_ASIAN))
    letters = "".join(filter(str.isalpha, "".join(words)))
    other = _OTHER_SCRIPT.findall(letters)
    return sum(3 if letter >= _EAST_ASIAN else 1 for letter in other) > len(letters) - len(other)
