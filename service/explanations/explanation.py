"""A score with its reasons, as values, as text and as HTML for a notebook."""

import textwrap
from dataclasses import dataclass, field

from lexwalk.layout import figure
from lexwalk.markup import bar, heading, muted, output, score_line, table, tag
from lexwalk.queries.paths import WIDTH, Concept, Path, drawn, shortened


@dataclass(frozen=True)
class Share:
    """What one concept adds to a score."""

    concept: Concept
    amount: float
    share: float
    """The amount over all that raises the score."""
    from_a: Path | None = None
    from_b: Path | None = None
    """From each word to the concept. None without a database, or where no one path stands out."""

    @property
    def ways(self) -> list[str]:
        """The paths as sentences, except those that only repeat the concept's word."""
        sentences = dict.fromkeys(way.sentence for way in (self.from_a, self.from_b) if way)
        return [sentence for sentence in sentences if sentence != f"this is a sense of {self.concept.word}"]


@dataclass(frozen=True)
class Explanation:
    """Where the measure can be taken apart, the shares' amounts, `rest` and `other_terms` add up to the score."""

    a: str
    b: str
    measure: str
    score: float
    shares: tuple[Share, ...] = ()
    concepts: int = 0
    """How many concepts add to the score, those of `shares` included."""
    rest: float = 0.0
    """What the concepts that are not listed add."""
    other_terms: dict[str, float] = field(default_factory=dict)
    paths: tuple[Path, ...] = ()
    """From the one word to the other."""
    cypher: str = ""
    """One query that returns every path here."""
    notes: tuple[str, ...] = ()

    @property
    def parts(self) -> dict[str, float]:
        """The terms of the score, if it has others than the concepts."""
        concepts = self.rest + sum(share.amount for share in self.shares)
        return ({"the concepts": concepts} if concepts and self.other_terms else {}) | self.other_terms

    def _repr_html_(self) -> str:
        return _html(self)

    def __str__(self) -> str:
        parts = ["\n".join([f"{self.a} and {self.b}: {figure(self.score)} ({self.measure})", *self.notes])]
        if self.paths:
            parts += ["How they connect:", *(textwrap.indent(str(path), "  ") for path in self.paths)]
        if self.shares:
            count = f"{len(self.shares)} largest of {self.concepts:,}" if self.rest else "all"
            parts += [f"Concepts that carry the score ({count}):", "\n".join(map(_share_text, self.shares))]
        if self.other_terms:
            parts += [
                "The parts of the score:",
                "\n".join(f"  {value:+.3f}  {name}" for name, value in self.parts.items()),
            ]
        return "\n\n".join(parts)


def _share_text(share: Share) -> str:
    margin = " " * 9
    lines = [f"{share.share:7.1%}  {shortened(share.concept.word, share.concept.definition, WIDTH - len(margin))}"]
    for sentence in share.ways:
        lines += textwrap.wrap(sentence, WIDTH, initial_indent=f"{margin}- ", subsequent_indent=f"{margin}  ")
    return "\n".join(lines)


def _html(found: Explanation) -> str:
    shares = [
        (
            f"{each.share:.1%}",
            bar(each.share / found.shares[0].share),
            [tag("b", each.concept.word), muted(each.concept.definition)],
            map(muted, each.ways),
        )
        for each in found.shares
    ]
    parts = [(name, f"{value:+.3f}") for name, value in found.parts.items()]
    return output(
        score_line(figure(found.score), f"{found.a} and {found.b} ({found.measure})"),
        map(muted, found.notes),
        found.paths and heading("How they connect"),
        drawn(found.paths, found.cypher),
        shares
        and [
            heading(f"Concepts that carry the score: {len(shares)} of {found.concepts:,}"),
            table(("share", "", "concept", ""), shares),
        ],
        parts and [heading("The parts of the score"), table(("part", "adds"), parts)],
    )
