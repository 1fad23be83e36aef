"""Gloss edges: from each synset to the words of its definition and examples."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from lexwalk.graph import GraphBuilder, Table
from lexwalk.other_process import in_other_process
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, SENSE, EdgeKind
from lexwalk.text.analyser import Analyser
from lexwalk.text.collocations import phrase_table
from lexwalk.text.forms import Morphology
from lexwalk.text.tagger import usual_tags
from lexwalk.text.word_lists import STOP_WORDS

_WORTH_A_PROCESS = 30_000
"""So many texts take some seconds."""


def gloss_edges(builder: GraphBuilder, weight: Callable[[str], float] | None = None) -> dict[EdgeKind, Table]:
    """The tables for `builder.build`, once all the words, their senses and their irregular forms are in.

    For a builder that lacks the SENSE edges, `weight` gives the sum of a word's sense weights.
    """
    words, irregular = builder.nodes["TokenPOS"], defaultdict(list)
    weights = dict.fromkeys(words, 0.0)
    for word in words.values():
        for form in word.get("forms", ()):
            irregular[f"{form}#{word['pos']}"].append(word["lemma"])
    for (name, _), sense in builder.edges.get(SENSE, {}).items():
        weights[name] += sense["weight"]
    synsets = builder.nodes["Synset"].values()
    # A definition is no sentence. These words tell the tagger that it starts with a verb, or else needs none.
    texts = [("to " if synset["pos"] == "v" else "it is: ") + synset["definition"] for synset in synsets]
    texts += [example for synset in synsets for example in synset["examples"]]
    rows = np.arange(len(synsets))
    owners = np.r_[rows, rows.repeat(np.array([len(synset["examples"]) for synset in synsets], int))]

    read = partial(_mentions, weights, irregular, weight)
    if weight or len(texts) < _WORTH_A_PROCESS:
        places, used = read(texts)
    else:
        with in_other_process(read, texts[1::2]) as read_odd:
            even, odd = read(texts[::2]), read_odd()
        places, used = np.r_[2 * even[0], 2 * odd[0] + 1], np.r_[even[1], odd[1]]

    tables: dict[EdgeKind, Table] = {}
    for kind, chosen in ((DEFINED_WITH, places < len(synsets)), (ILLUSTRATED_WITH, places >= len(synsets))):
        pairs, counts = np.unique(owners[places[chosen]] * len(words) + used[chosen], return_counts=True)
        tables[kind] = {"start": pairs // len(words), "end": pairs % len(words), "count": counts}
    return tables


def _mentions(
    weights: Mapping[str, float],
    irregular: Mapping[str, Sequence[str]],
    weight: Callable[[str], float] | None,
    texts: list[str],
) -> tuple[np.ndarray, np.ndarray]:
    """For each mention of a TokenPOS, the place of its text, and that of its name in `weights`."""
    weight, rows = weight or defaultdict(float, weights).__getitem__, {name: row for row, name in enumerate(weights)}
    analyser = Analyser(Morphology(weights, irregular), weight, usual_tags(), phrase_table(weights))
    used = [_content_words(analyser, text) for text in texts]
    places = np.arange(len(used)).repeat(np.array(list(map(len, used)), int))
    return places, np.array([rows[name] for names in used for name in names], int)


def _content_words(analyser: Analyser, text: str) -> list[str]:
    """The TokenPOS names of a text's content words and compound nouns."""
    sentence = analyser.analyse(text)
    # Other phrases are mostly words that only happen to meet in a definition, as in "held in reserve".
    nouns = [phrase for phrase in sentence.phrases if phrase.pos == "n"]
    terms = sentence._replace(phrases=nouns).terms() if nouns else sentence.tokens
    return [term.reading for term in terms if term.reading and term.form not in STOP_WORDS]
