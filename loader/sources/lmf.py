"""A WN-LMF file, such as Open English WordNet, read into a Graph with the `wn` library's parser.

The parser needs no database, so the user's own `wn` data is never opened.
"""

import gzip
import lzma
import re
import tarfile
import tempfile
import zlib
from codecs import BOM_UTF8
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from io import BytesIO
from itertools import count
from pathlib import Path
from typing import Any
from xml.parsers import expat

from lexwalk.errors import InputError, require
from lexwalk.graph import Graph, GraphBuilder
from lexwalk.loader.sources.gloss_edges import gloss_edges
from lexwalk.loader.sources.relations import relate
from lexwalk.loader.sources.sense_weights import sense_weight
from lexwalk.progress import say
from lexwalk.schema import DEFINED_WITH, RELATIONS, RESERVED_TYPES, SENSE, is_relation, named_relation
from lexwalk.text.forms import fold

_POS = {"n": "n", "v": "v", "a": "a", "s": "a", "r": "r"}
_SENSE_KEY = re.compile(r".+%[1-5]:\d\d:\d\d:.*:.*")
_OFFSET = re.compile(r"(\d{8})-[nvasr]$")
_ANTONYMS = ("anto_gradable", "anto_simple", "anto_converse")
_DECOMPRESS: dict[bytes, Callable[[bytes], bytes]] = {b"\x1f\x8b": gzip.decompress, b"\xfd7": lzma.decompress}
_DAMAGED_ARCHIVE = (tarfile.TarError, gzip.BadGzipFile, lzma.LZMAError, zlib.error, EOFError)


@dataclass
class _Sense:
    element: dict[str, Any]
    entry: str
    written: str
    lemma: str
    word: str
    rank: int = 0


def read_lmf(path: Path) -> Graph:
    """The graph of all the lexicons in a file, which may be compressed or an archive."""
    lexicons = _parse(Path(path))
    builder = GraphBuilder()
    for lexicon in lexicons:
        builder.node("Lexicon", f"{lexicon['label']} {lexicon['version']}")
    entries, synsets = _merged(lexicons, "entries"), _merged(lexicons, "synsets")
    members = defaultdict(list)
    for sense in _read_words(builder, entries, synsets):
        members[sense.element["synset"]].append(sense)
    if not members:
        raise InputError(f"{path} has no noun, verb, adjective or adverb with a synset. Give a wordnet that has some.")
    names = _add_synsets(builder, synsets, members)
    senses = {sense.element["id"]: sense for each in members.values() for sense in each}
    for id, name in names.items():
        for link in synsets[id].get("relations", ()):
            if link["target"] in names:
                _relate(builder, link, name, names[link["target"]])
    for sense in senses.values():
        for link in sense.element.get("relations", ()):
            other = senses.get(link["target"])
            if end := names.get(other.element["synset"] if other else link["target"]):
                _relate(builder, link, names[sense.element["synset"]], end, other and (sense.lemma, other.lemma))
    if all(lexicon["language"].lower().split("-")[0] not in ("en", "eng") for lexicon in lexicons):
        say("This wordnet is not English. Inflections and the words of definitions are still read by English rules.")
    graph = builder.build(gloss_edges(builder))
    _check_relations(path, graph, lexicons)
    return graph


def _check_relations(path: Path, graph: Graph, lexicons: list[dict[str, Any]]) -> None:
    """Refuse a wordnet that is only words for another's synsets."""
    needed = {each["id"] for lexicon in lexicons for each in lexicon.get("requires", ())}
    needed -= {lexicon["id"] for lexicon in lexicons}
    if not any(map(is_relation, graph.edges)) and (needed or DEFINED_WITH not in graph.edges):
        raise InputError(
            f"{path} has no relations of its own, so its words would be unrelated. If it builds on English, "
            "use `lexwalk add` with this file, which ties its words to the loaded synsets."
        )
    if needed:
        say(f"This wordnet builds on {min(needed)}, whose relations the file lacks. To have them, `add` it instead.")


