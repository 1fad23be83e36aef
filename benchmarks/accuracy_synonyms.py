"""What the synonyms do for a search: how many words get a rule, and BM25's nDCG@10 when queries are expanded."""

import re
from collections.abc import Iterable

import numpy as np
from accuracy_ratings import quiet
from page_tables import Tables, figure, markdown
from peers import DATA, tsv_rows
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer
from sklearn.metrics import ndcg_score
from Stemmer import Stemmer

from lexwalk import Lexwalk

QUERIES = DATA / "retrieval/cranfield-test.tsv"
K1, B = 1.2, 0.75
stem = Stemmer("english").stemWord


def words_of(text: str) -> list[str]:
    return re.findall("[a-z]+", text.lower())


def term(text: str) -> str:
    return " ".join(stem(word) for word in words_of(text) if word not in ENGLISH_STOP_WORDS)


def rules(lw: Lexwalk, queries: Iterable[str]) -> dict[str, list[str]]:
    """The Solr file for the queries' words. Each rule starts with the word itself."""
    words = sorted({word for query in queries for word in words_of(query)})
    lines = str(lw.synonyms(words, report=quiet)).splitlines()
    return {word: others.split(", ") for word, others in (line.split(" => ") for line in lines)}


def bm25_ndcg(expansions: dict[str, list[str]], *, as_one_term: bool = True) -> float:
    """Lucene scores a word and its synonyms as one term, and matches a phrase whole. A simpler engine appends words."""
    texts, queries = tsv_rows(DATA / "retrieval/cranfield-texts.tsv"), tsv_rows(QUERIES)
    counter = CountVectorizer(ngram_range=(1, 3), token_pattern=r"\S+")
    documents = [term(row["text"]) for row in texts]
    counts, lengths = counter.fit_transform(documents).tocsc(), np.array([len(each.split()) for each in documents])

    def score(terms: set[str]) -> np.ndarray:
        found = counts[:, [counter.vocabulary_[each] for each in terms if each in counter.vocabulary_]].toarray()
        holders, count = (found > 0).sum(0).max(initial=0), found.sum(1)
        idf = np.log(1 + (len(texts) - holders + 0.5) / (holders + 0.5))
        return idf * count / (count + K1 * (1 - B + B * lengths / lengths.mean()))

    def clauses(word: str) -> list[set[str]]:
        terms = set(map(term, expansions.get(word, [word])))
        return [terms] if as_one_term else [{part} for part in set(" ".join(terms).split())]

    scores = [sum(score(each) for word in words_of(row["query"]) for each in clauses(word)) for row in queries]
    relevant = [np.isin([text["id"] for text in texts], row["relevant"].split()) for row in queries]
    return float(ndcg_score(relevant, scores, k=10))


def synonyms(lw: Lexwalk) -> Tables:
    shop = [row["query"] for row in tsv_rows(DATA / "vocabularies/shop-queries.tsv")]
    found = rules(lw, (row["query"] for row in tsv_rows(QUERIES)))
    rows = [
        ["The shop's words that get a rule", f"{len(rules(lw, shop))} of {len({*words_of(' '.join(shop))})}"],
        ["nDCG@10 without synonyms", figure(bm25_ndcg({}))],
        ["With synonyms scored as one term, as in Lucene", figure(bm25_ndcg(found))],
        ["With synonyms appended to the query", figure(bm25_ndcg(found, as_one_term=False))],
    ]
    return {"synonyms": markdown(["", "Measured"], rows)}
