"""The rows that `add` takes, checked one by one. plan.py works out what they mean for the graph."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from numbers import Real
from typing import Any

from lexwalk.degrees import CLASSES, PAPER_CLASSES
from lexwalk.errors import InputError
from lexwalk.loader.edits.labels import split_bracket
from lexwalk.schema import PARTS_OF_SPEECH, RESERVED_TYPES, named_relation
from lexwalk.text.forms import fold

COLUMNS = {
    "term": ("term", "terms", "word", "lemma", "name"),
    "pos": ("pos", "part of speech"),
    "definition": ("definition", "gloss", "description", "meaning"),
    "examples": ("examples", "example"),
    "synonyms": ("synonyms", "synonym", "aliases", "alias"),
    "sense": ("sense", "pin", "synset"),
    "relations": ("relations", "relation"),
    "fuzzy": ("fuzzy",),
    "category": ("category", "fuzzy category", "scale"),
    "value": ("value", "fuzzy value"),
    "spread": ("spread",),
    "classes": ("classes", "fuzzy classes"),
    "source": ("source",),
}
"""The names that each column goes by. A column may also be named after one of WordNet's relations."""

SOURCE_KINDS = ("sense", "synonyms", "relations", "scale")
"""What follows a term in the name of a source, as in "mule (sense)". So does the name of a fuzzy category."""

LONGEST_NAME, LONGEST_TEXT = 200, 10_000

_FIELDS = {re.sub(r"\W", "", name): key for key, names in COLUMNS.items() for name in names}
_POS = {name: pos for pos, word in PARTS_OF_SPEECH.items() for name in (pos, word, word[:3])} | {"s": "a"}
_TAGGED = re.compile(r"(.+)#([nvar])")
_SEPARATORS = r"[;|\n]"
_COMMA, _MOST_COMMAS = re.compile(r"(?<!\d),|,(?!\d)"), 8
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True)
class Link:
    type: str
    target: str
    inverse: bool
    """Whether the edge leads from the target to the term."""


@dataclass(frozen=True, eq=False, slots=True)
class Term:
    place: str
    """Where the row stands, such as "Line 3"."""
    word: str
    pos: str | None = None
    definition: str = ""
    examples: Sequence[str] = ()
    synonyms: Sequence[str] = ()
    sense: str = ""
    links: Sequence[Link] = ()
    values: Mapping[str, float] = field(default_factory=dict)
    """By fuzzy category."""
    spread: float = 0.0
    credit: str = ""
    """Where the values come from."""
    classes: tuple[str, ...] = ()
    """The five of its fuzzy category, if the row names them."""

    @property
    def own_source(self) -> str:
        """The source of a row that was given none. A row about a term's synonyms must not replace its definition."""
        scales = [*filter(self.values.__contains__, CLASSES), *self.values]
        given = (self.definition, self.sense, self.synonyms, self.links, False, *scales)
        sources = sources_of(self.word, scales)
        return next((source for source, said in zip(sources, given, strict=True) if said), sources[0])

    @property
    def words(self) -> list[str]:
        """The term and its synonyms, as written. One with an abbreviation in brackets gives its two names too."""
        written = [self.word, *self.synonyms]
        parts = (names for word in written if len(names := split_bracket(word)[0]) > 1)
        return list(dict.fromkeys([*written, *(name for names in parts for name in names)]))

    @property
    def is_bare(self) -> bool:
        return not (self.definition or self.synonyms or self.sense or self.links or self.values)


def sources_of(word: str, categories: Iterable[str]) -> list[str]:
    """The sources that a term's rows can have when they are given none."""
    return [fold(word), *(f"{fold(word)} ({kind})" for kind in (*SOURCE_KINDS, *categories))]


@lru_cache(1000)
def field_of(column: Any) -> str | None:
    """What a column holds: a key of COLUMNS, "link" for one named after a relation, or None."""
    name = str(column).strip()
    return _FIELDS.get(re.sub(r"[\W_]", "", name.casefold())) or ("link" if named_relation(name) else None)


def read_term(place: str, row: Mapping[Any, Any], names: Collection[str] = ()) -> Term:
    """Check a row, whose cells are text, or lists and mappings. It holds no blank cell.

    `names` are the folded terms of the other rows that have a comma, and so are not parted at it.
    """
    cells: dict[str, Any] = {}
    links = []
    for column, cell in row.items():
        if (key := field_of(column)) == "link":
            links += [_link(column.strip(), target) for target in _names(cell, names)]
        elif key in cells:
            raise InputError(f"Two columns give its {key}. Rename or drop {column!r}.")
        elif key:
            cells[key] = cell
    if not fold(word := _text(cells.get("term", ""), LONGEST_NAME)):
        raise InputError("It has no term. Name it in a column called `term`.")
    pos = _text(cells.get("pos", "")).lower().rstrip(".")
    if tagged := _TAGGED.fullmatch(word):
        word, pos = tagged[1], pos or tagged[2]
    if pos and pos not in _POS:
        raise InputError(f"{pos!r:.80} is not a part of speech. Use n, v, a or r.")
    return Term(
        place,
        word,
        _POS.get(pos),
        _text(cells.get("definition", "")),
        _items(cells.get("examples", ()), r"[|\n]", LONGEST_TEXT),
        _names(cells.get("synonyms", ()), names),
        _text(cells.get("sense", ""), LONGEST_NAME),
        [*links, *_relations(cells.get("relations", ()), names)],
        dict(_values(cells)),
        _number("The spread", cells.get("spread", 0), 0),
        _text(cells.get("source", "")),
        read_classes(cells["classes"]) if "classes" in cells and "value" in cells else (),
    )


