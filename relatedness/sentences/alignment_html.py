"""An Alignment as a notebook shows it."""

from typing import TYPE_CHECKING

from lexwalk.markup import ACCENT, AGAINST, FIRST, MUTED, SECOND, Markup, heading, muted, output, score_line, table, tag

if TYPE_CHECKING:
    from lexwalk.relatedness.sentences.alignment import Alignment, FuzzyWord, Span

_SIZE, _LETTER, _ROW, _GAP = 14, 8.5, 22, 170
"""In pixels: the font, a wide guess at a letter, a row, and the space that the links cross."""
_TONES = {"same": MUTED, "opposite": AGAINST}


def alignment_html(found: "Alignment") -> str:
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


def _links(found: "Alignment") -> Markup:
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


def _column(spans: "list[Span | None]") -> "dict[Span, int]":
    """The height of each span."""
    ordered = sorted(set(filter(None, spans)), key=lambda span: (span.start, span.end))
    return {span: _ROW * row + _ROW // 2 for row, span in enumerate(ordered)}


def _on_scale(word: "FuzzyWord") -> Markup:
    line = tag("path", d="M 6 7 H 206 M 106 2 V 12", stroke=MUTED)
    dot = tag("circle", cx=round(106 + 100 * word.value), cy=7, r=5, fill=(FIRST, SECOND)[word.sentence])
    return tag("svg", line, dot, width=212, height=14)
