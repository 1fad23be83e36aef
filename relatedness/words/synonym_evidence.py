"""The rules that say, from what speaks for it, whether a word is a synonym."""

from enum import Enum, IntEnum, auto
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from lexwalk.text.forms import run_together

LEAST_SHARE = 0.15
"""No rule takes a sense that has less than this share of the query's uses."""
_RARE = 2
"""On the Zipf scale. No rarer word has usage links."""
_ALIKE = 0.8
"""Words with so strong a link are used alike, whichever sense of theirs WordNet counts most: "bike" and "bicycle"."""
_SHORT = 2
"""A word of this many letters stands for many things: "in", "er", "si"."""


class Tie(Enum):
    """How the word's sense is tied to the query's."""

    USERS = auto()
    """It is the same synset, and the user gave it to the word."""
    GROUP = auto()
    SYNSET = auto()
    DEGREE = auto()
    """Adjectives of one fuzzy class, or a satellite and the head of its cluster."""


class Trust(IntEnum):
    NONE = 0
    LIKELY = 1
    """Enough where the caller vouches for the word, by a vocabulary, or for the sense, by naming or pinning it."""
    SURE = 2


class Evidence(NamedTuple):
    query: str
    word: str
    """Both are folded lemmas."""
    tie: Tie
    query_share: float
    """The sense's share of the query's uses."""
    word_share: float
    link: float | None
    """The weight of their usage link. None where the lack of one tells nothing, as when the word has no links."""
    rank: int
    """How many stronger links either word has."""
    query_zipf: float
    zipf: float
    """How common the two are."""
    is_plain: bool
    """Whether it is made of common words, and is no scientific name or formula."""
    is_abstract: bool
    """Whether the sense is an act, an idea or a manner. The words for those change from one field to the next."""

    @property
    def trust(self) -> Trust:
        if self.tie is not Tie.USERS and self._is_ruled_out():
            return Trust.NONE
        return Trust.SURE if self._is_sure() else Trust.LIKELY if self._is_likely() else Trust.NONE

    def _is_ruled_out(self) -> bool:
        link = self.link or 0
        if self._is_redundant:
            return True
        if link >= _ALIKE and self.tie is not Tie.DEGREE:
            return False
        if self.tie is Tie.GROUP:
            if self.query_share < 0.5 and link < 0.4:
                return True
        elif self._is_short and link < 0.5:
            return True
        if self._is_respelling:
            return False
        # A word in common use would have a link if it were used for this. A phrase has no links.
        if (
            self.tie is Tie.SYNSET
            and self.link == 0
            and self.word.isalpha()
            and min(self.query_zipf, self.zipf) > _RARE
        ):
            return True
        if not self.is_abstract:
            return False
        is_confirmed = self.tie is Tie.GROUP or (link and self._is_sure())
        return self.query_share < (0.5 if is_confirmed else 0.85) or self.word_share < (0.35 if link >= 0.6 else 0.5)

    def _is_sure(self) -> bool:
        link, share = self.link or 0, min(self.query_share, self.word_share)
        match self.tie:
            case Tie.USERS:
                return share >= LEAST_SHARE
            case Tie.GROUP | Tie.SYNSET if link >= _ALIKE or self._are_closest_in_use:
                return True
            case Tie.GROUP if self.is_abstract and 0 < link < 0.4:
                return False
            case Tie.GROUP:
                least = 0 if link >= 0.6 else 0.1 if link >= 0.45 else 0.4
                return self.query_share >= 0.35 and self.word_share >= least
            case Tie.SYNSET if self.is_spaced_otherwise:
                return True
            case Tie.SYNSET if self._is_respelling:
                return link >= 0.6 or (share >= 0.6 and self.link != 0 and self.zipf >= _RARE)
            case Tie.SYNSET if self._is_spelt_out:
                return share >= 0.6
            case Tie.SYNSET if link:
                return (share >= 0.4 and link >= 0.45) or (share >= LEAST_SHARE and link >= 0.65)
            case Tie.SYNSET if self.query_zipf < _RARE and self.word.isalpha():  # The query is too rare for links.
                return not self.is_abstract and self.query_share >= 0.9 and self.word_share >= 0.6 and self.zipf > _RARE
            case Tie.SYNSET if self.link is None and (self.word.isalpha() or not self.is_abstract):
                return share >= 0.6 and self.zipf >= 2.5 and self.is_plain
            case Tie.DEGREE:
                return (share >= 0.4 and link >= 0.6) or (share >= 0.7 and link >= 0.5 and self.rank <= 2)
        return False

    def _is_likely(self) -> bool:
        link, share = self.link or 0, min(self.query_share, self.word_share)
        if self.tie is Tie.DEGREE:
            return share >= 0.3 and link >= 0.4
        return share >= 0.25 if link else self.query_share >= 0.4 and self.word_share >= 0.7

    @property
    def _are_closest_in_use(self) -> bool:
        """A rare word's links are all light, so their order tells more than their weight: "grommet" and "eyelet"."""
        return not self.is_abstract and self.query_share >= 0.55 and (self.link or 0) >= 0.35 and self.rank <= 4

    @property
    def is_spaced_otherwise(self) -> bool:
        """As "icecream" and "ice cream" are. A search engine's tokenizer takes a hyphen for a space."""
        query, word = self.query.replace("-", "_"), self.word.replace("-", "_")
        return query != word and run_together(query) == run_together(word)

    @property
    def _is_short(self) -> bool:
        return min(len(self.query), len(self.word)) <= _SHORT

    @property
    def _is_redundant(self) -> bool:
        """A search for "ottoman" finds "Ottoman Turk" as it is, and a stemmer joins "switching" to "switch"."""
        is_gerund = self.word.endswith("ing") and not self.query.endswith("ing") and self.word[:2] == self.query[:2]
        return is_gerund or self.query in _parts(self.word)

    @property
    def _is_spelt_out(self) -> bool:
        """As "light-emitting diode" is for "LED"."""
        return self.query == "".join(part[:1] for part in _parts(self.word))

    @property
    def _is_respelling(self) -> bool:
        """As "colour" is of "color"."""
        query, word = run_together(self.query), run_together(self.word)
        return query[0] == word[0] and Levenshtein.distance(query, word) <= min(len(query) // 4, 1 + len(query) // 11)


def _parts(lemma: str) -> list[str]:
    return lemma.replace("-", "_").split("_")
