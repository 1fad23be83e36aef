"""A batch of analysed sentences as the arrays that the kernels read. Strings become their hashes."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.sentences.analysis import Analysis
from lexwalk.relatedness.sentences.model import COARSENESS, USAGE
from lexwalk.relatedness.sentences.sense_links import sense_links
from lexwalk.relatedness.sentences.word_types import Word
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.lift import LiftSpace
from lexwalk.relatedness.walks.usage_lift import with_usage
from lexwalk.relatedness.words.lessons import Lessons

SCALES = 3
"""The most scales that one fuzzy word is compared on."""

_FLATTENING = 0.25
"""In a sentence, a rare sense that two words share is likelier than its count says."""

_SCALE_NAMES = {
    "price": ("price", "cost", "pricing"),
    "speed": ("speed", "pace"),
    "likelihood": ("chance", "probability", "likelihood", "odds"),
    "difficulty": ("difficulty",),
    "importance": ("importance", "priority"),
    "size": ("size",),
    "temperature": ("temperature",),
}
"""The nouns that a word of each scale implies: what is expensive has a price."""

_WORD = np.dtype(
    [
        *((name, np.int64) for name in ("lemma", "form", "axis")),
        *((name, np.float64) for name in ("frequency", "value")),
        *((name, np.int32) for name in ("meaning", "kind", "length")),
        *((name, np.bool_) for name in ("pole", "plural", "has_senses", "taught")),
        ("letters", np.int32),
    ],
    align=True,
)
_TOKEN = np.dtype(
    [
        ("role", np.int64),
        *((name, np.int32) for name in ("word", "head", "phrase", "degree", "focus", "scope")),
        *((name, np.bool_) for name in ("negated", "denied", "free", "initials", "names_scale")),
        *((name, np.uint8) for name in ("tense", "mood")),
    ],
    align=True,
)
_GRADE = np.dtype([("category", np.int64), ("value", np.float64), ("base", np.float64)])
_LESSON = np.dtype([("pair", np.int64), ("score", np.float64)])


class ReadingTables(NamedTuple):
    """The distinct readings: their lift vectors and senses as sparse rows, and the links between senses."""

    starts: np.ndarray
    synsets: np.ndarray
    lifts: np.ndarray
    sense_starts: np.ndarray
    senses: np.ndarray
    likelihoods: np.ndarray
    """A sense's weight over that of the word's likeliest sense, flattened."""
    fields: np.ndarray
    link_starts: np.ndarray
    link_ends: np.ndarray
    link_types: np.ndarray
    width: int
    """Of the lift vectors, whose first columns are the synsets."""


class Batch(NamedTuple):
    starts: np.ndarray
    """Of each sentence in `tokens`, where its phrases follow its words."""
    sizes: np.ndarray
    """Its words alone."""
    glue: np.ndarray
    tokens: np.ndarray
    """`head`, `phrase`, `focus` and `scope` are places in the sentence, and -1 means none.

    A word that negates has a `focus`, and a `scope` where it stops. The focus is `denied`, and all the scope `negated`.
    A `free` noun can change places with another, and a word with `initials` may be an abbreviation.
    A noun `names_scale` as "price" does in "the price is high".
    """
    words: np.ndarray
    letters: np.ndarray
    grades: np.ndarray
    """For each `degree`, its scales from the likeliest on. Category 0 is none."""
    lessons: np.ndarray
    """The taught scores among the words, sorted by `pair`, which is `first * len(words) + second`."""


def pack(
    snapshot: Snapshot, sentences: Sequence[Analysis], lift: LiftSpace | None = None
) -> tuple[Batch, ReadingTables]:
    """`lift` gives the words' vectors. By default they have the usage links."""
    lift = lift or with_usage(snapshot, weight=USAGE)
    every = list(chain.from_iterable(sentence.words for sentence in sentences))
    rows = {word: row for row, word in enumerate(dict.fromkeys(every))}
    starts = np.cumsum([0, *(len(sentence.words) for sentence in sentences)])
    sizes = np.array([len(sentence.plain) for sentence in sentences])
    tokens = np.zeros(len(every), _TOKEN)
    tokens["word"] = list(map(rows.__getitem__, every))
    for name in ("head", "phrase", "degree", "focus"):
        tokens[name] = -1
    is_word = np.arange(len(every)) < np.repeat(starts[:-1] + sizes, np.diff(starts))
    tokens["head"][is_word] = list(chain.from_iterable(sentence.parse.heads for sentence in sentences))
    tokens["role"][is_word] = list(map(hash, chain.from_iterable(sentence.parse.roles for sentence in sentences)))
    tokens["tense"][is_word] = list(chain.from_iterable(sentence.parse.tenses for sentence in sentences))
    tokens["mood"][is_word] = list(chain.from_iterable(sentence.moods for sentence in sentences))
    grades = _mark(tokens, starts, sentences)
    words, readings = _words(list(rows), lift is not lift.wordnet)
    letters = np.frombuffer("".join(word.letters for word in rows).encode("utf-32-le"), np.uint32)
    glue = np.array([sentence.glue for sentence in sentences])
    lessons = _lessons(snapshot.view(Lessons), list(rows))
    words["taught"][lessons["pair"] // len(rows)] = True
    return Batch(starts, sizes, glue, tokens, words, letters, grades, lessons), _tables(snapshot, lift, readings)


def _mark(tokens: np.ndarray, starts: np.ndarray, sentences: Sequence[Analysis]) -> np.ndarray:
    """Enter the phrases, negations and fuzzy words, and return the grades."""
    role, free, phrase, degree, focus, scope, negated, denied = (
        tokens[name] for name in ("role", "free", "phrase", "degree", "focus", "scope", "negated", "denied")
    )
    grades: list[tuple[int, float, float]] = []
    for start, sentence in zip(starts.tolist(), sentences, strict=False):
        for place in sentence.parse.interchangeable:
            role[start + place], free[start + place] = 0, True
        for entry, (places, *_) in enumerate(sentence.sentence.phrases, len(sentence.plain)):
            for place in places:
                phrase[start + place] = entry
        for place in sentence.abbreviations:
            tokens["initials"][start + place] = True
        for at, target, stop in sentence.negations:
            focus[start + at], scope[start + at] = target, stop
            negated[start + min(at + 1, target) : start + stop] = denied[start + target] = True
        for each in sentence.degrees:
            degree[start + each.at], denied[start + each.at] = len(grades) // SCALES, each.negated
            if each.target >= 0 and sentence.plain[each.target].lemma in _SCALE_NAMES.get(each.category, ()):
                tokens["names_scale"][start + each.target] = True
            values = each.values()
            own = [(hash(grade.category), values[grade.category], grade.value) for grade in each.grades]
            grades += (own + [(0, 0, 0)] * SCALES)[:SCALES]
    return np.array(grades, _GRADE).reshape(-1, SCALES)


def _words(words: list[Word], with_links: bool) -> tuple[np.ndarray, list[Reading]]:
    rows: dict[object, tuple[int, Reading]] = {}
    readings = [(with_links and word.by_use) or word.reading for word in words]
    records = [
        (
            hash(word.lemma),
            hash(word.form),
            hash(word.axis),
            word.frequency,
            word.value,
            rows.setdefault(reading[1:4], (len(rows), reading))[0] if reading else -1,
            word.kind,
            len(word.letters),
            word.pole,
            word.plural,
            bool(word.reading),
            False,
            0,
        )
        for word, reading in zip(words, readings, strict=True)
    ]
    table = np.array(records, _WORD)
    table["letters"] = np.cumsum(table["length"]) - table["length"]
    return table, [reading for _, reading in rows.values()]


def _lessons(lessons: Lessons, words: list[Word]) -> np.ndarray:
    if not lessons:
        return np.empty(0, _LESSON)
    # A word with no senses can be taught too. A number is compared by its value, whatever was taught of its unit.
    readings = [
        word.reading._replace(text=word.form)
        if word.reading and word.kind != Kind.NUMBER
        else Reading(word.lemma, (), (), ())
        for word in words
    ]
    return np.array(sorted((i * len(words) + j, score) for i, j, score in lessons.between(readings, readings)), _LESSON)


def _tables(snapshot: Snapshot, lift: LiftSpace, readings: list[Reading]) -> ReadingTables:
    links, vectors = snapshot.view(sense_links), lift.vectors(readings, COARSENESS)
    counts = np.array([len(reading.synsets) for reading in readings], np.int64)
    starts, owners = np.cumsum([0, *counts]), np.repeat(np.arange(len(readings)), counts)
    senses = np.fromiter(chain.from_iterable(reading.synsets for reading in readings), np.int32)
    weights = np.fromiter(chain.from_iterable(reading.weights for reading in readings), np.float32)
    most, fields = np.zeros(len(readings), np.float32), np.full(len(readings), -1, np.int32)
    np.maximum.at(most, owners, weights)
    likelihoods = (weights / most[owners]) ** _FLATTENING
    likeliest = np.flatnonzero(likelihoods == 1)[::-1]  # Of equals, the first is written last.
    fields[owners[likeliest]] = links["fields"][senses[likeliest]]
    sparse_rows = (vectors.indptr, vectors.indices, vectors.values, starts, senses, likelihoods)
    return ReadingTables(*sparse_rows, fields, links["starts"], links["ends"], links["types"], lift.width)
