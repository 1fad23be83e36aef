"""Chosen senses against those of an annotated corpus, in the format of Raganato et al. (2017)."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from lexwalk.errors import InputError
from lexwalk.relatedness.batch import Notice, Report
from lexwalk.relatedness.evaluation.bootstrap import Bootstrap, estimate
from lexwalk.relatedness.evaluation.results import Comparison, Difference, SenseEvaluation
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.snapshot.snapshot import Snapshot

_TEXT, _KEYS = ".data.xml", ".gold.key.txt"
_PARTS_OF_SPEECH = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

Document = list[list[tuple[str, str | None]]]
"""Sentences of lemmas, each with its part of speech if it is a content word."""


class Instance(NamedTuple):
    id: str
    document: int
    sentence: int
    word: int
    keys: list[str]


@dataclass(frozen=True)
class Corpus:
    name: str
    documents: list[Document]
    instances: list[Instance]


def is_sense_file(path: Path) -> bool:
    return path.name.lower().endswith((".xml", _KEYS))


def read_corpus(path: Path) -> Corpus:
    """Read NAME.data.xml and NAME.gold.key.txt, given either. An instance with no gold key is only context."""
    name = path.name.removesuffix(_KEYS).removesuffix(_TEXT).removesuffix(".xml")
    text, keys = path.with_name(name + _TEXT) if path.name.endswith(_KEYS) else path, path.with_name(name + _KEYS)
    for file in (text, keys):
        if not file.is_file():
            raise InputError(f"There is no file {file}. A sense file is NAME{_TEXT}, with NAME{_KEYS} beside it.")
    try:
        root = ElementTree.parse(text).getroot()
        lines = [line.split() for line in keys.read_text("utf-8-sig").splitlines()]
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise InputError(f"{text} or {keys.name} is damaged ({error}). Give whole XML, and keys in UTF-8.") from None
    gold: dict[str, list[str]] = {}
    for id, *accepted in filter(None, lines):
        gold.setdefault(id, []).extend(accepted)
    documents, instances = [], []
    for d, document in enumerate(root.iter("text")):
        sentences = list(document.iter("sentence"))
        documents.append([list(map(_lemma, sentence)) for sentence in sentences])
        for s, sentence in enumerate(sentences):
            ids = [word.get("id", "") for word in sentence]
            instances += [Instance(id, d, s, w, gold.pop(id)) for w, id in enumerate(ids) if gold.get(id)]
    if gold:
        raise InputError(f"{keys} names {next(iter(gold))!r:.80}, with no key or no such instance in {text.name}.")
    if not instances:
        raise InputError(f"{keys} holds no keys. Write a line for each instance: its id, then its sense keys.")
    return Corpus(name, documents, instances)


def _lemma(word: ElementTree.Element) -> tuple[str, str | None]:
    return word.get("lemma") or word.text or "", _PARTS_OF_SPEECH.get(word.get("pos", ""))


def disambiguated(snapshot: Snapshot, corpus: Corpus) -> list[int | None]:
    """The synset that `disambiguate` gives each instance."""
    from lexwalk.relatedness.words.disambiguation import Disambiguator

    chosen = list(map(snapshot.view(Disambiguator).choose, corpus.documents))
    choices = (chosen[each.document][each.sentence][each.word] for each in corpus.instances)
    return [choice[0] if choice else None for choice in choices]


def first_senses(snapshot: Snapshot, corpus: Corpus) -> list[int | None]:
    """The synset that WordNet lists first for each instance."""
    words = (corpus.documents[each.document][each.sentence][each.word] for each in corpus.instances)
    return [_synset(snapshot, f"{lemma}#{pos}#1") for lemma, pos in words]


METHODS: Mapping[str, Callable[[Snapshot, Corpus], list[int | None]]] = {
    "disambiguate": disambiguated,
    "first-sense": first_senses,
}


def judge(snapshot: Snapshot, corpus: Corpus, methods: list[str], bootstrap: Bootstrap, report: Report) -> Comparison:
    """Evaluate each method, and the lead of the first over each other one."""
    gold = [{_synset(snapshot, key) for key in each.keys} - {None} for each in corpus.instances]
    for row, (instance, accepted) in enumerate(zip(corpus.instances, gold, strict=True)):
        if not accepted:
            keys = " or ".join(instance.keys)
            report(Notice(row, f"{snapshot.graph.name} has no {keys}, so {instance.id} counts as wrong.", True))
    results, replicates, size = [], {}, len(gold)
    for method in methods:
        answers = METHODS[method](snapshot, corpus)
        right = np.array([answer in accepted for answer, accepted in zip(answers, gold, strict=True)], float)
        given = np.array([answer is not None for answer in answers], float)
        replicates[method] = bootstrap.replicates(partial(_f1, right, given), size)
        correct, answered = 100 * float(right.sum()), int(given.sum())
        figures = *estimate(replicates[method]), correct / max(answered, 1), correct / size, answered / size
        results.append(SenseEvaluation(corpus.name, method, *figures, answered, size))
    first, *others = methods
    leads = (
        Difference(corpus.name, first, each, "f1", *estimate(replicates[first] - replicates[each])) for each in others
    )
    return Comparison(tuple(results), tuple(leads))


def _f1(right: np.ndarray, given: np.ndarray, counts: np.ndarray) -> np.ndarray:
    return 200 * (counts @ right) / (counts @ given + len(given))


def _synset(snapshot: Snapshot, name: str) -> int | None:
    with suppress(InputError):
        return snapshot.view(Lexicon).read(name).synsets[0]
    return None
