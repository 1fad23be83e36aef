"""Write docs/accuracy.md: every measure on every file of human ratings, beside its peers.

With --measures or --files, the page is printed instead. A module accuracy_TOPIC.py adds its `section(lw)`.
"""

import argparse
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from datasets_and_records import AIMS, CREDITS, PUBLISHED, SENSES, SENTENCES, TUNE, WORDS
from peers import DATA, best_of_senses, nltk_wordnet, rated_pairs, tsv_rows

from lexwalk import Lexwalk
from lexwalk.progress import stage
from lexwalk.relatedness.evaluation.sense_corpora import METHODS
from lexwalk.relatedness.measures import MEASURES
from lexwalk.relatedness.words.embedding import load_embedder

HERE = Path(__file__).resolve().parent
WUP, TFIDF, MINILM = "NLTK Wu-Palmer", "TF-IDF", "all-MiniLM-L6-v2"
PEERS = {"word": [WUP, MINILM], "sentence": [TFIDF, MINILM]}

Pair = tuple[str, str]
Results = dict[tuple[str, str], Any]
"""By measure and file."""

INTRODUCTION = """# Accuracy

How well each measure agrees with people, on {graph} (snapshot `{identity}`). This page is made by one command,
which needs the `all` extra and the [rating files](#data) in the folder that `LEXWALK_RATINGS` names:

<!-- not run: minutes of work, on data that is not part of the project -->
```sh
python benchmarks/accuracy.py
```

A figure is over all pairs of a file, and an unscored pair takes the median score. Under it stand its 95% bootstrap
interval and, unless every pair was scored, the coverage. Peers are in italics, and the best figure measured here is in
bold. Files marked *tune* were used to choose parameters, so their figures are optimistic; no other file was.
To judge a measure on ratings of your own, see [Evaluating](evaluating.md)."""

PEER_NOTES = """## Peers

- *NLTK Wu-Palmer* is `wup_similarity` over the best pair of senses with one part of speech, on the same WordNet.
- *TF-IDF* is scikit-learn's, with its defaults, fitted on the sentences of each file.
- *all-MiniLM-L6-v2* is the cosine of that model's embeddings, on ONNX Runtime. The hybrid measures contain it.
- *first-sense* takes the sense that WordNet lists first.
- *Chandran et al.* rows are computed from the scores in Table V of their paper.
- Rows marked *published* are quoted, not run, and their pair lists may differ a little from ours. Those for words are
  mostly from the tables of Lastra-Díaz et al. 2019. Of the best of any kind, simlex999 is by Recski et al. 2016, and
  ws353 and men-test by ConceptNet's ensemble. UKB's F1 is from Agirre et al. 2018."""


def quiet(_notice: Any) -> None:
    """Coverage already tells of the unscored pairs."""


def read(folder: str, name: str) -> tuple[list[Pair], list[float], dict[str, list[float]]]:
    """A file's pairs, its ratings, and the scores that were published with it."""
    if not name.startswith("sfwd"):
        return *rated_pairs(f"{folder}/{name}"), {}
    rows = [row for row in tsv_rows(DATA / folder / "sfwd.tsv") if name == "sfwd" or row["text"] == "intact"]
    papers = {f"Chandran et al., {key.upper()}": [float(row[key]) for row in rows] for key in ("lsa", "stasis", "fast")}
    return [(row["a"], row["b"]) for row in rows], [float(row["score"]) for row in rows], papers


def score(lw: Lexwalk, measure: str, files: dict[str, list[Pair]]) -> dict[str, Any]:
    """The scores of each file. A pair that is in several is scored once."""
    if measure == TFIDF:
        return {name: tfidf(pairs) for name, pairs in files.items()}
    union = list(dict.fromkeys(pair for pairs in files.values() for pair in pairs))
    if measure == MINILM:
        vectors = load_embedder(lw.snapshot).embed([item for pair in union for item in pair])
        scores = np.vecdot(vectors[0::2], vectors[1::2])
    elif measure == WUP:
        with nltk_wordnet() as wordnet:
            scores = [best_of_senses(wordnet, *(word.replace(" ", "_") for word in pair)) or np.nan for pair in union]
    else:
        call = lw.score_pairs if MEASURES[measure].kind == "word" else lw.compare_pairs
        scores = call(union, measure, report=quiet)
    by_pair = dict(zip(union, scores, strict=True))
    return {name: [by_pair[pair] for pair in pairs] for name, pairs in files.items()}


def tfidf(pairs: list[Pair], **settings: Any) -> np.ndarray:
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectors = TfidfVectorizer(**settings).fit_transform([text for pair in pairs for text in pair])
    return np.asarray(vectors[0::2].multiply(vectors[1::2]).sum(axis=1)).ravel()


def on_pairs(lw: Lexwalk, kind: str, measures: list[str], names: list[str]) -> Results:
    files = {name: read(f"{kind}s", name) for name in names}
    results: Results = {}

    def judge(measure: str, name: str, scores: Any) -> None:
        pairs, ratings, _ = files[name]
        rows = [(*pair, rating) for pair, rating in zip(pairs, ratings, strict=True)]
        results[measure, name] = lw.evaluate(rows, scores={measure: scores})

    for measure in measures if files else ():
        with stage(f"{measure} on {kind}s"):
            for name, scores in score(lw, measure, {name: file[0] for name, file in files.items()}).items():
                judge(measure, name, scores)
    for name, (_, _, papers) in files.items():
        for measure, scores in papers.items():
            judge(measure, name, scores)
    return results


def figure(value: float, statistic: str) -> str:
    return f"{value:.1f}" if statistic == "f1" else f"{value:.3f}".replace("0.", ".", 1)


