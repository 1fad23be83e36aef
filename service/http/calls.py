"""The API. Each call checks its limits, picks a lane and calls the client."""

from collections.abc import Callable
from typing import Any

import numpy as np
from fastapi import Response

from lexwalk.degrees import CLASSES
from lexwalk.queries.paths import Paths
from lexwalk.relatedness.batch import Notice, Report
from lexwalk.relatedness.measures import MEASURES
from lexwalk.relatedness.sentences.alignment import Alignment
from lexwalk.relatedness.sentences.fuzzy.lookup import FuzzyValue
from lexwalk.service.client.storage import Info
from lexwalk.service.explanations.explanation import Explanation
from lexwalk.service.http import answers, limits, questions
from lexwalk.service.http.completion import Completer
from lexwalk.service.http.failures import as_json
from lexwalk.service.http.lanes import Lane
from lexwalk.service.http.routing import call
from lexwalk.service.http.service import Service

_FEW_PAIRS, _FEW_CHARACTERS = 100, 2_000
_TRIED_BY_DEDUPE = 16


@call(answers.Score)
async def score(service: Service, asked: questions.Score) -> Response:
    """How close two words are."""
    a, b = asked.a, asked.b
    plain = asked.measure in ("related", "similar") and not (asked.parameters or asked.context or asked.correct)
    if plain and isinstance(a, str) and isinstance(b, str):
        return await service.score(asked.measure, a, b)
    measure = asked.chosen
    work = _noting(
        answers.Score,
        lambda report: service.lw.score(a, b, measure, context=asked.context, correct=asked.correct, report=report),
    )
    return await _lane(service, measure.name, texts=asked.context or ()).answer(work)


@call(answers.Scores, "POST")
async def score_pairs(service: Service, asked: questions.ScorePairs) -> Response:
    """The scores of many pairs of words."""
    limits.check_pairs(measure := asked.chosen, asked.pairs)
    if asked.correct:
        limits.at_most(limits.MOST_CORRECTED, len(asked.pairs), "pairs to correct")
    work = _noting(
        answers.Scores,
        lambda report: service.lw.score_pairs(asked.pairs, measure, correct=asked.correct, report=report),
    )
    return await (service.bulk if asked.correct else _lane(service, measure.name, len(asked.pairs))).answer(work)


@call(answers.Matrix, "POST")
async def matrix(service: Service, asked: questions.Matrix) -> Response:
    """Each row against each column, or against each row. The measure says whether they are words or sentences."""
    rows, columns, measure = asked.rows, asked.columns, asked.chosen
    limits.check_matrix(measure, rows, columns)
    work = _noting(
        answers.Matrix, lambda report: np.ascontiguousarray(service.lw.matrix(rows, columns, measure, report=report))
    )
    return await _lane(service, measure.name, len(rows) * len(columns or rows), [*rows, *(columns or ())]).answer(work)


@call(answers.Neighbors)
async def neighbors(service: Service, asked: questions.Neighbors) -> Response:
    """The words closest to a word, or to a list of words taken together, best first."""
    measure, words = asked.chosen, asked.vocabulary
    limits.at_most(limits.limits_of(measure.name).items, len(words or ()), f"vocabulary words under {measure.name}")
    work = _noting(
        answers.Neighbors,
        lambda report: service.lw.neighbors(
            asked.word, asked.k, asked.pos, measure, vocabulary=words, min_score=asked.min_score, report=report
        ),
    )
    return await (service.bulk if len(words or ()) > _FEW_PAIRS else service.slow).answer(work)


@call(answers.Senses)
async def senses(service: Service, asked: questions.Senses) -> Response:
    """The lemmas and synsets that a word is read as, with the share of each."""
    return await service.quick.answer(_noting(answers.Senses, lambda tell: service.lw.senses(asked.word, report=tell)))


@call(answers.Known)
async def knows(service: Service, asked: questions.Senses) -> Response:
    """Whether the graph has a word, or can build it from its parts."""
    return await service.quick.answer(lambda: answers.Known(service.lw.knows(asked.word)))


@call(answers.Words, "GET")
async def complete(service: Service, asked: questions.Complete) -> Response:
    """The words that start with a prefix, most common first."""
    return await service.quick.answer(
        lambda: answers.Words(service.lw.snapshot.view(Completer).complete(asked.prefix, asked.k))
    )


@call(Explanation)
async def explain(service: Service, asked: questions.Explain) -> Response:
    """The score, the concepts that carry it, and the paths to them. Only the paths need the database."""
    measure = asked.chosen
    answer = service.with_database if asked.paths and service.lw.has_database else _lane(service, measure.name).answer
    return await answer(lambda: service.lw.explain(asked.a, asked.b, measure, top=asked.top, paths=asked.paths))


@call(Paths)
async def paths(service: Service, asked: questions.Paths) -> Response:
    """The best of the shortest paths between two words, with the Cypher that finds them."""
    return await service.with_database(lambda: service.lw.paths(asked.a, asked.b, asked.max_hops, asked.via, k=asked.k))


@call(answers.Walk)
async def walk(service: Service, asked: questions.Walk) -> Response:
    """The nodes where the exact walk from a word spends most of its time."""
    parameters = limits.allowed(asked.parameters)
    return await service.slow.answer(
        lambda: answers.Walk(service.lw.top_nodes(asked.seed, asked.model, asked.k, **parameters))
    )


