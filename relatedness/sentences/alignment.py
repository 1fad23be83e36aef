"""A sentence score taken apart: which word met which, and what it added or cost."""

from dataclasses import dataclass

from lexwalk.relatedness.sentences.alignment_html import alignment_html


@dataclass(frozen=True)
class Span:
    """A word or a phrase: `text` is at `start:end` of its sentence."""

    text: str
    start: int
    end: int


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
    """negation, opposite, degree, number, name or roles."""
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
        return alignment_html(self)

    def __str__(self) -> str:
        rows = self.rows()
        a, b, c, d, e = (max(map(len, column)) for column in zip(*rows, strict=True))
        lines = [f"{row[0]:{a}}  {row[1]:{b}}  {row[2]:{c}}  {row[3]:>{d}}  {row[4]:>{e}}" for row in rows]
        if self.fuzzy:
            graded = (f"{_text(each.span)} ({each.category} {each.value:+.2f})" for each in self.fuzzy)
            lines.append(f"Fuzzy words: {', '.join(dict.fromkeys(graded))}")
        if self.unknown:
            lines.append(f"Unknown words: {', '.join(self.unknown)}")
        return "\n".join(lines)


def _texts(part: Match | Contrast) -> tuple[str, str]:
    return _text(part.first), _text(part.second)


def _text(span: Span | None) -> str:
    return " ".join(span.text.split()) if span else "-"
