"""The synsets that can stand in for each other in a sentence, and those that say the opposite."""

from typing import Any

import numpy as np

from lexwalk.relatedness.lexicon.marks import synonym_groups
from lexwalk.relatedness.sentences.model import Model
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.schema import relation

ANTONYM, INHERITED_ANTONYM, FIRST_HYPERNYM = 3, 4, 5
"""Types of link: places in `strengths`."""

_STEPS_UP = 7
_LARGEST_FAMILY = 40


@index("sense-links", 3)
def sense_links(snapshot: Snapshot) -> Columns:
    """Each synset's links, with their places in `strengths`, and its field. A link is stored at one end only."""
    from scipy import sparse

    from lexwalk.relatedness.snapshot.matrices import both_ways, edge_matrix

    graph = snapshot.graph
    synsets, size = graph.nodes["Synset"], graph.count("Synset")

    def joined(*types: str) -> Any:
        return sum((both_ways(graph, relation(type)) for type in types), sparse.csr_array((size, size)))

    itself, antonyms = sparse.eye_array(size, format="csr"), joined("ANTONYM")
    up = edge_matrix(graph, relation("HYPERNYM")) + edge_matrix(graph, relation("INSTANCE_HYPERNYM"))
    # "soar" is a kind of "rise" and "miserable" is like "unhappy", so they share their opposites.
    verbs, adjectives = (sparse.diags_array(np.isin(list(synsets["pos"]), list(parts)) * 1.0) for parts in ("v", "ar"))
    parents = (verbs @ up + joined("SIMILAR_TO") + adjectives @ joined("ALSO_SEE", "PERTAINYM")) > 0
    family = itself + parents @ sparse.diags_array((parents.sum(axis=0) <= _LARGEST_FAMILY).astype(float))
    groups = snapshot.view(synonym_groups)
    places = np.array([synset for _, synset in groups], int), np.unique(list(groups.values()), return_inverse=True)[1]
    members = sparse.csr_array((np.ones(len(groups)), places), (size, len(groups)))
    mutual = [
        itself + members @ members.T,
        joined("DERIVATION", "PERTAINYM", "PARTICIPLE"),
        joined("SIMILAR_TO", "ALSO_SEE", "VERB_GROUP", "ENTAILS"),
        antonyms,
        family @ antonyms @ family.T,
    ]
    links = [*map(sparse.triu, mutual), up]
    for _ in range(_STEPS_UP - 1):
        links.append(links[-1] @ up)
    table = sparse.hstack(links, format="csr")
    table.eliminate_zeros()
    return {
        "starts": table.indptr.astype(np.int32),
        "ends": (table.indices % size).astype(np.int32),
        "types": (table.indices // size).astype(np.uint8),
        "fields": np.unique(list(synsets["lexname"]), return_inverse=True)[1].astype(np.int32),
    }


def strengths(model: Model) -> np.ndarray:
    """The similarity that each type of link gives. A negative one is an opposition."""
    above = [model.hypernym * model.hypernym_step**step for step in range(_STEPS_UP)]
    return np.array([model.synonym, model.same_root, model.near_synonym, -1, -0.6, *above], np.float32)