def _text(cell: Any, longest: int = LONGEST_TEXT) -> str:
    if not isinstance(cell, str | int) or isinstance(cell, bool):
        raise InputError(f"{cell!r:.80} is not text. Give it as a string.")
    if len(text := " ".join(str(cell).split())) > longest:
        raise InputError(f"{text!r:.40}... is longer than {longest:,} characters. Shorten it.")
    if _UNSTORABLE.search(text):
        raise InputError(f"{text!r:.80} holds a character that is not text. Remove it.")
    return text


def _items(cell: Any, separators: str, longest: int = LONGEST_NAME) -> list[str]:
    if isinstance(cell, str):
        cell = re.split(separators, cell)
    items = cell if isinstance(cell, Iterable) and not isinstance(cell, Mapping | bytes) else [cell]
    return list(dict.fromkeys(text for item in items if fold(text := _text(item, longest))))


def _names(cell: Any, whole: Collection[str]) -> list[str]:
    """Commas part names only in a cell with no other separator."""
    parts = _items(cell, _SEPARATORS, LONGEST_TEXT)
    if isinstance(cell, str) and not re.search(_SEPARATORS, cell.strip()):
        parts = [name for part in parts for name in _at_commas(part, whole)]
    return _items(parts, _SEPARATORS)


def _at_commas(text: str, whole: Collection[str]) -> Iterator[str]:
    """
    >>> list(_at_commas("1,2-butanol, Food, Drink, tea", {"food,_drink"}))
    ['1,2-butanol', ' Food, Drink', ' tea']
    """
    parts, start = _COMMA.split(text), 0
    while start < len(parts):
        stops = range(min(len(parts), start + _MOST_COMMAS + 1), start + 1, -1) if whole else ()
        stop = next((stop for stop in stops if fold(",".join(parts[start:stop])) in whole), start + 1)
        yield ",".join(parts[start:stop])
        start = stop


def _relations(cell: Any, whole: Collection[str]) -> Iterator[Link]:
    if isinstance(cell, str):
        parts = (re.match(r"([^:=%,]+[:=])?(.*)", part) for part in _items(cell, _SEPARATORS, LONGEST_TEXT))
        cell = [
            (part[1] or "") * (at == 0) + name
            for part in filter(None, parts)
            for at, name in enumerate(_at_commas(part[2], whole))
            if name.strip() or at == 0
        ]
    return (_link(*pair) for pair in _pairs(cell, "HYPERNYM: software", _SEPARATORS))


def _pairs(cell: Any, example: str, separators: str) -> Iterator[tuple[str, Any]]:
    """From a mapping, a list of pairs, or text such as "a: b, c; d: e"."""
    if isinstance(cell, Mapping):
        cell = [pair for pair in cell.items() if pair[1] is not None]
    name = None
    for item in cell if isinstance(cell, list | tuple) else _items(cell, separators, LONGEST_TEXT):
        if isinstance(item, Mapping) and item.keys() == {"type", "target"}:
            item = item["type"], item["target"]
        if isinstance(item, str):  # A sense key has colons too.
            found = re.fullmatch(r"([^:=%]+)[:=](.*)", item, re.DOTALL)
            item = found.groups() if found else (name, item)
        if not (isinstance(item, list | tuple) and len(item) == 2 and item[0]):
            raise InputError(f"Cannot read {cell!r:.80}. Write it like {example!r}.")
        name, values = _text(item[0], LONGEST_NAME), item[1]
        yield from ((name, each) for each in (values if isinstance(values, list | tuple) else [values]))


def _link(name: str, target: Any) -> Link:
    plain = re.fullmatch(r"[\w -]+", name)
    type, inverse = named_relation(name) or (re.sub("[ -]", "_", name.upper()) if plain else name, False)
    if type in RESERVED_TYPES:
        raise InputError(f"{type} is not a relation between two concepts. Choose another name.")
    if not (type and fold(word := _text(target, LONGEST_NAME))):
        raise InputError(f"The relation {name!r} lacks its name or its target. Write it like 'HYPERNYM: software'.")
    return Link(type, word, inverse)


def _values(cells: dict[str, Any]) -> Iterator[tuple[str, float]]:
    pairs = list(_pairs(cells.get("fuzzy", ()), "size: 0.8", r"[;|\n]|,(?!\d)"))
    # A glossary may have a `category` of its own.
    if "value" in cells or str(cells.get("category")).strip().lower() in PAPER_CLASSES:
        pairs.append((_text(cells.get("category", "")), cells.get("value", "")))
    for category, cell in pairs:
        yield read_category(category), _number(f"The value for {category}", cell, -1)


def read_category(cell: Any) -> str:
    if not any(map(str.isalpha, name := _text(cell, LONGEST_NAME).lower())):
        raise InputError(f"{name!r} is not a fuzzy category. Choose from {', '.join(CLASSES)}, or name your own.")
    return name


def read_classes(cell: Any) -> tuple[str, ...]:
    names = tuple(name.lower() for name in _items(cell, r"[;|,\n]"))
    if len(names) != 5 or len(set(names)) != 5 or isinstance(cell, set | frozenset):
        raise InputError(f"A scale has five different classes, listed from lowest to highest, not {cell!r:.80}.")
    return names


def _number(name: str, cell: Any, least: float) -> float:
    try:
        value = float(cell if isinstance(cell, Real) else str(cell).replace(",", ".").replace("\u2212", "-"))
    except (ValueError, OverflowError):
        value = float("nan")
    if isinstance(cell, bool) or not least <= value <= 1:
        raise InputError(f"{name} must be a number from {least} to 1, not {cell!r:.80}.")
    return value
