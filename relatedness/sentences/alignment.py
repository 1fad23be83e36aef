"""A sentence score taken apart: which word met which, and what it added or cost."""

from dataclasses import dataclass

from lexwalk.markup import ACCENT, AGAINST, FIRST, MUTED, SECOND, Markup, heading, muted, output, score_line, table, tag
from lexwalk.text.tokens import Sentence

_SIZE, _LETTER, _ROW, _GAP = 14, 8.5, 22, 170
"""In pixels: the font, a wide guess at a letter, a row, and the space that the links cross."""
_TONES = {"same": MUTED, "opposite": AGAINST}


@dataclass(frozen=True)
class Span:
    """A word or a phrase: `text` is at `start:end` of its sentence."""

    text: str
    start: int
    end: int

    @staticmethod
    def of_tokens(sentence: Sentence, first: int, last: int) -> "Span":
        """With the rest of a word that a contraction splits, so that "ca" and "n't" are both shown as "can't"."""
        tokens = sentence.tokens
        start, end = tokens[first].start, tokens[last].end
        is_ending = tokens[first].form == "not" or sentence.text[start] in "'\u2019"
        if first and is_ending and tokens[first - 1].end == start:
            start = tokens[first - 1].start
        if last + 1 < len(tokens) and tokens[last + 1].form == "not" and tokens[last + 1].start == end:
            end = tokens[last + 1].end
        return Span(sentence.text[start:end], start, end)

    @staticmethod
    def shown(span: "Span | None") -> str:
        """On one line, and a dash for none."""
        return " ".join(span.text.split()) if span else "-"


@dataclass(frozen=True)
class Match:
    """Words that met. A word that met none has None on the other side."""

    first: Span | None
    second: Span | None
    kind: str
    """same, related, degree, opposite, negated opposite, number, unmatched, or embedding, which has no words."""
    similarity: float
    added: float
    """Its part of the score."""
    missed: float
    """What a perfect match would have added beyond that."""


@dataclass(frozen=True)
class Contrast:
    """A difference that changes what the whole sentence says."""

    kind: str
    """A name from `contrast_kinds.CONTRASTS`."""
    first: Span | None
    second: Span | None
    cost: float


@dataclass(frozen=True)
class FuzzyWord:
    """A fuzzy word with its hedges, and its place from -1 to 1 on a scale."""

    sentence: int
    """0 for the first, 1 for the second."""
    span: Span
    category: str
    value: float


@dataclass(frozen=True)
class Alignment:
    """`score` is all that the matches added, less the cost of the contrasts."""

    first: str
    second: str
    score: float
    matches: tuple[Match, ...]
    contrasts: tuple[Contrast, ...]
    fuzzy: tuple[FuzzyWord, ...]
    unknown: tuple[str, ...]
    """Words that the graph lacks. They can match only by their spelling."""

    def rows(self) -> list[tuple[str, str, str, str, str]]:
        """As a table: the header, each match and contrast, and the total."""
        rows = [("first", "second", "how", "similarity", "score")]
        rows += [(*_texts(each), each.kind, f"{each.similarity:.2f}", f"{each.added:+.3f}") for each in self.matches]
        rows += [(*_texts(each), f"contrast: {each.kind}", "", f"{-each.cost:+.3f}") for each in self.contrasts]
        rows.append(("", "", "total", "", f"{self.score:.3f}"))
        return rows

    def _repr_html_(self) -> str:
        return _html(self)

    def __str__(self) -> str:
        rows = self.rows()
        a, b, c, d, e = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = [f"{row[0]:{a}}  {row[1]:{b}}  {row[2]:{c}}  {row[3]:>{d}}  {row[4]:>{e}}" for row in rows]
        if self.fuzzy:
            graded = (f"{Span.shown(each.span)} ({each.category} {each.value:+.2f})" for each in self.fuzzy)
            lines.append(f"Fuzzy words: {', '.join(dict.fromkeys(graded))}")
        if self.unknown:
            lines.append(f"Unknown words: {', '.join(self.unknown)}")
        return "\n".join(lines)


def _texts(part: Match | Contrast) -> tuple[str, str]:
    return Span.shown(part.first), Span.shown(part.second)


def _html(found: Alignment) -> str:
    header, *rows = found.rows()
    scales = [(each.category, each.span.text, _on_scale(each), f"{each.value:+.2f}") for each in found.fuzzy]
    return output(
        score_line(f"{found.score:.3f}", ""),
        tag("div", found.first, style=f"color:{FIRST}"),
        tag("div", found.second, style=f"color:{SECOND}"),
        found.unknown and muted(f"Unknown words: {', '.join(found.unknown)}"),
        tag(
            "div",
            _links(found),
            table(header, rows),
            style="display:flex;flex-wrap:wrap;align-items:start;gap:2em;margin-top:1em",
        ),
        scales and [heading("Fuzzy words"), table(("scale", "words", "from -1 to 1", "value"), scales)],
    )


def _links(found: Alignment) -> Markup:
    """The sentences run down two columns, which needs no measuring of text and suits any length."""
    left, right = _column([each.first for each in found.matches]), _column([each.second for each in found.matches])
    start, rest = (round(_LETTER * max((len(span.text) for span in side), default=0)) + 12 for side in (left, right))
    end = start + _GAP
    largest = max((each.added for each in found.matches), default=0) or 1
    curves = [
        tag(
            "path",
            tag("title", f"{each.kind}, {each.similarity:.2f}"),
            d=_curve(start, left[each.first], end, right[each.second]),
            fill="none",
            stroke=_TONES.get(each.kind, ACCENT),
            stroke_width=f"{1 + 4 * each.added / largest:.1f}",
        )
        for each in found.matches
        if each.first and each.second
    ]
    words = [
        tag("text", span.text, x=x, y=y + 5, fill=colour, text_anchor=anchor, font_size=_SIZE)
        for side, x, colour, anchor in ((left, start - 6, FIRST, "end"), (right, end + 6, SECOND, "start"))
        for span, y in side.items()
    ]
    return tag("svg", curves, words, width=end + rest, height=_ROW * max(len(left), len(right)))


def _curve(x1: int, y1: int, x2: int, y2: int) -> str:
    middle = (x1 + x2) // 2
    return f"M {x1} {y1} C {middle} {y1} {middle} {y2} {x2} {y2}"


def _column(spans: list[Span | None]) -> dict[Span, int]:
    """The height of each span."""
    ordered = sorted(set(filter(None, spans)), key=lambda span: (span.start, span.end))
    return {span: _ROW * row + _ROW // 2 for row, span in enumerate(ordered)}


def _on_scale(word: FuzzyWord) -> Markup:
    line = tag("path", d="M 6 7 H 206 M 106 2 V 12", stroke=MUTED)
    dot = tag("circle", cx=round(106 + 100 * word.value), cy=7, r=5, fill=(FIRST, SECOND)[word.sentence])
    return tag("svg", line, dot, width=212, height=14)