def lexicon_attributes(path: Path) -> list[dict[str, str]]:
    """The attributes of each lexicon in a file, such as its `license`."""

    def read(file: Path) -> list[dict[str, str]]:
        found, parser = [], expat.ParserCreate()

        def start(tag: str, attributes: dict[str, str]) -> None:
            if tag in ("Lexicon", "LexiconExtension"):
                found.append(attributes)

        parser.StartElementHandler = start
        with suppress(expat.ExpatError), file.open("rb") as content:  # `read_lmf` reports what is wrong.
            parser.ParseFile(content)
        return found

    return read_each(path, read)


def read_each(path: Path, read: Callable[[Path], list[Any]]) -> list[Any]:
    """All that `read` finds in the WN-LMF files that a path holds."""
    wn, lmf, project = (require(module, "lmf") for module in ("wn", "wn.lmf", "wn.project"))
    try:
        with tempfile.TemporaryDirectory() as folder:
            _copy_without_byte_order_marks(path, plain := Path(folder, path.name))
            files = (package.resource_file() for package in project.iterpackages(plain))
            return [each for file in files if lmf.is_lmf(file) for each in read(file)]
    except (wn.Error, *_DAMAGED_ARCHIVE, AssertionError, LookupError, ValueError) as error:
        cause = str(error) or "an element lacks a required attribute"
        raise InputError(
            f"{path} is not a valid WN-LMF file ({cause:.200}). It must start with the XML declaration and the DOCTYPE "
            "of WN-LMF, each on its own line. `python -m wn validate` shows more."
        ) from error


def _copy_without_byte_order_marks(path: Path, copy: Path) -> None:
    """Write a file or an archive uncompressed and without the marks, since `wn` refuses or skips a file with one."""
    if not tarfile.is_tarfile(path):
        content = path.read_bytes()
        decompress = _DECOMPRESS.get(content[:2], bytes)
        copy.write_bytes(decompress(content).removeprefix(BOM_UTF8))
        return
    with tarfile.open(path) as archive, tarfile.open(copy, "w") as plain:
        for member in archive:
            file = archive.extractfile(member) if member.isfile() else None
            content = file.read().removeprefix(BOM_UTF8) if file else b""
            member.size = len(content)
            plain.addfile(member, BytesIO(content))


def _parse(path: Path) -> list[dict[str, Any]]:
    lexicons = read_each(path, lambda file: require("wn.lmf", "lmf").load(file, None)["lexicons"])
    given = {lexicon["id"] for lexicon in lexicons}
    for lexicon in lexicons:
        if (base := lexicon.get("extends", lexicon)["id"]) not in given:
            raise InputError(
                f"{path} only extends the wordnet {base!r}. Put both in one file, or in one wn collection. "
                "If it gives that wordnet's synsets words of another language, use `lexwalk add`."
            )
    return sorted(lexicons, key=lambda lexicon: "extends" in lexicon)


def _merged(lexicons: list[dict[str, Any]], key: str) -> dict[str, dict[str, Any]]:
    """The elements of a kind by id. What an extension says of an element is added to that element."""
    merged: dict[str, dict[str, Any]] = {}
    for element in (element for lexicon in lexicons for element in lexicon.get(key, ())):
        if not element.get("external"):
            merged[element["id"]] = element
        elif base := merged.get(element["id"]):
            for name in ("definitions", "examples", "relations", "forms", "counts"):
                base[name] = [
                    *base.get(name, ()),
                    *(each for each in element.get(name, ()) if not each.get("external")),
                ]
            base["senses"] = list(_merged([base, element], "senses").values())
    return merged


def _read_words(builder: GraphBuilder, entries: dict[str, Any], synsets: dict[str, Any]) -> Iterator[_Sense]:
    """Add the words and their forms, and rank the senses of each."""
    by_word: dict[str, list[_Sense]] = defaultdict(list)
    for id, entry in entries.items():
        written, pos = entry["lemma"]["writtenForm"].strip(), _POS.get(entry["lemma"]["partOfSpeech"])
        senses = [sense for sense in entry.get("senses", ()) if sense["synset"] in synsets]
        if pos and senses and (lemma := fold(written)):
            word = builder.nodes["TokenPOS"][builder.word(lemma, pos)]
            forms = {fold(form["writtenForm"]) for form in entry.get("forms", ())} - {"", lemma}
            word["forms"] = sorted(forms.union(word.get("forms", ())))
            by_word[word["name"]] += [_Sense(sense, id, written, lemma, word["name"]) for sense in senses]
            for sense in senses:
                synsets[sense["synset"]].setdefault("partOfSpeech", pos)
    for senses in by_word.values():
        # "Turkey" and "turkey" are two entries of one word. Without a stated order, the name comes last.
        senses.sort(key=lambda sense: (sense.element.get("n") or len(senses), not sense.written.islower()))
        ranks: dict[str, int] = {}
        for sense in senses:
            sense.rank = ranks.setdefault(sense.element["synset"], len(ranks) + 1)
            yield sense


