"""How a reading is written in plain text, whichever way it was named."""

import re
from collections import defaultdict

from lexwalk.graph import Graph
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.text.forms import fold
from lexwalk.text.languages import split_language

_NOTATION = re.compile(r"(.+?)(?:#[nvars](?:#[0-9]+)?|\.[nvars]\.[0-9]+|%[1-5]:[0-9]{2}:.*)|[0-9]{8}-[nvars]")


def is_notation(text: str) -> bool:
    """Whether the text names a node of the graph.

    >>> is_notation("dog#n#1"), is_notation("dog.n.01"), is_notation("c#")
    (True, True, False)
    """
    return bool(_NOTATION.fullmatch(fold(text)) or split_language(text))


def spellings_of(graph: Graph, reading: Reading) -> dict[str, float]:
    """The word in lower case and without notation, with share 1. A mixture gives each of its words and their shares."""
    form = fold(reading.text)
    match = _NOTATION.fullmatch(form)
    if not reading.starts or (reading.is_spelling and " + " not in reading.text and (not match or match[1])):
        return {(match[1] if match else form).replace("_", " "): 1.0}
    shares: dict[str, float] = defaultdict(float)
    for label, row, share in reading.starts:
        nodes = graph.nodes[label]
        if label == "Synset":
            name = (nodes["lemmas"][row] or [nodes["name"][row]])[0]
        else:
            name = nodes["lemma" if label == "TokenPOS" else "name"][row]
        shares[fold(name).replace("_", " ")] += share
    # In a list of words, those that the graph lacks have no start, and only the text holds them.
    if (rest := 1 - sum(shares.values())) > 1e-6:
        shares[form.replace("_", " ")] = rest
    return dict(shares)
