"""Gloss edges: from each synset to the words of its definition and examples."""

from collections import Counter, defaultdict

from lexwalk.graph import GraphBuilder
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH
from lexwalk.text.forms import Morphology
from lexwalk.text.tagging import mentions


def link_glosses(builder: GraphBuilder) -> None:
    """Add the gloss edges of every synset, once all the words and their irregular forms are in."""
    irregular = defaultdict(list)
    for word in builder.nodes["TokenPOS"].values():
        for form in word.get("forms", ()):
            irregular[f"{form}#{word['pos']}"].append(word["lemma"])
    morphology = Morphology(builder.nodes["TokenPOS"], irregular)
    for name, synset in builder.nodes["Synset"].items():
        for kind, texts in ((DEFINED_WITH, [synset["definition"]]), (ILLUSTRATED_WITH, synset["examples"])):
            for used, count in Counter(each for text in texts for each in mentions(text, morphology)).items():
                builder.edge(kind, name, used, count=count)