def _add_synsets(builder: GraphBuilder, synsets: dict[str, Any], members: dict[str, list[_Sense]]) -> dict[str, str]:
    """Add the synsets with their senses. Return their names, which are made as NLTK makes them."""
    names = {}
    for id, synset in synsets.items():
        senses, letter = members.get(id, []), synset.get("partOfSpeech")
        if letter not in _POS and not senses:
            continue
        letter = letter if letter in _POS else senses[0].word[-1]
        order = {member: place for place, member in enumerate(synset.get("members") or ())}
        senses.sort(key=lambda sense: order.get(sense.entry, order.get(sense.element["id"], len(order))))
        head, rank = (senses[0].lemma, senses[0].rank) if senses else (fold(id), 1)
        candidates = (f"{head}.{letter}.{number:02}" for number in count(rank))
        name = names[id] = next(name for name in candidates if name not in builder.nodes["Synset"])
        examples = [
            *synset.get("examples", ()),
            *(each for sense in senses for each in sense.element.get("examples", ())),
        ]
        offset = _OFFSET.search(id)
        builder.node(
            "Synset",
            name,
            id=f"{offset[1]}-{_POS[letter]}" if offset else id,
            ili=synset.get("ili", "") if synset.get("ili") != "in" else "",
            lexicon_id=id if offset else "",
            pos=_POS[letter],
            lemmas=list(dict.fromkeys("_".join(sense.written.split()) for sense in senses)),
            definition="; ".join(each["text"] for each in synset.get("definitions", ())),
            examples=list(dict.fromkeys(each["text"] for each in examples)),
            lexname=synset.get("lexfile") or (synset["meta"] or {}).get("subject", ""),
        )
        counts: Counter[str] = Counter()
        for sense in senses:
            counts[sense.word] += sum(max(each["value"], 0) for each in sense.element.get("counts", ()))
        for sense in senses:
            weight = sense_weight(counts[sense.word], sense.rank, sense.lemma == head)
            builder.edge(
                SENSE, sense.word, name, weight=weight, rank=sense.rank, count=counts[sense.word], key=_key(sense)
            )
    return names


def _key(sense: _Sense) -> str:
    """Princeton's sense key, which a file gives as `dc:identifier` or escapes into the sense's id."""
    key = (sense.element["meta"] or {}).get("identifier", "")
    if "__" in sense.element["id"] and not _SENSE_KEY.fullmatch(key):
        rest = sense.element["id"].rpartition("__")[2].replace("-sp-", "_").replace(".", ":")
        key = f"{sense.lemma}%{rest}"
    return key if _SENSE_KEY.fullmatch(key) else ""


def _relate(builder: GraphBuilder, link: dict[str, Any], start: str, end: str, words: Any = None) -> None:
    type, inverse, symmetric = _type(link["relType"], (link["meta"] or {}).get("type", ""))
    if inverse or (symmetric and start > end):
        start, end, words = end, start, words and words[::-1]
    relate(builder, type, start, end, words)


@cache
def _type(name: str, subtype: str) -> tuple[str, bool, bool]:
    """The edge type for a relation of WN-LMF, whether that is its inverse, and whether it is symmetric."""
    if found := named_relation("antonym" if name in _ANTONYMS else name):
        return *found, RELATIONS[found[0]].symmetric
    # A relation that Princeton lacks keeps its name. Of it and its inverse, the shorter is stored.
    name = subtype if name == "other" and subtype else name
    opposite = require("wn.constants", "lmf").REVERSE_RELATIONS.get(name)
    stored = min(name, opposite or name, key=lambda each: (len(each), each))
    type = fold(stored).upper()
    return "OTHER" if not type or type in RESERVED_TYPES else type, stored != name, opposite == name
