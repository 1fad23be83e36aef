"""Relations between synsets. A wordnet lists many from both sides, and the graph stores one edge."""

from lexwalk.graph import GraphBuilder
from lexwalk.schema import RELATIONS, relation


def relate(builder: GraphBuilder, type: str, start: str, end: str, words: tuple[str, str] | None = None) -> None:
    """Add the edge between two synsets, of which `start` is in the builder, and the pair of words that it joins."""
    if type == "ATTRIBUTE":
        backward = builder.nodes["Synset"][start]["pos"] != "n"
    else:
        backward = type in RELATIONS and RELATIONS[type].symmetric and start > end
    if backward:
        start, end, words = end, start, words and (words[1], words[0])
    edge = builder.edge(relation(type), start, end, start_words=[], end_words=[])
    if words and words not in zip(edge["start_words"], edge["end_words"], strict=True):
        edge["start_words"].append(words[0])
        edge["end_words"].append(words[1])