def cell(result: Any, statistic: str, best: bool = False) -> str:
    value = figure(getattr(result, statistic), statistic)
    interval = " to ".join(figure(end, statistic) for end in getattr(result, f"{statistic}_interval") or ())
    coverage = f", {int(1000 * result.coverage) / 10}%" if result.coverage < 1 else ""
    return f"{f'**{value}**' if best else value}<br><sub>{interval}{coverage}</sub>"


def markdown(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    names = list(header)
    return "\n".join(f"| {' | '.join(row)} |" for row in (names, ["---"] * len(names), *rows))


def title(file: str) -> str:
    return f"{file} (*tune*)" if file in TUNE else file


def table(heading: str, results: Results, files: Iterable[str], statistic: str) -> list[str]:
    found = {(measure, file): result for (measure, file), result in results.items() if file in files}
    if not (names := [name for name in files if any(file == name for _, file in found)]):
        return []
    best = {name: max(getattr(found[key], statistic) for key in found if key[1] == name) for name in names}
    rows = []
    for measure in dict.fromkeys(measure for measure, _ in found):
        own = [(found.get((measure, name)), best[name]) for name in names]
        label = f"`{measure}`" if measure in (*MEASURES, "disambiguate") else f"*{measure}*"
        rows.append([label, *(cell(one, statistic, getattr(one, statistic) == top) if one else "" for one, top in own)])
    for source, figures in PUBLISHED.items():
        if figures.keys() & set(names):
            rows.append([f"*{source}, published*", *(figures.get(name, "") for name in names)])
    return [f"## {heading}", markdown(["Measure", *map(title, names)], rows)]


def aims(results: Results) -> list[str]:
    rows = []
    for measure, statistic, targets in AIMS:
        for file, aim in targets.items():
            # An aim is a figure, or another measure to stand above.
            rival = results.get((aim, file))
            if (result := results.get((measure, file))) is None or (isinstance(aim, str) and rival is None):
                continue
            bar, value = getattr(rival, statistic) if rival else aim, getattr(result, statistic)
            wanted = f"above {aim}, {figure(bar, statistic)}" if rival else figure(bar, statistic)
            verdict = "yes" if (value > bar if rival else value >= bar) else f"no, by {figure(bar - value, statistic)}"
            rows.append([f"`{measure}`", title(file), statistic.title(), wanted, figure(value, statistic), verdict])
    if not rows:
        return []
    met = f"{sum(row[-1] == 'yes' for row in rows)} of these {len(rows)} aims are met."
    note = (
        "Aims on *tune* files are for fits that left the rows out: see "
        "[words](relatedness.md#what-was-fitted-and-how),\n"
        "[senses](words.md#senses-in-context) and [sentences](#sentences-that-the-fit-left-out)."
    )
    return ["## Aims", f"{met} {note}", markdown(["Measure", "File", "Statistic", "Aim", "Reached", "Met"], rows)]


def page(lw: Lexwalk, measures: list[str] | None, files: list[str] | None) -> str:
    def wanted(names: Iterable[str], chosen: list[str] | None) -> list[str]:
        return [name for name in names if not chosen or name in chosen]

    sections = []
    for module in () if measures or files else sorted(HERE.glob("accuracy_*.py")):
        with stage(module.name):
            sections.append(import_module(module.stem).section(lw).strip())
    results: Results = {}
    for kind, groups in (("word", WORDS), ("sentence", SENTENCES)):
        own = [name for name, entry in MEASURES.items() if entry.kind == kind]
        names = [name for group in groups.values() for name in group]
        results |= on_pairs(lw, kind, wanted([*own, *PEERS[kind]], measures), wanted(names, files))
    for name in wanted(SENSES, files):
        for method in wanted(METHODS, measures):
            results[method, name] = lw.evaluate(DATA / "senses" / f"{name}.data.xml", method)
    parts = [INTRODUCTION.format(graph=lw.snapshot.graph.name, identity=lw.snapshot.identity), *aims(results)]
    for heading, names in WORDS.items():
        parts += table(f"{heading}: Spearman", results, names, "spearman")
    for heading, names in SENTENCES.items():
        for statistic in ("spearman", "pearson"):
            parts += table(f"{heading}: {statistic.title()}", results, names, statistic)
    parts += table("Word senses: F1, with the given lemmas and tags", results, SENSES, "f1")
    sizes = {file: getattr(result, "pairs", 0) or result.instances for (_, file), result in results.items()}
    credits = ([title(file), f"{size:,}", CREDITS[file]] for file, size in sizes.items())
    data = ["## Data", "The ratings are the work of these people and their annotators."]
    return (
        "\n\n".join([*parts, *sections, PEER_NOTES, *data, markdown(["File", "Items", "Collected by"], credits)]) + "\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--measures", nargs="+", metavar="NAME", choices=[*MEASURES, *METHODS, WUP, TFIDF, MINILM])
    parser.add_argument("--files", nargs="+", metavar="NAME", choices=list(CREDITS))
    parser.add_argument("--output", type=Path, help="Write the page here.")
    chosen = parser.parse_args()
    if not DATA.is_dir():
        parser.error("Set LEXWALK_RATINGS to the folder that holds words/, sentences/ and senses/.")
    with Lexwalk() as lw:
        text = page(lw, chosen.measures, chosen.files)
    if chosen.output or not (chosen.measures or chosen.files):
        (chosen.output or HERE.parent / "docs" / "accuracy.md").write_text(text, "utf-8")
    else:
        print(text, end="")


if __name__ == "__main__":
    main()
