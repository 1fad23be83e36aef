"""The command that gives a verdict on one pair or on a file of pairs."""

from typing import Any

from lexwalk.relatedness.sentences.alignment import Span
from lexwalk.relatedness.sentences.verdicts.verdict import Verdict
from lexwalk.service.cli.app import Output, command, shown
from lexwalk.service.cli.files import Item, PairFile
from lexwalk.service.client import Lexwalk
from lexwalk.service.tables.cells import Structured


@command()
def verdict(lw: Lexwalk, file: PairFile, s: Item = None, t: Item = None) -> Output | None:
    """Tell whether two texts say the same, and how they differ. Example: lexwalk verdict 'Take 5 mg.' 'Take 5 g.'

    The label is same, says_more, says_less, contradicts or differs, and is about S against T.
    """
    if pair := file.arguments(s, t):
        return shown(lw.verdict(*pair))
    file.extend(lw, lw.verdict_pairs, {"label": str, "score": float, "differences": Structured}, _cells)
    return None


def _cells(verdict: Verdict | None) -> list[Any]:
    if verdict is None:
        return [None, None, None]
    text = "; ".join(
        f"{each.kind}: {_enclosed(each.first)} vs {_enclosed(each.second)}" for each in verdict.differences
    )
    return [verdict.label, verdict.score, Structured(verdict.differences, text)]


def _enclosed(span: Span | None) -> str:
    return f"[{Span.shown(span) if span else ''}]"
