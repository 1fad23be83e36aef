"""The shipped usage links, as a Graph that joins a wordnet's."""

import numpy as np

from lexwalk.graph import Graph
from lexwalk.loader.sources.usage_table import UsageTable
from lexwalk.schema import SENSE, SHIPPED, USED_WITH


def usage_links(graph: Graph) -> Graph:
    """The shipped links that the graph lacks, with their Tokens.

    They were made for WordNet 3.0. A sense or a word of it that the graph lacks, perhaps because a user deleted it,
    gets no link. A wordnet that lacks most of its senses, such as one of a single field, gets none at all.
    """
    table, senses, synsets = UsageTable.load(), graph.table(SENSE), list(graph.nodes["Synset"]["name"])
    synset_of = dict(zip(senses["key"], map(synsets.__getitem__, senses["end"].tolist()), strict=True))
    sense_of = np.array([synset_of.get(end, "") for end in table.ends], object)
    is_sense = np.array(["%" in end for end in table.ends])
    if (sense_of[is_sense] != "").mean() < 0.5:
        return Graph.of({}, {})
    words, word_of = np.unique([end.partition("%")[0] for end in table.ends], return_inverse=True)
    row_of = {name: row for row, name in enumerate(graph.nodes["Token"]["name"])}
    tokens = np.array([row_of.get(word, -1) for word in words.tolist()])[word_of]
    is_lost = np.where(is_sense, sense_of == "", (tokens < 0) & np.isin(word_of, word_of[is_sense]))
    kept = ~is_lost[table.start] & ~is_lost[table.end] & ~_is_shipped(graph, tokens[table.start], tokens[table.end])
    start, end = table.start[kept], table.end[kept]
    used, places = np.unique(word_of[np.r_[start, end]], return_inverse=True)
    links = {
        "start": places[: len(start)],
        "end": places[len(start) :],
        "weight": table.weight[kept],
        "source": [SHIPPED] * len(start),
        "start_sense": sense_of[start],
        "end_sense": sense_of[end],
    }
    return Graph.of({"Token": {"name": words[used].tolist()}}, {USED_WITH: links})


def _is_shipped(graph: Graph, start: np.ndarray, end: np.ndarray) -> np.ndarray:
    """Whether each pair of Token rows has its shipped link already, as after an interrupted migration."""
    links, size = graph.table(USED_WITH), graph.count("Token") + 1
    pairs = links["start"].astype(np.int64) * size + links["end"]
    return np.isin(start * size + end, pairs[[source == SHIPPED for source in links["source"]]])