@call(answers.Score)
async def compare(service: Service, asked: questions.Compare) -> Response:
    """How close two texts are in meaning."""
    measure = asked.chosen
    work = _noting(answers.Score, lambda report: service.lw.compare(asked.s, asked.t, measure, report=report))
    return await _lane(service, measure.name, texts=(asked.s, asked.t)).answer(work)


@call(answers.Scores, "POST")
async def compare_pairs(service: Service, asked: questions.ComparePairs) -> Response:
    """The scores of many pairs of texts."""
    limits.check_pairs(measure := asked.chosen, asked.pairs)
    work = _noting(answers.Scores, lambda report: service.lw.compare_pairs(asked.pairs, measure, report=report))
    texts = [text for pair in asked.pairs for text in pair or ()]
    return await _lane(service, measure.name, len(asked.pairs), texts).answer(work)


@call(Alignment)
async def align(service: Service, asked: questions.Align) -> Response:
    """Why `compare` gives its score: which word met which, and what each added or cost. Spans count code points."""
    measure = asked.chosen
    lane = _lane(service, measure.name, texts=(asked.s, asked.t))
    return await lane.answer(lambda: service.lw.align(asked.s, asked.t, measure))


@call(answers.Hits, "POST")
async def rank(service: Service, asked: questions.Rank) -> Response:
    """The texts closest to a query, best first."""
    limits.check_area("align", len(asked.query) * limits.length(asked.texts))
    work = _noting(answers.Hits, lambda report: service.lw.index(asked.texts, report=report).rank(asked.query, asked.k))
    return await _lane(service, "align", len(asked.texts), [asked.query, *asked.texts]).answer(work)


@call(answers.Groups, "POST")
async def dedupe(service: Service, asked: questions.Dedupe) -> Response:
    """For each text, its group of near duplicates and that group's first text."""
    tried = min(len(asked.texts), _TRIED_BY_DEDUPE)
    limits.check_area("align", tried * sum(len(text or "") ** 2 for text in asked.texts))
    work = _noting(answers.Groups, lambda report: service.lw.dedupe(asked.texts, asked.min_score, report=report))
    return await _lane(service, "align", len(asked.texts), asked.texts).answer(work)


@call(FuzzyValue)
async def fuzzy(service: Service, asked: questions.Fuzzy) -> Response:
    """The category, class, value and source of a fuzzy word under its hedges, alone or in a sentence."""
    return await service.quick.answer(lambda: service.lw.fuzzy(asked.phrase, asked.category))


@call(answers.Scale)
async def scale(service: Service, asked: questions.Scale) -> Response:
    """All the words of a fuzzy category, from lowest to highest."""
    return await service.slow.answer(lambda: answers.Scale(service.lw.scale(asked.category)))


@call(answers.Text)
async def fuzzify(service: Service, asked: questions.Fuzzify) -> Response:
    """The text with one aspect amplified or diminished."""
    return await _lane(service, "align", texts=[asked.text]).answer(
        lambda: answers.Text(service.lw.fuzzify(asked.text, asked.category, asked.toward, word=asked.word))
    )


@call(answers.ChosenSenses)
async def disambiguate(service: Service, asked: questions.Disambiguate) -> Response:
    """A sense for each content word of a text."""
    return await service.slow.answer(lambda: answers.ChosenSenses(service.lw.disambiguate(asked.text)))


@call(Info, "GET")
async def info(service: Service, asked: questions.Question) -> Response:
    """Versions, counts and the snapshot's identity, to cite with a result."""
    return await service.quick.answer(service.lw.info)


@call(answers.Measures, "GET")
async def measures(service: Service, asked: questions.Question) -> Response:
    """The measures, with the parameters that a request may set and the limits on its size."""
    return await service.quick.answer(lambda: answers.Measures([_offer(name) for name in MEASURES]))


@call(answers.Scales, "GET")
async def scales(service: Service, asked: questions.Question) -> Response:
    """The fuzzy categories and their classes."""
    return as_json(answers.Scales({category: list(classes) for category, classes in CLASSES.items()}))


@call(answers.Health, "GET")
async def ping(service: Service, asked: questions.Question) -> Response:
    """Does no work. Unlike /health it is guarded and answered as every call is, so it tries a token."""
    return as_json(answers.Health("ok"))


def _lane(service: Service, measure: str, pairs: int = 1, texts: Any = ()) -> Lane:
    quick = limits.is_quick(measure)
    if pairs > (_FEW_PAIRS if quick else 1):
        return service.bulk
    return service.quick if quick and limits.length(texts) <= _FEW_CHARACTERS else service.slow


def _noting(answer: Callable[[Any, list[Notice]], Any], work: Callable[[Report], Any]) -> Callable[[], Any]:
    """Work whose answer holds its result and its notices."""
    notices: list[Notice] = []
    return lambda: answer(work(notices.append), notices)


def _offer(name: str) -> answers.Offer:
    entry = MEASURES[name]
    parameters = {key: default for key, default in entry.defaults().items() if key in limits.SETTABLE}
    return answers.Offer(name, entry.kind, entry.range, entry.summary, parameters, limits.limits_of(name))
