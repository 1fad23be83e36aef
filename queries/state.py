"""What the loader recorded on the Lexicon node: the format of the graph, and whether its load finished."""

from typing import NamedTuple

from lexwalk.errors import DatabaseError
from lexwalk.queries.princeton_notice import princeton_notice
from lexwalk.queries.runner import Row, Runner, query
from lexwalk.schema import FORMAT


class State(NamedTuple):
    name: str
    format: int
    finished: bool
    loaded_from: str | None
    notice: str
    """The wordnet's copyright and licence notice, or empty."""


def read_state(runner: Runner) -> State | None:
    """None if the database holds no graph of lexwalk's. A graph of a later format is refused."""
    rows = runner.run(query("internal/lexicons"))
    return recorded_state(rows) if rows else None


def recorded_state(rows: list[Row]) -> State:
    """From the properties of the Lexicon nodes."""
    found = max(row["format"] for row in rows)
    if found > FORMAT:
        raise DatabaseError(f"The graph has format {found}, and this lexwalk knows up to {FORMAT}. Upgrade lexwalk.")
    name = " + ".join(str(row["name"]) for row in rows)
    notice = str(rows[0].get("notice") or princeton_notice(name))
    return State(name, found, all(row["finished"] is True for row in rows), rows[0]["loaded_from"], notice)


def finished_state(runner: Runner) -> State:
    """The state of a graph that is fit to be read."""
    state = read_state(runner)
    if state is None:
        raise DatabaseError("The database holds no lexwalk graph, or has lost its Lexicon node. Run `lexwalk load`.")
    if not state.finished:
        raise DatabaseError(
            "The last load into the database has not finished. Wait for it, or run `lexwalk load` or "
            "`lexwalk db restore` again."
        )
    return state
