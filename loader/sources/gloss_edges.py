"""Gloss edges: from each synset to the words of its definition and examples."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import partial

from lexwalk.graph import GraphBuilder
from lexwalk.other_process import in_other_process
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, SENSE, EdgeKind
from lexwalk.text.analyser import Analyser
from lexwalk.text.collocations import phrase_table
from lexwalk.text.forms import Morphology
from lexwalk.text.tagger import usual_tags
from lexwalk.text.word_lists import STOP_WORDS

_WORTH_A_PROCESS = 30_000
"""So many glosses take several seconds."""


def link_glosses(builder: GraphBuilder, weight: Callable[[str], float] | None = None) -> None:
    """Add the gloss edges of every synset, once all the words, their senses and their irregular forms are in.

    For a builder that lacks the SENSE edges, `weight` gives the sum of a word's sense weights.
    """
    words, irregular = builder.nodes["TokenPOS"], defaultdict(list)
    weights = dict.fromkeys(words, 0.0)
    for word in words.values():
        for form in word.get("forms", ()):
            irregular[f"{form}#{word['pos']}"].append(word["lemma"])
    for (name, _), sense in builder.edges.get(SENSE, {}).items():
        weights[name] += sense["weight"]
    glosses = {}
    for name, synset in builder.nodes["Synset"].items():
        # A definition is no sentence. These words tell the tagger that it starts with a verb, or else needs none.
        glosses[DEFINED_WITH, name] = [("to " if synset["pos"] == "v" else "it is: ") + synset["definition"]]
        if synset["examples"]:
            glosses[ILLUSTRATED_WITH, name] = synset["examples"]
    read = partial(_mentions, weights, irregular, weight)

    def link(keys: list[tuple[EdgeKind, str]], mentions: list[list[str]]) -> None:
        for (kind, name), used in zip(keys, mentions, strict=True):
            for word in used:
                builder.edge(kind, name, word, count=0)["count"] += 1

    keys, texts = list(glosses), list(glosses.values())
    if weight or len(keys) < _WORTH_A_PROCESS:
        return link(keys, read(texts))
    half = len(keys) // 2
    with in_other_process(read, texts[half:]) as second_half:
        link(keys[:half], read(texts[:half]))
        link(keys[half:], second_half())


def _mentions(
    weights: Mapping[str, float],
    irregular: Mapping[str, Sequence[str]],
    weight: Callable[[str], float] | None,
    glosses: list[list[str]],
) -> list[list[str]]:
    """For each gloss, the TokenPOS names of its content words and compound nouns. `weights` has every such name."""
    weight = weight or defaultdict(float, weights).__getitem__
    analyser = Analyser(Morphology(weights, irregular), weight, usual_tags(), phrase_table(weights))
    return [[name for text in texts for name in _content_words(analyser, text)] for texts in glosses]


def _content_words(analyser: Analyser, text: str) -> list[str]:
    sentence = analyser.analyse(text)
    # Other phrases are mostly words that only happen to meet in a definition, as in "held in reserve".
    nouns = [phrase for phrase in sentence.phrases if phrase.pos == "n"]
    terms = sentence._replace(phrases=nouns).terms() if nouns else sentence.tokens
    return [term.reading for term in terms if term.reading and term.form not in STOP_WORDS]
