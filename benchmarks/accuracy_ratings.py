"""Words, senses and sentences against people's ratings, and the peers that score pairs."""

from typing import Any

import numpy as np
from page_tables import Tables, figure, markdown
from peers import DATA, best_of_senses, nltk_wordnet, rated_pairs
from sklearn.feature_extraction.text import TfidfVectorizer

from lexwalk import Lexwalk
from lexwalk.relatedness.measures import MEASURES
from lexwalk.relatedness.words.embedding import load_embedder

WUP, TFIDF, LETTERS, MINILM = "NLTK Wu-Palmer", "TF-IDF", "TF-IDF of letters", "MiniLM"
WORD_FILES = ("rg65", "ws353", "men-test", "rw2034", "simlex999", "simverb-test")
SENTENCE_FILES = ("stsb-test", "sick-test", "semrel-test", "sts14-tweet-news", "sts16-plagiarism", "stss131")
SENSE_FILES = ("senseval2", "semeval2013")
PUBLISHED_WORDS = [
    ["*UKB, published*", ".858", ".606", ".669", "", ".497", ".499"],
    ["*Best published*", ".902", ".821", ".859", "", ".76", ".672"],
]
PUBLISHED_SENSES = ["*UKB, published*", "68.8", "68.8"]
_TFIDF_SETTINGS = {TFIDF: {}, LETTERS: {"analyzer": "char_wb", "ngram_range": (2, 5)}}

Pair = tuple[str, str]


def quiet(_notice: Any) -> None:
    """Coverage already tells of the unscored pairs."""


def label(measure: str) -> str:
    return f"`{measure}`" if measure in MEASURES else f"*{measure}*"


def score(lw: Lexwalk, measure: str, pairs: list[Pair]) -> np.ndarray:
    """Under one of lexwalk's measures, or a peer."""
    items = [item for pair in pairs for item in pair]
    if measure in _TFIDF_SETTINGS:
        vectors = TfidfVectorizer(**_TFIDF_SETTINGS[measure]).fit_transform(items)
        return np.asarray(vectors[0::2].multiply(vectors[1::2]).sum(axis=1)).ravel()
    if measure == MINILM:
        vectors = load_embedder(lw.snapshot).embed(items)
        return np.vecdot(vectors[0::2], vectors[1::2])
    if measure == WUP:
        with nltk_wordnet() as wordnet:
            lemmas = ((a.replace(" ", "_"), b.replace(" ", "_")) for a, b in pairs)
            return np.array([best_of_senses(wordnet, *pair) or np.nan for pair in lemmas])
    call = lw.score_pairs if MEASURES[measure].kind == "word" else lw.compare_pairs
    return call(pairs, measure, report=quiet)


def spearman_rows(lw: Lexwalk, folder: str, files: tuple[str, ...], measures: list[str]) -> list[list[str]]:
    """The files' sizes, the first measure's margin of error, and a row for each measure."""
    columns = [["Pairs", "Margin", *map(label, measures)]]
    for name in files:
        pairs, ratings = rated_pairs(f"{folder}/{name}")
        rows = [(*pair, rating) for pair, rating in zip(pairs, ratings, strict=True)]
        results = lw.evaluate(rows, scores={measure: score(lw, measure, pairs) for measure in measures}).results
        low, high = results[0].spearman_interval
        cells = (
            figure(each.spearman) + (f" ({each.coverage:.0%})" if each.coverage < 0.99 else "") for each in results
        )
        columns.append([f"{len(pairs):,}", f"±{figure((high - low) / 2, 2)}", *cells])
    return [list(row) for row in zip(*columns, strict=True)]


def words(lw: Lexwalk) -> Tables:
    measures = ["related", "similar", "hybrid", "link-zkl", "jcn", "gloss-vectors", MINILM, WUP]
    return {"words": markdown(["", *WORD_FILES], spearman_rows(lw, "words", WORD_FILES, measures) + PUBLISHED_WORDS)}


def sentences(lw: Lexwalk) -> Tables:
    measures = ["align", "align-hybrid", "stasis", "lsa", MINILM, TFIDF]
    return {"sentences": markdown(["", *SENTENCE_FILES], spearman_rows(lw, "sentences", SENTENCE_FILES, measures))}


def senses(lw: Lexwalk) -> Tables:
    rows = [
        [title, *(f"{lw.evaluate(DATA / f'senses/{name}.data.xml', method).f1:.1f}" for name in SENSE_FILES)]
        for method, title in {"disambiguate": "`disambiguate`", "first-sense": "*WordNet's first sense*"}.items()
    ]
    return {"senses": markdown(["", *SENSE_FILES], [*rows, PUBLISHED_SENSES])}
