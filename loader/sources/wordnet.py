"""A folder of Princeton WordNet files, read into a Graph. The manual pages wndb and senseidx give their format."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from lexwalk.errors import InputError
from lexwalk.graph import Graph, GraphBuilder
from lexwalk.loader.sources.gloss_edges import gloss_edges
from lexwalk.loader.sources.relations import relate
from lexwalk.loader.sources.sense_weights import sense_weight
from lexwalk.schema import PARTS_OF_SPEECH, SENSE
from lexwalk.text.forms import fold

_PARTS = dict(zip(PARTS_OF_SPEECH, ("noun", "verb", "adj", "adv"), strict=True))
FILES = (
    "index.sense",
    *(name for part in _PARTS.values() for name in (f"data.{part}", f"index.{part}", f"{part}.exc")),
)

_POINTERS = {
    "@": "HYPERNYM",
    "@i": "INSTANCE_HYPERNYM",
    "%p": "PART_MERONYM",
    "%m": "MEMBER_MERONYM",
    "%s": "SUBSTANCE_MERONYM",
    "*": "ENTAILS",
    ">": "CAUSES",
    "!": "ANTONYM",
    "&": "SIMILAR_TO",
    "^": "ALSO_SEE",
    "$": "VERB_GROUP",
    "=": "ATTRIBUTE",
    "+": "DERIVATION",
    "\\": "PERTAINYM",
    "<": "PARTICIPLE",
    ";c": "TOPIC_DOMAIN",
    ";r": "REGION_DOMAIN",
    ";u": "USAGE_DOMAIN",
}
"""The other pointer symbols are the inverses of these."""

LEXICOGRAPHER_FILES = (
    "adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body noun.cognition "
    "noun.communication noun.event noun.feeling noun.food noun.group noun.location noun.motive noun.object noun.person "
    "noun.phenomenon noun.plant noun.possession noun.process noun.quantity noun.relation noun.shape noun.state "
    "noun.substance noun.time verb.body verb.change verb.cognition verb.communication verb.competition "
    "verb.consumption verb.contact verb.creation verb.emotion verb.motion verb.perception verb.possession verb.social "
    "verb.stative verb.weather adj.ppl"
).split()
_KEY_PARTS_OF_SPEECH = dict(zip("12345", "nvara", strict=True))
_VERSION = re.compile(r"Word[nN]et (\d+\+?|\d+\.\d+) Copyright")
_EXAMPLE, _SEMICOLONS = re.compile(r'"([^"]*)"'), re.compile(r"(?:\s*;){2,}")
_POSITION = re.compile(r"\([^()]*\)$")
"""Where an adjective may stand, as in "galore(ip)"."""

T = TypeVar("T")


class _Synsets(dict[tuple[str, int], dict[str, Any]]):
    """Their nodes, by part of speech and offset."""

    def __missing__(self, key: tuple[str, int]) -> dict[str, Any]:
        raise ValueError(f"data.{_PARTS[key[0]]} lacks the synset {key[1]:08}")


class _Entry(NamedTuple):
    """A line of a data file."""

    offset: int
    type: str
    """The part of speech, or "s" for a satellite adjective."""
    properties: dict[str, Any]
    pointers: list[str]
    """Four fields each: a symbol, the target's offset and part of speech, and the numbers of the two words."""


def read_wordnet(folder: Path) -> Graph:
    """The graph of a WordNet: its words, senses, synsets, relations and gloss edges."""
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise InputError(f"{folder} lacks {', '.join(missing)}. Give the folder of WordNet's data files, often `dict`.")
    builder = GraphBuilder()
    try:
        version = _VERSION.search(_text(folder / "data.adj"))
        builder.node("Lexicon", f"WordNet {version[1] if version else folder.name}")
        synsets = _add_synsets(builder, folder)
        _add_senses(builder, folder, synsets)
        _add_irregular_forms(builder, folder)
    except (LookupError, ValueError) as error:
        raise InputError(f"The WordNet files in {folder} are damaged or cut short: {error}.") from error
    return builder.build(gloss_edges(builder))


def _text(file: Path) -> str:
    try:
        return file.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ValueError(f"{file.name} is not in UTF-8") from error


def _parsed(file: Path, parse: Callable[[str], T]) -> Iterator[T]:
    """Each line but the blank ones and those of the licence, which are indented."""
    for number, line in enumerate(_text(file).split("\n"), 1):
        if line[:1].strip():
            try:
                yield parse(line)
            except (LookupError, ValueError) as error:
                raise ValueError(f"line {number} of {file.name} cannot be read") from error


def _pos(letter: str) -> str:
    return "a" if letter == "s" else letter


