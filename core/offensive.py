"""Marks the offensive senses of a wordnet, from its usage domains and from the model-labelled offensive.tsv.

The table is keyed by sense key, which lasts from one version of WordNet to the next. Its kinds are "slur",
"obscenity", "insult" and HOMONYM. The kind "none" clears a harmless word, such as "pee", that a usage domain covers.
"""

from importlib.resources import files

import numpy as np

from lexwalk.graph import Graph
from lexwalk.schema import SENSE, relation

PROPERTY = "offensive_as"
"""Of a SENSE edge. Any text marks the sense, and says why."""
HOMONYM = "homonym"
"""A harmless sense of a word that offends out of context, such as "bitch" for a dog."""
FIRST_FORMAT = 3
"""Graphs of earlier formats hold no marks."""

_DOMAINS = {"disparagement": "slur", "ethnic_slur": "slur", "obscenity": "obscenity"}


def default_marks(graph: Graph) -> dict[int, str]:
    """The kind of each offensive sense, by its row in the SENSE table."""
    lines = files("lexwalk").joinpath("offensive.tsv").read_text("utf-8").splitlines()[1:]
    table = dict(line.split("\t") for line in lines)
    listed = {row: table[key] for row, key in enumerate(graph.table(SENSE)["key"]) if key in table}
    return {row: kind for row, kind in (_in_usage_domains(graph) | listed).items() if kind != "none"}


def with_marks(graph: Graph) -> Graph:
    """The graph with the default marks added to those that it has."""
    senses = graph.table(SENSE)
    kinds = list(senses[PROPERTY])
    if not (marks := default_marks(graph)):
        return graph
    for row, kind in marks.items():
        kinds[row] = kinds[row] or kind
    return Graph(graph.nodes, {**graph.edges, SENSE: {**senses, PROPERTY: kinds}})


def _in_usage_domains(graph: Graph) -> dict[int, str]:
    """A domain covers a whole synset, unless its edge names some of the synset's words."""
    domains, senses = graph.table(relation("USAGE_DOMAIN")), graph.table(SENSE)
    marks = {}
    for synset, domain, words in zip(domains["start"], domains["end"], domains["start_words"], strict=True):
        for name in sorted(_DOMAINS.keys() & graph.nodes["Synset"]["lemmas"][domain]):
            for row in np.flatnonzero(senses["end"] == synset).tolist():
                if not words or graph.nodes["TokenPOS"]["lemma"][senses["start"][row]] in words:
                    marks[row] = _DOMAINS[name]
    return marks
