"""Static HTML and SVG for notebooks. Whatever is not made by `tag` is escaped, so users' text stays text."""

from collections.abc import Iterable
from html import escape
from typing import Any

FIRST, SECOND, ACCENT, AGAINST, MUTED = "#14917f", "#d06a1f", "#6b76e0", "#dd4455", "#868e9c"
"""Middle tones, which show on a light theme and on a dark one."""


class Markup(str):
    pass


def tag(name: str, *children: Any, **attributes: Any) -> Markup:
    """An element. A child can be a list, and None or "" is left out.

    >>> tag("p", "<i>", [tag("b", "x", data_of='"')], None)
    '<p>&lt;i&gt;<b data-of="&quot;">x</b></p>'
    """
    written = "".join(f' {key.replace("_", "-")}="{escape(str(value))}"' for key, value in attributes.items())
    return Markup(f"<{name}{written}>{_content(children)}</{name}>")


def output(*children: Any) -> str:
    """A cell's whole output. The classes keep MathJax from reading dollar signs."""
    return str(tag("div", children, style="line-height:1.4", **{"class": "tex2jax_ignore mathjax_ignore"}))


def muted(text: str) -> Markup:
    return tag("div", text, style=f"color:{MUTED};font-size:90%")


def heading(text: str) -> Markup:
    return tag("div", text, style="font-weight:600;margin:.8em 0 .3em")


def score_line(score: str, caption: str) -> Markup:
    return tag("div", tag("b", score, style="font-size:180%;margin-right:.4em"), caption)


def bar(share: float, colour: str = ACCENT) -> Markup:
    return tag("div", style=f"width:{8 * share:.2f}em;height:.5em;border-radius:.25em;background:{colour}")


def table(header: Iterable[str], rows: Iterable[Iterable[Any]]) -> Markup:
    def row(kind: str, cells: Iterable[Any]) -> Markup:
        return tag("tr", (tag(kind, cell, style="text-align:left;padding:.2em .6em") for cell in cells))

    return tag("table", tag("thead", row("th", header)), tag("tbody", (row("td", cells) for cells in rows)))


def _content(child: Any) -> str:
    if isinstance(child, str):
        return child if isinstance(child, Markup) else escape(child)
    return "" if child is None else "".join(map(_content, child))
