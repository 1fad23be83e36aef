"""The marks that lexwalk puts on a wordnet's senses: which are offensive, and which can stand for each other.

They come from two model-labelled tables, keyed by sense key, which lasts from one version of WordNet to the next.
The kinds in offensive.tsv are "slur", "obscenity", "insult" and HOMONYM. The kind "none" clears a harmless word, such
as "pee", that a usage domain covers. In synonym_groups.tsv, a group of one sense parts a word from its synset.
"""

from collections import defaultdict
from importlib.resources import files

import numpy as np

from lexwalk.graph import Graph
from lexwalk.schema import SENSE, relation

IMPORTED = "imported"
"""The `lexname` of a concept from a vocabulary. Walks step from it into WordNet, and never back."""
OFFENSIVE_AS = "offensive_as"
"""Of a SENSE edge. Any text marks the sense, and says why."""
SYNONYM_GROUP = "synonym_group"
"""Of a SENSE edge. Senses of one group are synonyms. Senses of different groups are not, even in one synset."""
MARKS = (OFFENSIVE_AS, SYNONYM_GROUP)
HOMONYM = "homonym"
"""A harmless sense of a word that offends out of context, such as "bitch" for a dog."""
FIRST_FORMAT = 3
"""Graphs of earlier formats hold no marks."""

_DOMAINS = {"disparagement": "slur", "ethnic_slur": "slur", "obscenity": "obscenity"}


def default_marks(graph: Graph) -> dict[int, dict[str, str]]:
    """The properties of each marked sense, by its row in the SENSE table."""
    marks: dict[int, dict[str, str]] = defaultdict(dict)
    for row, kind in (_in_usage_domains(graph) | _listed(graph, "offensive.tsv")).items():
        if kind != "none":
            marks[row][OFFENSIVE_AS] = kind
    for row, group in _listed(graph, "synonym_groups.tsv").items():
        marks[row][SYNONYM_GROUP] = group
    return marks


def with_marks(graph: Graph) -> Graph:
    """The graph with the default marks added to those that it has."""
    if not (marks := default_marks(graph)):
        return graph
    senses = graph.table(SENSE)
    columns = {name: list(senses[name]) for name in MARKS}
    for row, properties in marks.items():
        for name, value in properties.items():
            columns[name][row] = columns[name][row] or value
    return Graph(graph.nodes, {**graph.edges, SENSE: {**senses, **columns}})


def _listed(graph: Graph, file: str) -> dict[int, str]:
    """A shipped table's values, by row in the SENSE table."""
    lines = files("lexwalk").joinpath(file).read_text("utf-8").splitlines()[1:]
    table = dict(line.split("\t") for line in lines)
    return {row: table[key] for row, key in enumerate(graph.table(SENSE)["key"]) if key in table}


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
