"""How words of other languages are named, and how the Interlingual Index (ILI) numbers WordNet 3.0."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from lexwalk.errors import InputError
from lexwalk.graph import Graph

ENGLISH = "en"
OFFSET = re.compile(r"([0-9]{8})-([nvars])")

_CODE = r"[a-z]{2,3}(?:[-_][a-z0-9]{2,8})*"
_TAGGED = re.compile(rf"(.+)@({_CODE})(#.*)?", re.IGNORECASE | re.DOTALL)
_PLAIN_MARKS = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc", "'") | {"\u0130": "i"})
_SYNSETS_OF_3_0 = 117_659


def language_code(name: object) -> str:
    """One code for all of a language's names in ISO 639 and BCP 47.

    >>> language_code("ita"), language_code("IT"), language_code("cmn"), language_code("pt_br")
    ('it', 'it', 'zh', 'pt-BR')
    """
    if isinstance(name, str) and (code := _standard_code(name.strip())):
        return code
    raise InputError(f"{name!r:.80} is not a language code. Give one such as it or ita.")


@lru_cache(256)
def _standard_code(name: str) -> str | None:
    from langcodes import LanguageTagError, standardize_tag

    try:
        return standardize_tag(name, macro=True) if re.fullmatch(_CODE, name, re.IGNORECASE) else None
    except LanguageTagError:
        return None


def split_language(text: str) -> tuple[str, str] | None:
    """A word and the language that it is tagged with, if any.

    >>> split_language("cane@it#n"), split_language("cane#n@ita"), split_language("cane")
    (('cane#n', 'it'), ('cane#n', 'ita'), None)
    """
    match = _TAGGED.fullmatch(text.strip())
    return (match[1] + (match[3] or ""), match[2]) if match else None


def foreign_form(text: str) -> str:
    """Spell a word as the graph does: in lower case and with underscores for spaces. Accents stay.

    >>> foreign_form(" Città  Eterna")
    'città_eterna'
    """
    return "_".join(unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS).lower().split())


def numbered_by_ili(offsets: Iterable[str]) -> dict[str, str]:
    """Each ILI with its synset, given all of WordNet 3.0's: adjectives, adverbs, verbs and nouns, by offset.

    >>> numbered_by_ili(["00001740-n", "00002098-a", "00001740-a"])
    {'i1': '00001740-a', 'i2': '00002098-a', 'i3': '00001740-n'}
    """
    ordered = sorted(offsets, key=lambda offset: ("arvn".index(offset[-1]), offset))
    return {f"i{number}": offset for number, offset in enumerate(ordered, 1)}


def synsets_by_ili(graph: Graph) -> dict[str, int]:
    """The Synset row of each ILI: as stored, and in a whole WordNet 3.0 as follows from the order of its synsets."""
    synsets, found = graph.nodes["Synset"], {}
    if graph.name == "WordNet 3.0":
        rows = {id: row for row, id in enumerate(synsets["id"]) if OFFSET.fullmatch(id) and id[-1] != "s"}
        if len(rows) == _SYNSETS_OF_3_0:
            found = {ili: rows[offset] for ili, offset in numbered_by_ili(rows).items()}
    return found | {ili: row for row, ili in enumerate(synsets["ili"]) if ili}
