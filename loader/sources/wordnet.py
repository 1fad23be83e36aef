"""A folder of Princeton WordNet files, read into a Graph with NLTK's reader."""

import re
import shutil
import tempfile
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader, WordNetError

from lexwalk.errors import InputError
from lexwalk.graph import Graph, GraphBuilder
from lexwalk.loader.sources.gloss_edges import link_glosses
from lexwalk.loader.sources.relations import relate
from lexwalk.loader.sources.sense_weights import sense_weight
from lexwalk.schema import PARTS_OF_SPEECH, SENSE
from lexwalk.text.forms import fold

_PARTS = ("noun", "verb", "adj", "adv")
FILES = ("index.sense", *(name for part in _PARTS for name in (f"data.{part}", f"index.{part}", f"{part}.exc")))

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

_LEXICOGRAPHER_FILES = (
    "adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body noun.cognition "
    "noun.communication noun.event noun.feeling noun.food noun.group noun.location noun.motive noun.object noun.person "
    "noun.phenomenon noun.plant noun.possession noun.process noun.quantity noun.relation noun.shape noun.state "
    "noun.substance noun.time verb.body verb.change verb.cognition verb.communication verb.competition "
    "verb.consumption verb.contact verb.creation verb.emotion verb.motion verb.perception verb.possession verb.social "
    "verb.stative verb.weather adj.ppl"
)
_KEY_PARTS_OF_SPEECH = dict(zip("12345", "nvara", strict=True))


class _Reader(WordNetCorpusReader):
    def map_wn(self, version: str = "wordnet") -> None:
        """Skip the mapping to NLTK's own copy of WordNet, which need not be installed."""


@contextmanager
def nltk_reader(folder: Path) -> Iterator[WordNetCorpusReader]:
    """NLTK's reader on a private copy of the folder: it refuses linked files, and folders off its data path."""
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        raise InputError(f"{folder} lacks {', '.join(missing)}. Give the folder of WordNet's data files, often `dict`.")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as copy:
        lexnames = "".join(f"{i:02} {name} 0\n" for i, name in enumerate(_LEXICOGRAPHER_FILES.split()))
        Path(copy, "lexnames").write_text(lexnames, "utf-8")
        for name in (*FILES, "lexnames", "cntlist.rev"):
            if (folder / name).is_file():
                shutil.copyfile(folder / name, Path(copy, name))
        for file in Path(copy).iterdir():
            file.chmod(0o600)
        for file in Path(copy).glob("*.exc"):  # People edit these, and NLTK fails on a blank line.
            lines = file.read_text("utf-8-sig").splitlines()
            file.write_text("".join(f"{line}\n" for line in lines if line.strip()), "utf-8")
        nltk.data.path.append(copy)
        try:
            with warnings.catch_warnings(action="ignore"):  # that it has no other languages
                reader = _Reader(copy, None)
            yield reader
        finally:
            nltk.data.path.remove(copy)


def read_wordnet(folder: Path) -> Graph:
    """The graph of a WordNet: its words, senses, synsets, relations and gloss edges."""
    builder = GraphBuilder()
    try:
        with nltk_reader(folder) as reader:
            builder.node("Lexicon", f"WordNet {reader.get_version() or folder.name}")
            synsets = {(_pos(synset.pos()), synset.offset()): synset for synset in reader.all_eng_synsets()}
            for synset in synsets.values():
                _add_synset(builder, synset)
                _add_relations(builder, synset, synsets)
            with reader.open("index.sense") as lines:
                _add_senses(builder, lines.read().splitlines(), synsets)
            _add_irregular_forms(builder, reader)
    except InputError:
        raise
    except (WordNetError, LookupError, ValueError, AttributeError, StopIteration, RuntimeError) as error:
        raise InputError(f"The WordNet files in {folder} are damaged or cut short ({error!r:.200}).") from error
    link_glosses(builder)
    return builder.build()


def _pos(letter: str) -> str:
    return "a" if letter == "s" else letter


def _add_synset(builder: GraphBuilder, synset: Any) -> None:
    builder.node(
        "Synset",
        synset.name(),
        id=f"{synset.offset():08}-{_pos(synset.pos())}",
        pos=_pos(synset.pos()),
        lemmas=synset.lemma_names(),
        definition=re.sub(r"(?:\s*;){2,}", ";", synset.definition()),  # NLTK leaves a semicolon for each example.
        examples=synset.examples(),
        lexname=synset.lexname(),
        frames=sorted(synset.frame_ids()),
    )


def _add_relations(builder: GraphBuilder, synset: Any, synsets: dict[tuple[str, int], Any]) -> None:
    # NLTK's public calls leave out some pointers, such as a domain that is set on one word of a synset.
    for symbol, targets in synset._pointers.items():
        for pos, offset in targets if symbol in _POINTERS else ():
            relate(builder, _POINTERS[symbol], synset.name(), synsets[_pos(pos), offset].name())
    for (word, symbol), targets in synset._lemma_pointers.items():
        for pos, offset, place in targets if symbol in _POINTERS else ():
            other = synsets[_pos(pos), offset]
            words = fold(word), fold(other.lemma_names()[place])
            relate(builder, _POINTERS[symbol], synset.name(), other.name(), words)


def _add_senses(builder: GraphBuilder, lines: list[str], synsets: dict[tuple[str, int], Any]) -> None:
    for line in lines:
        key, offset, rank, count = line.split()
        lemma, _, rest = key.partition("%")
        lemma, pos = fold(lemma), _KEY_PARTS_OF_SPEECH[rest[0]]
        synset = synsets[pos, int(offset)]
        weight = sense_weight(int(count), int(rank), fold(synset.lemma_names()[0]) == lemma)
        word = builder.word(lemma, pos)
        builder.edge(SENSE, word, synset.name(), weight=weight, rank=int(rank), count=int(count), key=key)


def _add_irregular_forms(builder: GraphBuilder, reader: WordNetCorpusReader) -> None:
    # NLTK keeps only the last line for a form, and some have several: "involucra involucre", "involucra involucrum".
    for pos, part in zip(PARTS_OF_SPEECH, _PARTS, strict=True):
        with reader.open(f"{part}.exc") as file:
            lines = [list(map(fold, line.split())) for line in file.read().splitlines()]
        for form, lemma in dict.fromkeys((line[0], lemma) for line in lines for lemma in line[1:]):
            if word := builder.nodes["TokenPOS"].get(f"{lemma}#{pos}"):
                word.setdefault("forms", []).append(form)
