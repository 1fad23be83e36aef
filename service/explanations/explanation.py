"""A score with its reasons, as values, as text and as HTML for a notebook."""

import textwrap
from dataclasses import dataclass, field

from lexwalk.layout import figure
from lexwalk.markup import bar, heading, muted, output, score_line, table, tag
from lexwalk.queries.paths import WIDTH, Concept, Path, drawn, shortened

_MEMBERS_SHOWN = 6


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
        ways = (way for way in (self.from_a, self.from_b) if way)
        repeats = (f"this is a sense of {self.concept.word}", f"this is the word {self.concept.word}")
        return list(dict.fromkeys(_quoting(way) for way in ways if way.sentence not in repeats))


@dataclass(frozen=True)
class Theme:
    """Concepts that carry the score, and that each have a link to the one that names the theme."""

    name: str
    share: float
    """The sum of its concepts' shares."""
    concepts: tuple[Concept, ...]
    """Largest first."""

    @property
    def members(self) -> str:
        words = list(dict.fromkeys(concept.word for concept in self.concepts))
        more = len(words) - _MEMBERS_SHOWN
        return ", ".join(words[:_MEMBERS_SHOWN]) + (f" and {more} more" if more > 0 else "")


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
    """From the one word to the other. The first is that of the headline."""
    cypher: str = ""
    """One query that returns every path here."""
    notes: tuple[str, ...] = ()
    headline: str = ""
    """The reason that a person would give."""
    themes: tuple[Theme, ...] = ()
    percentile: float | None = None
    """The percentage of pairs of common words that score lower. None if the graph has too few such words."""
    strength: str = ""
    """A plain word for the percentile, from "very weak" to "very strong"."""
    weak: bool = False
    """Whether chance could give the score. A weak pair has no themes, and its paths and shares are not printed."""

    @property
    def standing(self) -> str:
        if self.percentile is None:
            return ""
        percent = min(int(10 * self.percentile) / 10, 99.9)
        return f"{self.strength.capitalize()}: higher than {percent:g}% of pairs of common words."

    @property
    def parts(self) -> dict[str, float]:
        """The terms of the score, if it has others than the concepts."""
        concepts = self.rest + sum(share.amount for share in self.shares)
        return ({"the concepts": concepts} if concepts and self.other_terms else {}) | self.other_terms

    def _repr_html_(self) -> str:
        return _html(self)

    def __str__(self) -> str:
        title = f"{self.a} and {self.b}: {figure(self.score)} (measure: {self.measure})"
        parts = ["\n".join(filter(None, [title, self.standing, *self.notes])), textwrap.fill(self.headline, WIDTH)]
        if self.themes:
            parts += ["Themes:", "\n".join(f"{each.share:7.0%}  {each.name}: {each.members}" for each in self.themes)]
        if self.paths and self.weak:
            parts += [textwrap.fill(_faint_link(self), WIDTH)]
        elif self.paths:
            parts += ["How they connect:", *(textwrap.indent(str(path), "  ") for path in self.paths)]
        if self.shares and not self.weak:
            count = f"{len(self.shares)} largest of {self.concepts:,}" if self.rest else "all"
            parts += [f"Concepts that carry the score ({count}):", "\n".join(map(_share_text, self.shares))]
        if self.other_terms:
            parts += [
                "The parts of the score:",
                "\n".join(f"  {value:+.3f}  {name}" for name, value in self.parts.items()),
            ]
        return "\n\n".join(parts)


def _quoting(path: Path) -> str:
    """The path's sentence, with the definitions and examples that it passes."""
    quotes = "; ".join(dict.fromkeys(f'"{step.quote}"' for step in path.steps if step.quote))
    return f"{path.sentence} ({quotes})" if quotes else path.sentence


def _faint_link(found: Explanation) -> str:
    return f"What link there is: {_quoting(found.paths[0])}."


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
        if not found.weak
    ]
    themes = [(f"{each.share:.0%}", bar(each.share), tag("b", each.name), each.members) for each in found.themes]
    paths = [muted(_faint_link(found))] if found.weak and found.paths else drawn(found.paths, found.cypher)
    parts = [(name, f"{value:+.3f}") for name, value in found.parts.items()]
    return output(
        score_line(figure(found.score), f"{found.a} and {found.b} (measure: {found.measure})"),
        map(muted, filter(None, [found.standing, *found.notes])),
        tag("p", found.headline),
        themes and [heading("Themes"), table(("share", "", "theme", "concepts"), themes)],
        found.paths and [None if found.weak else heading("How they connect"), paths],
        shares
        and [
            heading(f"Concepts that carry the score: {len(shares)} of {found.concepts:,}"),
            table(("share", "", "concept", ""), shares),
        ],
        parts and [heading("The parts of the score"), table(("part", "adds"), parts)],
    )
