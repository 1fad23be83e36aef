"""Make the shipped table of usage links, loader/sources/usage_links.npz.

python benchmarks/make_usage_links.py MODEL    MODEL is the folder of spaCy's en_core_web_lg 3.8.0

It needs the `peers` group and a home with WordNet 3.0, and reads no rating file. It takes about 20 minutes.
"""

import sys
from pathlib import Path

import numpy as np
from fitted_files import ROOT
from rapidfuzz.distance import LCSseq
from usage_associations import associations
from usage_insults import insulting_links
from usage_senses import served_senses
from usage_teachers import MINILM, MPNET, WordVectors, embedded, whitened
from usage_vocabulary import Words, choose_words

from lexwalk import Lexwalk
from lexwalk.loader.sources.usage_table import UsageTable
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.walks.usage_steps import LOOSE

TABLE = ROOT / "loader" / "sources" / "usage_links.npz"

_SHARES = (0.5, 0.2, 0.3)
"""Of a link's weight: the cosines under spaCy's vectors, MiniLM and MPNet."""
_COMMON = 3.2
"""On the Zipf scale. A word links to common words, and to those that are commoner than itself."""
_LINKS_OF_COMMON, _LINKS_OF_RARE, _CANDIDATES = 20, 7, 80
_REDUNDANCY = 0.4
_LEAST_IF_SPELT_ALIKE, _LEAST = 0.25, 0.08
"""Cosines under spaCy's vectors. The other teachers read words in pieces, and so join "app" to "appalling"."""


def teachers(words: Words, spacy: WordVectors, cache: Path) -> list[np.ndarray]:
    tables = spacy.of(words.names), embedded(MINILM, words.names, cache), embedded(MPNET, words.names, cache)
    return [whitened(table, table[(words.zipf > 3) & ~words.is_new]) for table in tables]


def links(words: Words, vectors: np.ndarray, by_use: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The two ends and the cosine of each link. A pair comes once, with its rarer word first."""
    common, chosen = int((words.zipf >= _COMMON).sum()), {}
    for first in range(0, len(vectors), 500):
        cosines = vectors[first : first + 500] @ vectors[: max(common, first + 500)].T
        for word, row in enumerate(cosines, first):
            row[word] = row[max(common, word) :] = -1
            near = np.argpartition(row, -_CANDIDATES)[-_CANDIDATES:]
            least = [_least_by_use(words.names[word], words.names[other]) for other in near]
            near = near[(row[near] >= LOOSE) & (by_use[near] @ by_use[word] >= least)]
            count = _LINKS_OF_COMMON if word < common else _LINKS_OF_RARE
            for other in near[_diverse(row[near], vectors[near], count)].tolist():
                chosen[max(word, other), min(word, other)] = row[other]
    start, end = np.array(list(chosen)).T
    return start, end, np.array(list(chosen.values()))


def _least_by_use(word: str, other: str) -> float:
    is_alike = (
        word.startswith(other[:3]) or other.startswith(word[:3]) or LCSseq.normalized_similarity(word, other) >= 0.6
    )
    return _LEAST_IF_SPELT_ALIKE if is_alike else _LEAST


def _diverse(cosines: np.ndarray, vectors: np.ndarray, count: int) -> list[int]:
    """Maximal marginal relevance: "giraffe" links to "zoo" as well, and not to twenty animals."""
    chosen: list[int] = []
    redundancy = np.zeros(len(cosines))
    for _ in range(min(count, len(cosines))):
        chosen.append(best := int(np.argmax(cosines - _REDUNDANCY * redundancy)))
        redundancy = np.maximum(redundancy, vectors @ vectors[best])
        redundancy[best] = np.inf
    return chosen


def main(model: Path) -> None:
    lw, spacy = Lexwalk(), WordVectors(model)
    lexicon, cache = lw.snapshot.view(Lexicon), lw.settings.cache / "usage-teachers"
    words = choose_words(lexicon, spacy)
    tables = teachers(words, spacy, cache)
    vectors = np.hstack([table * np.float32(np.sqrt(share)) for table, share in zip(tables, _SHARES, strict=True)])
    start, end, weight = links(words, vectors, tables[0])
    loose = associations(lexicon, words, vectors, set(zip(start.tolist(), end.tolist(), strict=True)))
    start, end, weight = np.r_[start, loose[0]], np.r_[end, loose[1]], np.r_[weight, [LOOSE - 0.01] * loose.shape[1]]
    kept = ~insulting_links(lw.snapshot, words.names, vectors, start, end)
    ends = served_senses(lw.snapshot, words, tables[0], start[kept], end[kept], weight[kept] < LOOSE, cache)
    table = UsageTable.of([(*pair, each) for pair, each in zip(ends, weight[kept], strict=True) if pair])
    table.save(TABLE)
    print(f"{len(table.weight):,} links among {len(words.names):,} words, of which {words.is_new.sum():,} are new.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
