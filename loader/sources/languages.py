"""Wordnets of other languages that build on English: Open Multilingual Wordnet tables, and WN-LMF files."""

import re
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from lexwalk.errors import InputError
from lexwalk.loader.sources.opening import open_bytes, open_text, suffix_of, unquoted
from lexwalk.loader.sources.reports import Problems
from lexwalk.text.languages import ENGLISH, OFFSET, foreign_form, language_code

ARCHIVES = (".xz", ".tar", ".tgz", ".txz")

_TABLE_ROW = re.compile(r'(?<![^\r\n])"?[0-9]{8}-[a-z]"?[\t,;]"?(?:[\w-]+:)?(?:lemma|def|exe)\b')
"""A table with commas is recognised too, so that its error says what is wrong."""
_LEMMA = re.compile(r"(?:([\w-]+):)?lemma")
_GAPS = ("GAP!", "PSEUDOGAP!")
"""MultiWordNet's marks for a concept that the language has no word for."""


class ForeignSense(NamedTuple):
    language: str
    lemma: str
    """As `foreign_form` spells it."""
    offset: str
    """Such as `02084071-n`, or empty."""
    ili: str = ""
    synset_id: str = ""
    """The lexicon's own."""
    forms: tuple[str, ...] = ()


def is_omw_table(suffix: str, top: str) -> bool:
    return bool(_TABLE_ROW.search(top))


def is_lmf(suffix: str, top: str) -> bool:
    return suffix in ARCHIVES or bool(top.lstrip().startswith("<") and re.search(r"<LexicalResource\b", top))


def read_omw_table(path: Path, encoding: str = "utf-8") -> list[ForeignSense]:
    """Read the rows `OFFSET<tab>ita:lemma<tab>WORD`. A row with a bare `lemma` is in the language of the first line."""
    senses, problems, declared = [], Problems(), ""
    with open_text(path, encoding) as file:
        for number, line in enumerate(file, 1):
            cells = [unquoted(cell) for cell in line.split("\t")]
            if cells[0].startswith("#"):
                declared = declared or "".join(cells[1:2])
            elif any(cells):
                with problems.at(f"Line {number}"):
                    senses += _table_row(cells, declared)
    problems.check()
    return _checked(path, senses)


def _table_row(cells: list[str], declared: str) -> list[ForeignSense]:
    if len(cells) < 3 or not re.fullmatch(r"[0-9]{8}-[a-z]", cells[0]):
        raise InputError("A row is an offset, a type and a word, parted by tabs, as in 02084071-n, ita:lemma, cane.")
    if not (kind := _LEMMA.fullmatch(cells[1])) or cells[2] in ("", *_GAPS):
        return []
    if not (kind[1] or declared):
        raise InputError("The row names no language. Write its type as, for example, ita:lemma.")
    return [ForeignSense(language_code(kind[1] or declared), foreign_form(cells[2]), _offset(cells[0]))]


def read_foreign_lmf(path: Path) -> list[ForeignSense]:
    """Read the lexicons of a WN-LMF file, or of an archive of them. English ones are passed over."""
    from lexwalk.loader.sources.lmf import read_each

    return _checked(path, read_each(path, _lmf_senses) if suffix_of(path) in ARCHIVES else _lmf_senses(path))


def _lmf_senses(path: Path) -> list[ForeignSense]:
    try:
        with open_bytes(path) as file:
            resource = ElementTree.parse(file).getroot()
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not well-formed XML ({error}). Correct it, or get it again.") from None
    ilis = {synset.get("id"): synset.get("ili", "") for synset in resource.iter("Synset")}
    senses = []
    for lexicon in resource:
        if not lexicon.get("language"):
            raise InputError(f'A lexicon of {path} names no language. Give it one, as in language="da".')
        language = language_code(lexicon.get("language"))
        for entry in lexicon.iter("LexicalEntry"):
            lemma, *forms = _written_forms(entry, "Lemma") + _written_forms(entry, "Form") or [""]
            for id in (sense.get("synset", "") for sense in entry.iter("Sense")):
                senses.append(ForeignSense(language, lemma, _offset(id), ilis.get(id, ""), id, tuple(forms)))
    return [sense for sense in senses if sense.lemma]


def _written_forms(entry: ElementTree.Element, tag: str) -> list[str]:
    written = (each.get("writtenForm", "") for each in entry.iter(tag))
    return [foreign_form(form) for form in written if form not in _GAPS]


def _offset(id: str) -> str:
    """The offset that ends an id, with a satellite as an adjective."""
    match = OFFSET.fullmatch(id[-10:])
    return f"{match[1]}-{match[2].replace('s', 'a')}" if match else ""


def _checked(path: Path, senses: list[ForeignSense]) -> list[ForeignSense]:
    foreign = [sense for sense in senses if sense.language.partition("-")[0] != ENGLISH]
    if senses and not foreign:
        raise InputError(
            f"{path} is an English wordnet. Use it in place of the present one with `lexwalk load --replace`, "
            "or give `add` a table of terms."
        )
    return foreign
