"""From the counts of a collection to the facts that it teaches."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse
from wordfreq import word_frequency

from lexwalk.relatedness.learning.counts import Counts
from lexwalk.relatedness.learning.senses import Sense, predominant_senses
from lexwalk.relatedness.lexicon.insults import demeans, is_offensive
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.snapshot.matrices import strongest
from lexwalk.relatedness.snapshot.snapshot import Snapshot

LEAST_TEXTS, MOST_WORDS = 3, 10_000
"""A word is learned from only if this many texts have it, and it is among the commonest."""

_KEY = 3
"""A key word is this many times as common in the collection as in English. Nothing is learned about other words."""
_NEIGHBORS, _LINKS = 30, 5
_LEAST_ASSOCIATION = 0.25
_LEAST_PHRASES, _LEAST_COHESION = 5, 0.15
_CLEAR, _MOST_PINNED = 0.7, 0.85
_TO_LONG_FORM, _TO_HEAD, _TO_MODIFIER = 0.95, 0.7, 0.55


class Link(NamedTuple):
    a: str
    b: str
    weight: float
    texts: int


class Facts(NamedTuple):
    senses: dict[str, Sense]
    """The clear sense of each key noun."""
    pins: dict[str, float]
    """The share to give that sense, where WordNet gives it much less."""
    links: list[Link]
    phrases: dict[str, int]
    abbreviations: dict[str, tuple[str, int]]
    """Each short form's long form, and the number of texts that spell it out."""


def learn_facts(snapshot: Snapshot, counts: Counts) -> Facts:
    lexicon, offends = snapshot.view(Lexicon), snapshot.view(Offensive)

    def is_insulting(*forms: str) -> bool:
        is_slur = any(offends.is_word(form) or (is_offensive(form) and not lexicon.find(form)) for form in forms)
        return is_slur or (len(forms) > 1 and demeans([_lemma(lexicon, form) for form in forms]))

    frequent = (word for word, texts in counts.uses.items() if texts >= LEAST_TEXTS and not is_insulting(word))
    words = sorted(frequent, key=lambda word: (-counts.uses[word], word))[:MOST_WORDS]
    uses, rows = np.array([counts.uses[word] for word in words]), np.array([counts.rows[word] for word in words], int)
    english = np.array([word_frequency(word.replace("_", " "), "en", minimum=1e-8) for word in words])
    keyness = np.log(np.array([counts.mentions[word] for word in words]) / max(counts.words, 1) / english / _KEY)
    together = counts.together[rows][:, rows]
    association = _association(together, uses)
    is_noun = {word: 2 * counts.as_noun[word] >= counts.mentions[word] for word in words}
    parts = ["n" if is_noun[word] else "nvar" for word in words]
    found = predominant_senses(
        snapshot, words, parts, strongest(association, _NEIGHBORS), np.maximum(keyness, 0) * np.sqrt(uses)
    )
    key = {word for word, each in zip(words, keyness, strict=True) if each > 0}
    senses = {
        word: sense
        for word, sense in found.items()
        if word in key and is_noun[word] and sense.probability >= _CLEAR and (word, sense.synset) not in offends.senses
    }
    pins = {word: round(min(p, _MOST_PINNED), 2) for word, (_, prior, p) in senses.items() if prior < _CLEAR}
    phrases = {each: n for each, n in _phrases(counts, lexicon).items() if not is_insulting(*each)}
    abbreviations = {
        short: ("_".join(long), n)
        for (short, long), n in counts.abbreviations.most_common()[::-1]
        if not is_insulting(short, *long)
    }
    links = [
        *(link for link in _links(words, keyness > 0, association, together) if not demeans(link[:2])),
        *_links_to_parts(phrases, lambda form: _lemma(lexicon, form)),
        *(Link(short, long, _TO_LONG_FORM, texts) for short, (long, texts) in abbreviations.items()),
    ]
    return Facts(senses, pins, links, {"_".join(each): texts for each, texts in phrases.items()}, abbreviations)


def _association(together: sparse.csr_array, uses: np.ndarray) -> sparse.csr_array:
    """The Ochiai coefficient of two words' texts, with one meeting taken off, since that may be chance."""
    met = together.tocoo()
    values = (met.data - 1) / np.sqrt(uses[met.row] * uses[met.col])
    return sparse.csr_array((values.astype(np.float32), (met.row, met.col)), together.shape)


def _links(
    words: list[str], is_key: np.ndarray, association: sparse.csr_array, together: sparse.csr_array
) -> Iterator[Link]:
    only_key = sparse.diags_array(is_key.astype(np.float32))
    best = strongest((only_key @ association @ only_key).tocsr(), _LINKS)
    pairs = sparse.triu(best.maximum(best.T)).tocoo()
    for a, b, strength in zip(pairs.row.tolist(), pairs.col.tolist(), pairs.data.tolist(), strict=True):
        if strength >= _LEAST_ASSOCIATION:
            yield Link(words[a], words[b], round(0.2 + 0.3 * strength, 2), int(together[a, b]))


def _phrases(counts: Counts, lexicon: Lexicon) -> dict[tuple[str, ...], int]:
    """The frequent noun phrases that the graph has no sense for, and whose words seldom go without each other."""
    found = {}
    for phrase, texts in counts.phrases.items():
        if texts >= _LEAST_PHRASES and not lexicon.find("_".join(phrase)):
            uses = [max(counts.uses[_lemma(lexicon, form)], counts.uses[form], texts) for form in phrase]
            if texts / np.prod(uses, dtype=float) ** (1 / len(uses)) >= _LEAST_COHESION:
                found[phrase] = texts
    return found


def _links_to_parts(phrases: dict[tuple[str, ...], int], lemma: Callable[[str], str]) -> Iterator[Link]:
    for (*modifiers, head), texts in phrases.items():
        phrase = "_".join([*modifiers, head])
        yield from (Link(phrase, lemma(form), _TO_MODIFIER, texts) for form in modifiers)
        yield Link(phrase, head, _TO_HEAD, texts)


def _lemma(lexicon: Lexicon, form: str) -> str:
    reading = lexicon.find(form)
    return lexicon.vocabulary.names[rows[0]][:-2] if reading and (rows := lexicon.words(reading)) else form
