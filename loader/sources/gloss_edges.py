"""Gloss edges: from each synset to the words of its definition and examples."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from lexwalk.graph import GraphBuilder
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, SENSE
from lexwalk.text.analyser import Analyser
from lexwalk.text.collocations import phrase_table
from lexwalk.text.forms import Morphology
from lexwalk.text.tagger import usual_tags
from lexwalk.text.word_lists import STOP_WORDS


def link_glosses(builder: GraphBuilder, weight: Callable[[str], float] | None = None) -> None:
    """Add the gloss edges of every synset, once all the words, their senses and their irregular forms are in.

    For a builder that lacks the SENSE edges, `weight` gives the sum of a word's sense weights.
    """
    words, irregular, weights = builder.nodes["TokenPOS"], defaultdict(list), defaultdict[str, float](float)
    for word in words.values():
        for form in word.get("forms", ()):
            irregular[f"{form}#{word['pos']}"].append(word["lemma"])
    for (name, _), sense in builder.edges.get(SENSE, {}).items():
        weights[name] += sense["weight"]
    analyser = Analyser(Morphology(words, irregular), weight or weights.__getitem__, usual_tags(), phrase_table(words))
    for name, synset in builder.nodes["Synset"].items():
        # A definition is no sentence. These words tell the tagger that it starts with a verb, or else needs none.
        definition = ("to " if synset["pos"] == "v" else "it is: ") + synset["definition"]
        for kind, texts in ((DEFINED_WITH, [definition]), (ILLUSTRATED_WITH, synset["examples"])):
            for used, count in Counter(each for text in texts for each in _mentions(analyser, text)).items():
                builder.edge(kind, name, used, count=count)


def _mentions(analyser: Analyser, text: str) -> Iterator[str]:
    """The TokenPOS names of a text's content words and compound nouns."""
    sentence = analyser.analyse(text)
    # Other phrases are mostly words that only happen to meet in a definition, as in "held in reserve".
    nouns = sentence._replace(phrases=[phrase for phrase in sentence.phrases if phrase.pos == "n"])
    return (term.reading for term in nouns.terms() if term.reading and term.form not in STOP_WORDS)