def _entry(line: str) -> _Entry:
    head, gloss = line.split("|", 1)
    offset, file, type, words, *fields = head.split()
    pointers = 2 * int(words, 16) + 1
    frames = pointers + 4 * int(fields[pointers - 1])
    if len(fields) < frames:
        raise ValueError(f"Synset {offset} lacks some of its pointers.")
    frames_and_words = zip(fields[frames + 2 :: 3], fields[frames + 3 :: 3], strict=True)
    properties = {
        "id": f"{int(offset):08}-{_pos(type)}",
        "pos": _pos(type),
        "lemmas": [_POSITION.sub("", word) for word in fields[: pointers - 1 : 2]],
        "definition": _SEMICOLONS.sub(";", _EXAMPLE.sub("", gloss).strip().strip("; ")),
        "examples": _EXAMPLE.findall(gloss),
        "lexname": LEXICOGRAPHER_FILES[int(file)],
        "frames": sorted(int(frame) for frame, word in frames_and_words if word == "00"),  # those of all its words
    }
    return _Entry(int(offset), type, properties, fields[pointers:frames])


def _index_entry(line: str) -> tuple[str, list[int]]:
    """A word and the offsets of its synsets."""
    fields = line.split()
    return fields[0], list(map(int, fields[-int(fields[2]) :]))


def _sense_entry(line: str) -> tuple[str, str, int, int, int]:
    """A sense's key, part of speech, offset, rank and count."""
    key, offset, rank, count = line.split()
    return key, _KEY_PARTS_OF_SPEECH[key.partition("%")[2][0]], int(offset), int(rank), int(count)


def _add_synsets(builder: GraphBuilder, folder: Path) -> _Synsets:
    synsets, pointers = _Synsets(), []
    for pos, part in sorted(_PARTS.items(), key=itemgetter(1)):  # This orders the pairs of words on an edge.
        entries = {entry.offset: entry for entry in _parsed(folder / f"data.{part}", _entry)}
        senses = dict(_parsed(folder / f"index.{part}", _index_entry))
        satellites = {offset for offset, entry in entries.items() if entry.type == "s"}
        for offset, entry in entries.items():
            # The name is NLTK's, which counts a satellite among its word's satellites alone.
            word = entry.properties["lemmas"][0].lower()
            if offset not in senses.get(word, ()):
                raise ValueError(f"index.{part} lacks the synset {offset:08} of {word!r}")
            offsets = [each for each in senses[word] if entry.type != "s" or each in satellites]
            name = f"{word}.{entry.type}.{offsets.index(offset) + 1:02}"
            synsets[pos, offset] = builder.node("Synset", name, **entry.properties)
            pointers.append(entry.pointers)
    for synset, own in zip(synsets.values(), pointers, strict=True):
        _add_relations(builder, synset, own, synsets)
    return synsets


def _add_relations(builder: GraphBuilder, synset: dict[str, Any], pointers: list[str], synsets: _Synsets) -> None:
    between_words = defaultdict(list)
    for at in range(0, len(pointers), 4):
        symbol, offset, pos, words = pointers[at : at + 4]
        if type := _POINTERS.get(symbol):
            other = synsets[_pos(pos), int(offset)]
            if words == "0000":
                relate(builder, type, synset["name"], other["name"])
            else:
                word, other_word = synset["lemmas"][int(words[:2], 16) - 1], other["lemmas"][int(words[2:], 16) - 1]
                between_words[word, type].append((other["name"], other_word))
    for (word, type), targets in between_words.items():  # An edge lists its pairs word by word.
        for name, other_word in targets:
            relate(builder, type, synset["name"], name, (fold(word), fold(other_word)))


def _add_senses(builder: GraphBuilder, folder: Path, synsets: _Synsets) -> None:
    for key, pos, offset, rank, count in _parsed(folder / "index.sense", _sense_entry):
        lemma, synset = fold(key.partition("%")[0]), synsets[pos, offset]
        weight = sense_weight(count, rank, fold(synset["lemmas"][0]) == lemma)
        word = builder.word(lemma, pos)
        builder.edge(SENSE, word, synset["name"], weight=weight, rank=rank, count=count, key=key)
    if not builder.nodes["TokenPOS"]:
        raise ValueError("index.sense is empty")


def _add_irregular_forms(builder: GraphBuilder, folder: Path) -> None:
    # A form may have several lines: "involucra involucre", "involucra involucrum".
    for pos, part in _PARTS.items():
        lines = [list(map(fold, line.split())) for line in _text(folder / f"{part}.exc").splitlines()]
        for form, lemma in dict.fromkeys((line[0], lemma) for line in lines for lemma in line[1:]):
            if word := builder.nodes["TokenPOS"].get(f"{lemma}#{pos}"):
                word.setdefault("forms", []).append(form)
