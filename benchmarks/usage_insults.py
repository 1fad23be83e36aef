"""Keeps slurs out of the usage links, and insults away from groups of people. For make_usage_links.py.

WordNet's taxonomy and the teachers' vectors extend the package's word lists.
"""

from collections.abc import Sequence

import numpy as np

from lexwalk.relatedness.lexicon.insults import GROUPS, INSULTS
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.snapshot.matrices import edge_matrix
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import relation

_INSULTING_KINDS = "bad_person.n.01 wrongdoer.n.01 unwelcome_person.n.01 simpleton.n.01 prostitute.n.01".split()
_KINDS_OF_GROUP = (
    "inhabitant.n.01 national.n.01 native.n.01 religionist.n.01 religious_person.n.01 person_of_color.n.01 "
    "amerindian.n.01 african.n.01 jew.n.01 slav.n.01 homosexual.n.01 ethnic_group.n.01 race.n.03 religion.n.01"
).split()
_NEAR = 0.5
"""A word with this cosine to a listed word is of its kind."""


def insulting_links(
    snapshot: Snapshot, names: Sequence[str], vectors: np.ndarray, start: np.ndarray, end: np.ndarray
) -> np.ndarray:
    """Whether each link has an offensive word, or joins a word for a group of people to one that demeans."""
    offends = np.isin(names, list(snapshot.view(Offensive).lemmas))
    lexicon = snapshot.view(Lexicon)
    is_group = _of_kind(lexicon, names, vectors, GROUPS, _KINDS_OF_GROUP)
    is_insult = _of_kind(lexicon, names, vectors, INSULTS, _INSULTING_KINDS) & ~np.isin(names, GROUPS)
    is_group &= ~np.isin(names, INSULTS)
    return offends[start] | offends[end] | (is_group[start] & is_insult[end]) | (is_insult[start] & is_group[end])


def _of_kind(
    lexicon: Lexicon, names: Sequence[str], vectors: np.ndarray, listed: list[str], kinds: list[str]
) -> np.ndarray:
    """Whether each word is near a listed one, or is mostly used for one of these kinds or its adjective."""
    graph = lexicon.graph
    under = np.isin(np.arange(graph.count("Synset")), [lexicon.read(kind).synsets[0] for kind in kinds])
    upward = edge_matrix(graph, relation("HYPERNYM")) + edge_matrix(graph, relation("PERTAINYM"))
    while ((grown := under | (upward @ under > 0)) != under).any():
        under = grown
    shares = [under[list(word.synsets)] @ word.weights if (word := lexicon.find(name)) else 0 for name in names]
    return (np.array(shares) >= 0.3) | ((vectors @ vectors[np.isin(names, listed)].T).max(1) > _NEAR)
