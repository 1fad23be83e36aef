"""Markdown tables, and their places in the pages of docs/."""

import re
from collections.abc import Iterable
from pathlib import Path

DOCS = Path(__file__).resolve().parents[1] / "docs"

Tables = dict[str, str]
"""By the name of their marker in a page."""


def figure(value: float, digits: int = 3) -> str:
    return f"{value:.{digits}f}".replace("0.", ".", 1)


def markdown(header: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    first, *others = (f"| {' | '.join(row)} |" for row in (header, *rows))
    return "\n".join([first, "|---" * (first.count("|") - 1) + "|", *others])


def rewrite(page: str, tables: Tables) -> None:
    """Print each table, and put it between the page's `<!-- NAME -->` and `<!-- end -->`."""
    text = (DOCS / page).read_text("utf-8")
    for name, table in tables.items():
        print(f"{table}\n", flush=True)
        text, found = re.subn(rf"(?s)(<!-- {name} -->\n).*?(<!-- end -->)", rf"\g<1>{table}\n\n\g<2>", text)
        if found != 1:
            raise ValueError(f"docs/{page} needs one marker <!-- {name} -->, and has {found}.")
    (DOCS / page).write_text(text, "utf-8")
