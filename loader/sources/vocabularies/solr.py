"""A Solr or Elasticsearch synonyms file, read by the rules of Lucene's SolrSynonymParser."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lexwalk.loader.sources.reports import Problems


class Rule(NamedTuple):
    place: str
    words: list[str]
    replacements: list[str]
    """What follows `=>`. A list of equivalents has none."""


def is_solr(suffix: str, top: str) -> bool:
    lines = [line for line in top.splitlines() if line.strip() and not line.startswith("#")]
    rules = sum("," in line or "=>" in line for line in lines)
    return (
        suffix in ("", ".txt", ".solr", ".syn") and not top.lstrip().startswith(("{", "[")) and 2 * rules > len(lines)
    )


def read_solr(text: Iterable[str], problems: Problems) -> Iterator[Rule]:
    r"""
    >>> [rule[1:] for rule in read_solr(["# units", r"1\,000, 1k", "i pod, i-pod => ipod"], Problems())]
    [(['1,000', '1k'], []), (['i pod', 'i-pod'], ['ipod'])]
    """
    for number, line in enumerate(map(str.strip, text), 1):
        if not line or line.startswith("#"):
            continue
        sides = [
            [word for part in _split(side, ",") if (word := " ".join(re.sub(r"\\(.)", r"\1", part).split()))]
            for side in _split(line, "=>")
        ]
        if len(sides) > 2 or (len(sides) == 2 and not all(sides)):
            problems.add(
                f"Line {number}",
                "A rule has one `=>`, with words on both sides. Write it like `tv, telly => television`.",
            )
        elif sides[0]:
            yield Rule(f"Line {number}", sides[0], sides[1] if len(sides) == 2 else [])


def _split(text: str, separator: str) -> Iterator[str]:
    """At each separator that no backslash escapes."""
    start = 0
    for found in re.finditer(rf"\\.|({separator})", text):
        if found[1]:
            yield text[start : found.start()]
            start = found.end()
    yield text[start:]
