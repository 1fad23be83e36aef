"""Which senses of a word are in everyday use. WordNet's counts are few and old, so the usage links have a say too."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.lookup import rows_of
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.relatedness.walks.lift import Lift
from lexwalk.relatedness.walks.usage_steps import LOOSE, served_senses
from lexwalk.schema import SENSE, SHIPPED, USED_WITH
from lexwalk.text.forms import fold
from lexwalk.text.tagger import CONTENT_TAGS, usual_tags

_POWER = 4
"""A link counts as its weight to this power, so that one close word outweighs many distant ones."""
_WEAK = 0.1
"""Where a word's links count this much in all, they have half of their say."""
_MOST_USERS_LINKS = 10
"""Of a word. Each that names no sense takes a walk to find one."""
_USUAL = 4
"""How many times as much the senses of a word's usual part of speech count."""
_SAY = 0.6
"""The most that the links decide. The rest is WordNet's counts."""


class Links(NamedTuple):
    """The usage links of one word."""

    others: np.ndarray
    """Token rows."""
    weights: np.ndarray
    senses: np.ndarray
    """The word's own synset that each link serves, or -1."""
    is_users: np.ndarray


@index("everyday-senses", 1)
def _columns(snapshot: Snapshot) -> Columns:
    graph = snapshot.graph
    links, senses = graph.table(USED_WITH), graph.table(SENSE)
    owners = np.r_[links["start"], links["end"]]
    both_ways = Links(
        np.r_[links["end"], links["start"]].astype(np.int32),
        np.tile(np.minimum(links["weight"], 1), 2).astype(np.float32),
        served_senses(graph),
        np.tile(rows_of(links["source"], [SHIPPED]) < 0, 2),
    )
    order, tags = np.argsort(owners, kind="stable"), usual_tags()
    usual = ((form, CONTENT_TAGS.get(tags.get(form, "")[:2])) for form in snapshot.view(frequencies))
    return {
        "first": np.searchsorted(owners[order], np.arange(graph.count("Token") + 1)).astype(np.int32),
        "usual": [{form: pos for form, pos in usual if pos}],
        "is_added": np.array([not key for key in senses["key"]], bool),
        **{name: column[order] for name, column in both_ways._asdict().items()},
    }


class EverydaySenses:
    """Get it with `snapshot.view(EverydaySenses)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._words, self._columns = snapshot.view(Vocabulary), snapshot.view(_columns)
        self._usual: dict[str, str] = self._columns["usual"][0]
        self._snapshot, self._lexicon = snapshot, snapshot.view(Lexicon)
        self._tokens, self._parts = snapshot.graph.nodes["Token"]["name"], snapshot.graph.nodes["Synset"]["pos"]

    def shares(self, word: Reading) -> dict[int, float]:
        """Each synset's share of the word's uses. Links that serve no sense keep a part, as "iphone" does of "apple".

        A sense that the user added or pinned keeps its whole weight.
        """
        priors = dict(zip(word.synsets, word.weights, strict=True))
        if len(priors) < 2:
            return priors
        chosen = self.users_senses(word)
        free = sum(prior for synset, prior in priors.items() if synset not in chosen)
        counts: dict[int, float] = defaultdict(float)
        for token, share in self.tokens(word).items():
            for synset, count in self._votes(self.links(token), word.synsets):
                if synset < 0 or (synset in priors and synset not in chosen):
                    counts[synset] += share * count
        total = sum(counts.values()) + _WEAK
        said = _SAY * (1 - _WEAK / total)
        shares = {
            synset: (1 - said) * prior + _SAY * free * counts[synset] / total
            for synset, prior in priors.items()
            if synset not in chosen
        }
        return priors | self._by_usual_part_of_speech(word, shares)

    def _by_usual_part_of_speech(self, word: Reading, shares: dict[int, float]) -> dict[int, float]:
        """Links cannot tell a mop from mopping, so the part of speech that a tagger expects gains on the others."""
        usual = self._usual.get(fold(word.text))
        moved = {each: share * (_USUAL if self._parts[each] == usual else 1) for each, share in shares.items()}
        return {each: share * sum(shares.values()) / sum(moved.values()) for each, share in moved.items()}

    def _votes(self, links: Links, synsets: tuple[int, ...]) -> Iterator[tuple[int, float]]:
        """The sense that each link serves, and how much it counts. A user's link counts for its whole weight."""
        shipped = ~links.is_users
        yield from zip(links.senses[shipped].tolist(), (links.weights[shipped] ** _POWER).tolist(), strict=True)
        for at in sorted(np.flatnonzero(links.is_users), key=lambda at: -links.weights[at])[:_MOST_USERS_LINKS]:
            synset = int(links.senses[at])
            if synset < 0 and (other := self._lexicon.find(self._tokens[int(links.others[at])])):
                closeness = self._snapshot.view(Lift).dense(other)[list(synsets)]
                synset = synsets[closeness.argmax()] if closeness.any() else -1
            yield synset, float(links.weights[at])

    def users_senses(self, word: Reading) -> set[int]:
        """The synsets that the user named, pinned the word to, or gave it. A sense of a wordnet has a key."""
        words, is_added = self._words, self._columns["is_added"]
        places = (at for row in self._lexicon.words(word) for at in range(*words.first_sense[row : row + 2]))
        added = (words.synset[at] for at in places if is_added[words.edge[at]])
        return {*added, *(row for label, row, _ in word.starts if label == "Synset")}

    def tokens(self, word: Reading) -> dict[int, float]:
        """The Tokens of the word as written and of its base forms, with their shares of it."""
        shares: dict[int, float] = defaultdict(float)
        for label, row, share in word.starts:
            if (token := self._words.token_of(label, row)) >= 0:
                shares[token] += share
        return shares

    def linked(self, word: Reading) -> dict[int, float]:
        """The Tokens that the word is used with, each with its strongest weight. Loose links are left out."""
        weights: dict[int, float] = defaultdict(float)
        for links in map(self.links, self.tokens(word)):
            for other, weight in zip(links.others.tolist(), links.weights.tolist(), strict=True):
                if weight >= LOOSE:
                    weights[other] = max(weights[other], weight)
        return dict(weights)

    def rank(self, first: Reading, second: Reading, link: float) -> int:
        """How many of a word's links are stronger than the one between the two, for the word that has more such."""
        return max(sum(weight > link for weight in self.linked(word).values()) for word in (first, second))

    def links(self, token: int) -> Links:
        at = slice(*self._columns["first"][token : token + 2].tolist())
        return Links(*(self._columns[name][at] for name in Links._fields))
