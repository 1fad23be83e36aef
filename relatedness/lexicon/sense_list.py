"""The senses that a word is read as."""

from dataclasses import dataclass

from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.schema import SENSE
from lexwalk.text.forms import fold


@dataclass(frozen=True)
class Sense:
    name: str
    """Such as `dog#n#1`."""
    lemma: str
    """Such as `dog#n`."""
    synset: str
    id: str
    key: str
    share: float
    """How much of the word goes to this sense."""
    count: int
    synonyms: list[str]
    definition: str
    examples: list[str]


def describe(lexicon: Lexicon, reading: Reading) -> list[Sense]:
    """In the reading's order: the word as written by rank, then its base forms."""
    words, own = lexicon.vocabulary, lexicon.words(reading)
    synsets, edges = lexicon.graph.nodes["Synset"], lexicon.graph.table(SENSE)
    named = fold(reading.text).partition("#")[0].partition("%")[0]
    senses = []
    for synset, share in zip(reading.synsets, reading.weights, strict=True):
        row = {key: column[synset] for key, column in synsets.items()}
        lemmas = (words.rows.get(f"{fold(lemma)}#{row['pos']}") for lemma in [named, *row["lemmas"]])
        name, lemma, key, count = row["name"], "", "", 0
        for word in (*own, *(word for word in lemmas if word is not None)):
            if synset in (ranked := words.synset[words.senses(word)].tolist()):
                edge = words.edge[words.senses(word)][rank := ranked.index(synset)]
                lemma, key, count = words.names[word], edges["key"][edge], int(edges["count"][edge])
                name = f"{lemma}#{rank + 1}"
                break
        senses.append(
            Sense(
                name,
                lemma,
                row["name"],
                row["id"],
                key,
                share,
                count,
                row["lemmas"],
                row["definition"],
                row["examples"],
            )
        )
    return senses
