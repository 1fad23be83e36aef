"""An Explanation as a notebook shows it."""

from typing import TYPE_CHECKING

from lexwalk.layout import figure
from lexwalk.markup import bar, heading, muted, output, score_line, table, tag
from lexwalk.queries.paths_html import drawn

if TYPE_CHECKING:
    from lexwalk.service.explanations.explanation import Explanation


def explanation_html(found: "Explanation") -> str:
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
