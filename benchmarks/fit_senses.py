"""Fit the weights of `disambiguate`, print its cross-validated F1, and write relatedness/words/fitted.json.

Run it after fit_words.py, since the evidence comes from that script's walk.

The data are semeval2007 and a few model-labelled sentences. Those are short, as a word's context often is, and their
words have senses that lie far apart, which semeval2007 lacks.
"""

import csv
from collections.abc import Iterator

import numpy as np
from fitted_files import ROOT, write_fitted
from peers import DATA
from scipy.optimize import minimize
from scipy.special import softmax
from threadpoolctl import threadpool_limits

from lexwalk import Lexwalk
from lexwalk.relatedness.evaluation.sense_corpora import read_corpus
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.reading.senses_in_context import content_words
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.disambiguation import EVIDENCE, Disambiguator

Case = tuple[np.ndarray, np.ndarray]
"""A word's evidence, and which of its senses are right."""

FOLDS = 10
CORPUS, GOLD = DATA / "senses" / "semeval2007.data.xml", DATA / "senses" / "semeval2007.gold.key.txt"
MODEL_LABELLED = ROOT / "benchmarks" / "senses-model-labelled.tsv"
WALKS, FITTED = (ROOT / "relatedness" / folder / "fitted.json" for folder in ("walks", "words"))


def semeval(snapshot: Snapshot) -> Iterator[Case]:
    lexicon, disambiguator = snapshot.view(Lexicon), snapshot.view(Disambiguator)
    corpus = read_corpus(CORPUS)
    keys = {(each.document, each.sentence, each.word): each.keys for each in corpus.instances}
    for number, document in enumerate(corpus.documents):
        text, places = disambiguator.occurrences(document)
        for word, place, evidence in zip(text, places, disambiguator.evidence(text), strict=True):
            if gold := keys.get((number, word.sentence, place)):
                yield evidence, np.isin(word.reading.synsets, [lexicon.read(key).synsets[0] for key in gold])


def model_labelled(snapshot: Snapshot) -> Iterator[Case]:
    lexicon = snapshot.view(Lexicon)
    with MODEL_LABELLED.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            gold = [lexicon.read(f"{row['lemma']}#{number}").synsets[0] for number in row["senses"].split()]
            text = content_words(snapshot, row["text"])[1]
            for word, evidence in zip(text, snapshot.view(Disambiguator).evidence(text), strict=True):
                if word.lemma == row["lemma"][:-2] and (right := np.isin(word.reading.synsets, gold)).any():
                    yield evidence, right


def fit(cases: list[Case]) -> np.ndarray:
    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        total, slope = 0.5 * weights @ weights, weights.copy()
        for evidence, right in cases:
            chances = softmax(evidence @ weights)
            total -= np.log(chances[right].sum())
            slope += (chances - chances * right / chances[right].sum()) @ evidence
        return total, slope

    return minimize(loss, np.ones(len(EVIDENCE)), jac=True, method="L-BFGS-B").x


def main() -> None:
    snapshot = Lexwalk().snapshot
    sets = {"semeval2007": list(semeval(snapshot)), "model-labelled": list(model_labelled(snapshot))}
    held_out: dict[str, list[tuple[bool, float]]] = {name: [] for name in sets}
    for fold in range(FOLDS):
        weights = fit(
            [case for cases in sets.values() for i, case in enumerate(cases) if i * FOLDS // len(cases) != fold]
        )
        for name, cases in sets.items():
            for evidence, right in (case for i, case in enumerate(cases) if i * FOLDS // len(cases) == fold):
                chances = softmax(evidence @ weights)
                held_out[name].append((right[chances.argmax()], chances.max()))
    for name, results in held_out.items():
        f1, confidence = np.mean(results, axis=0)
        print(f"{name}: F1 {100 * f1:.1f} and mean confidence {confidence:.2f} over {len(results)} words")
    weights = fit([case for cases in sets.values() for case in cases])
    fitted = {"disambiguate": dict(zip(EVIDENCE, weights.round(2).tolist(), strict=True))}
    write_fitted(FITTED, fitted, snapshot, [CORPUS, GOLD, MODEL_LABELLED, WALKS])


if __name__ == "__main__":
    with threadpool_limits(1):  # BLAS rounds differently for each number of threads.
        main()
