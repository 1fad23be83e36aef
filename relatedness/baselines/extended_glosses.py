"""The extended gloss of each synset: its own texts and its neighbours' definitions, as word ids."""

from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.schema import relation
from lexwalk.text.forms import Morphology, fold
from lexwalk.text.tokeniser import words
from lexwalk.text.word_lists import STOP_WORDS

BREAK = -1
"""Ends each text. Content words are numbered from 0 up, and function words from -2 down."""

FUNCTION_WORDS = STOP_WORDS | frozenset(
    "about after against all also any because before between both but could down during e each either especially "
    "etc from g her here him his how if into itself more most much must my nor off often only oneself onto other our "
    "out over she should some somebody someone something such than that their them then there these they this those "
    "through too under up upon used usually very we what when where which while whom whose with within without would "
    "you your".split()
)

_UP, _PARTS = ("HYPERNYM", "INSTANCE_HYPERNYM"), ("PART_MERONYM", "MEMBER_MERONYM", "SUBSTANCE_MERONYM")
_NEIGHBOURS = [
    # The relations followed forward, and those followed backward.
    (_UP, ()),
    ((), _UP),
    (_PARTS, ()),
    ((), _PARTS),
    (("ATTRIBUTE",), ("ATTRIBUTE",)),
    (("SIMILAR_TO",), ("SIMILAR_TO",)),
    (("ALSO_SEE",), ("ALSO_SEE",)),
    (("PERTAINYM", "PARTICIPLE"), ()),
]


class Glosses(NamedTuple):
    """The extended gloss of synset s is the texts `texts[first_text[s] : first_text[s + 1]]`.

    `sources` numbers the origin of each: the synset itself, or a kind of neighbour. Text t is the word ids
    `tokens[first_token[t] : first_token[t + 1]]`.
    Of n synsets, text s is the definition of s, n + s its examples and 2n + s its lemmas.
    """

    first_text: np.ndarray
    texts: np.ndarray
    sources: np.ndarray
    first_token: np.ndarray
    tokens: np.ndarray

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Glosses":
        return cls(**snapshot.view(_extended_glosses))


@kernel
def extended_gloss(glosses: Glosses, synset: int) -> tuple[np.ndarray, np.ndarray]:
    """The word ids of a synset's extended gloss, and the source of each."""
    own, size = range(glosses.first_text[synset], glosses.first_text[synset + 1]), 0
    for at in own:
        size += glosses.first_token[glosses.texts[at] + 1] - glosses.first_token[glosses.texts[at]]
    tokens, sources, size = np.empty(size, np.int32), np.empty(size, np.int8), 0
    for at in own:
        for place in range(glosses.first_token[glosses.texts[at]], glosses.first_token[glosses.texts[at] + 1]):
            tokens[size], sources[size] = glosses.tokens[place], glosses.sources[at]
            size += 1
    return tokens, sources


@index("extended-glosses", 1)
def _extended_glosses(snapshot: Snapshot) -> Columns:
    from scipy import sparse

    from lexwalk.relatedness.snapshot.matrices import edge_matrix

    graph = snapshot.graph
    synsets, size = graph.nodes["Synset"], graph.count("Synset")
    numbers = _WordIds(snapshot.view(Vocabulary).morphology)
    passages = chain(([text] for text in synsets["definition"]), synsets["examples"], synsets["lemmas"])
    tokens = [[numbers[word] for text in passage for word in (*words(text), "")] for passage in passages]
    links: list[Any] = [(np.arange(size), np.arange(size) + own * size) for own in range(3)]
    for forward, backward in _NEIGHBOURS:
        edges: list[Any] = [edge_matrix(graph, relation(type)) for type in forward]
        edges += [edge_matrix(graph, relation(type)).T for type in backward]
        links.append(sum(edges, sparse.csr_array((size, size))).nonzero())
    owners, texts = np.concatenate(links, axis=1)
    sources = np.repeat(np.arange(len(links), dtype=np.int8), [len(link[0]) for link in links])
    order = np.lexsort((texts, sources, owners))
    return Glosses(
        np.searchsorted(owners[order], np.arange(size + 1)).astype(np.int32),
        texts[order].astype(np.int32),
        sources[order],
        np.cumsum([0, *map(len, tokens)]).astype(np.int32),
        np.fromiter(chain.from_iterable(tokens), np.int32),
    )._asdict()


class _WordIds(dict[str, int]):
    """Gives each new lemma the next id, which its inflected forms share. The empty string gets BREAK."""

    def __init__(self, morphology: Morphology) -> None:
        super().__init__({word: BREAK - place for place, word in enumerate(["", *sorted(FUNCTION_WORDS)])})
        self._morphology = morphology
        self._bases: dict[str, int] = {}

    def __missing__(self, word: str) -> int:
        form, morphology = fold(word), self._morphology
        if form not in FUNCTION_WORDS:
            base = morphology.bases(form, "n") or morphology.lemmas(form, "n") or morphology.bases(form, "v") or [form]
            self[word] = self._bases.setdefault(base[0], len(self._bases))
        return self.setdefault(word, self.get(form, BREAK))
