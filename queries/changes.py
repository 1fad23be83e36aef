"""What a write does to the graph, told exactly enough that a snapshot can follow it without an export."""

from typing import Any, NamedTuple

from lexwalk.schema import EdgeKind

Names = tuple[str, ...]
"""A node's name, or the names of an edge's ends. A third item may tell apart new edges that join the same nodes."""


class Changes(NamedTuple):
    """To the nodes of one label or the edges of one kind. A property that is set to None is taken away."""

    created: dict[Names, dict[str, Any]]
    """A node that is there already is altered instead."""
    altered: dict[Names, dict[str, Any]]
    deleted: list[Names]


GraphChanges = dict[str | EdgeKind, Changes]


class UnclearError(Exception):
    """It takes an export to know the outcome, as when one of two edges that join the same nodes is altered."""
