"""Query expansion: the words and phrases that the graph lets stand for a word of a query."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from scipy import sparse

from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.marks import synonym_groups
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.search.words import lemma_stems, stem
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.lookup import rows_of
from lexwalk.relatedness.snapshot.matrices import both_ways, edge_matrix
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.relatedness.words.lessons import SYNONYMOUS, Lessons
from lexwalk.schema import DEFINED_WITH, RELATIONS, SHIPPED, USED_WITH, relation
from lexwalk.text.forms import fold, run_together

COMMON = 1e-3
"""A word with this share of English text is mostly grammar. It is not expanded, and stands for no other."""

_SYNONYM = 0.85
_LINKS = {
    # The similarity of a word of the edge's end to a word of its start, and the reverse.
    **dict.fromkeys(["DERIVATION", "PERTAINYM", "PARTICIPLE"], (0.7, 0.7)),
    **dict.fromkeys(["SIMILAR_TO", "VERB_GROUP"], (0.5, 0.5)),
    **dict.fromkeys(["HYPERNYM", "INSTANCE_HYPERNYM"], (0.3, 0.5)),
}
_OTHER_LINK = 0.3
"""An edge of a type that WordNet lacks."""
_DEFINITION = 0.35
"""A word of the definition of a concept that the user added, which may have no other link."""
_TAUGHT = 0.7
"""Times the square of a taught score, which is about a cosine."""
_MOST_FOR_COMPANIONS, _LEAST_FOR_SHORT_FORMS = 0.5, 0.9
"""Of learned links, only an abbreviation's is a substitute. The weakest join words that stand together, as "heat" and
"transfer" do. Those between join a phrase to its own words."""
_LEAST = 0.15
_CACHED_WORDS = 20_000


@index("compound-stems", 1, is_step=True)
def _compound_stems(snapshot: Snapshot) -> Columns:
    nodes = snapshot.graph.nodes
    lemmas = (fold(lemma) for lemma in nodes["TokenPOS"]["lemma"] if not (lemma.isascii() and lemma.isalpha()))
    compounds = dict.fromkeys(name for name in (*lemmas, *nodes["Token"]["name"]) if not name.isalpha())
    return {"stems": [{name: " ".join(lemma_stems.__wrapped__(name)) for name in compounds}]}


@index("expansion", 4)
def _matrices(snapshot: Snapshot) -> Columns:
    """From a synset to those near it, to its opposites and to its words, and from a Token to those used with it.

    `phrases` has the lemmas of several words, by their stems.
    """
    graph, words = snapshot.graph, snapshot.view(Vocabulary)
    size = graph.count("Synset")
    groups = snapshot.view(synonym_groups)
    places = np.array([synset for _, synset in groups], int), np.unique(list(groups.values()), return_inverse=True)[1]
    grouped = sparse.csr_array((np.ones(len(groups)), places), (size, len(groups)))
    near: Any = ((sparse.eye_array(size) + grouped @ grouped.T) > 0) * _SYNONYM
    for kind in graph.relations:
        if kind.type in _LINKS or kind.type not in RELATIONS:
            edges: Any = edge_matrix(graph, kind).minimum(1)
            forward, backward = _LINKS.get(kind.type, (_OTHER_LINK, _OTHER_LINK))
            near = near.maximum(forward * edges).maximum(backward * edges.T)
    # A word expresses a synset as far as that is its likeliest sense, in any part of speech.
    owners = np.repeat(np.arange(len(words.names)), np.diff(words.first_sense))
    weights = np.asarray(words.weight) * np.asarray(words.multiplier)[owners]
    numbers: dict[str, int] = {}
    lemmas = np.array([numbers.setdefault(name[:-2], len(numbers)) for name in words.names], int)[owners]
    likeliest = np.full(len(words.names), 1e-12)
    np.maximum.at(likeliest, lemmas, weights)
    shares = np.sqrt(weights / likeliest[lemmas])
    members = sparse.csr_array((shares, (np.asarray(words.synset), owners)), (size, len(words.names)))
    is_added = sparse.diags_array([float(not lexname) for lexname in graph.nodes["Synset"]["lexname"]])
    defined: Any = (is_added @ edge_matrix(graph, DEFINED_WITH) > 0) * _DEFINITION
    links = graph.table(USED_WITH)
    is_learned = rows_of(links["source"], ["", SHIPPED]) < 0
    is_substitute = ~is_learned | (links["weight"] >= _LEAST_FOR_SHORT_FORMS)
    usage, companions = (
        sparse.csr_array(
            (links["weight"][kept], (links["start"][kept], links["end"][kept])), (graph.count("Token"),) * 2
        )
        for kept in (is_substitute, is_learned & (links["weight"] <= _MOST_FOR_COMPANIONS))
    )
    found = {
        "near": near.maximum((members @ defined.T).minimum(_DEFINITION)),
        "opposite": both_ways(graph, relation("ANTONYM")),
        "words": members.maximum(defined),
        "usage": usage + usage.T,
        "companions": companions + companions.T,
    }
    compounds = [name for name in (*words.lemmas, *graph.nodes["Token"]["name"]) if not name.isalpha()]
    stems = snapshot.view(_compound_stems)["stems"][0]
    columns: dict[str, Any] = {"phrases": [{stems[name]: name for name in compounds}]}
    for name, matrix in ((name, sparse.csr_array(each, dtype=np.float32)) for name, each in found.items()):
        columns |= {f"{name} starts": matrix.indptr, f"{name} ends": matrix.indices, f"{name} values": matrix.data}
    return columns


def link_matrix(snapshot: Snapshot, name: str) -> sparse.csr_array:
    """One of the matrices above, for work on many words at once."""
    columns, count = snapshot.view(_matrices), snapshot.graph.count
    values, ends, starts = (np.array(columns[f"{name} {part}"]) for part in ("values", "ends", "starts"))
    width = count({"words": "TokenPOS", "usage": "Token"}.get(name, "Synset"))
    return sparse.csr_array((values, ends, starts), (len(starts) - 1, width))


class Expander:
    """Get it with `snapshot.view(Expander)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._lexicon, self._frequencies = snapshot.view(Lexicon), snapshot.view(frequencies)
        self._columns, self._nodes = snapshot.view(_matrices), snapshot.graph.nodes
        self._tokens = {name: row for row, name in enumerate(self._nodes["Token"]["name"])}
        self._phrases: dict[str, str] = self._columns["phrases"][0]
        self._lessons, cached = snapshot.view(Lessons), lru_cache(_CACHED_WORDS)
        self.related, self.opposites = cached(self._related), cached(self._opposites)

    def knows(self, form: str) -> bool:
        return form in self._tokens or self._lexicon.find(form) is not None

    def companions(self, form: str) -> dict[str, float]:
        """The words that stand with this one in the texts that were learned from."""
        if not len(self._columns["companions ends"]):
            return {}
        return dict(self._used_with(form, self._lexicon.find(form), "companions"))

    def related_to_phrase(self, forms: tuple[str, ...], usage: float = 1) -> dict[str, float]:
        """As `related`. Two words that the graph has only as one, such as "data base", are that one.

        None of its own words stands for a phrase, or "ink" would match both words of "ink black".
        """
        stems = tuple(map(stem, forms))
        if lemma := self._phrases.get(" ".join(stems)):
            related = self.related(lemma, usage)
            return {word: related[word] for word in related if not set(lemma_stems(word)) < set(stems)}
        joined = "".join(forms)
        is_compound = len(forms) == 2 and all(self._frequencies.get(form, 0) <= COMMON for form in forms)
        return {joined: 1.0} | self.related(joined, usage) if is_compound and joined in self._tokens else {}

    def _related(self, form: str, usage: float = 1) -> dict[str, float]:
        """What can stand for a folded word or phrase, with its similarity, the closest first.

        Its irregular forms and other spellings have 1. `usage` scales the usage links.
        """
        if self._frequencies.get(form, 0) > COMMON:
            return {}
        found: dict[str, float] = defaultdict(float)
        names, joined = self._lexicon.vocabulary.names, run_together(form)
        spellings = self._lexicon.vocabulary.spellings.get(joined, [])
        reading = next(filter(None, map(self._lexicon.find, [form, *spellings])), None)
        for word, similarity in self._used_with(form, reading, "usage"):
            found[word] = max(found[word], usage * similarity)
        if reading:
            for row, similarity in self._words_near(reading, "near"):
                found[names[row][:-2]] = max(found[names[row][:-2]], similarity)
            for word in self.opposites(form):
                found.pop(word, None)
            for row in self._lexicon.words(reading):
                found |= dict.fromkeys([names[row][:-2], *map(fold, self._nodes["TokenPOS"]["forms"][row])], 1.0)
            found |= dict.fromkeys([joined, *spellings], 1.0)
        for partner, score in self._lessons.partners(reading or Reading(form, (), (), ())):
            # Texts are matched by their stems, so a lesson on "extended" has to cover "extend" too.
            taught = fold(partner.text)
            alike = [word for word in found if found[word] < 1 and lemma_stems(word) == lemma_stems(taught)]
            found |= dict.fromkeys([taught, *alike], _SYNONYM if score >= SYNONYMOUS else _TAUGHT * score**2)
        kept = (word for word in found if found[word] >= _LEAST and self._frequencies.get(word, 0) <= COMMON)
        return {word: found[word] for word in sorted(kept, key=lambda word: -found[word]) if word != form}

    def _opposites(self, form: str) -> set[str]:
        reading, names = self._lexicon.find(form), self._lexicon.vocabulary.names
        return {names[row][:-2] for row, _ in self._words_near(reading, "opposite")} if reading else set()

    def _words_near(self, reading: Reading, links: str) -> Iterator[tuple[int, float]]:
        likeliest = max(reading.weights)
        for sense, weight in zip(reading.synsets, reading.weights, strict=True):
            likelihood = (weight / likeliest) ** 0.5
            for synset, strength in self._row(links, sense):
                if likelihood * strength >= _LEAST:
                    yield from ((row, likelihood * strength * share) for row, share in self._row("words", synset))

    def _used_with(self, form: str, reading: Reading | None, links: str) -> Iterator[tuple[str, float]]:
        lemmas = [self._lexicon.vocabulary.names[row][:-2] for row in self._lexicon.words(reading)] if reading else []
        for token in {self._tokens[each] for each in (form, *lemmas) if each in self._tokens}:
            for other, weight in self._row(links, token):
                yield self._nodes["Token"]["name"][other], min(_SYNONYM, weight)

    def _row(self, matrix: str, row: int) -> Iterator[tuple[int, float]]:
        at = slice(*self._columns[f"{matrix} starts"][row : row + 2].tolist())
        return zip(
            self._columns[f"{matrix} ends"][at].tolist(), self._columns[f"{matrix} values"][at].tolist(), strict=True
        )
