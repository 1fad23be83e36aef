"""A Graph as the CSV files of Neo4j's bulk importer."""

import csv
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from lexwalk.errors import InputError
from lexwalk.graph import Graph, Table
from lexwalk.loader.writing.batches import graph_ids
from lexwalk.schema import NODES, Property, edge_properties

_SEPARATOR = "\x1f"
_TYPES = {"float": "double", "int": "long", "int[]": "long[]"}
_RECORD_TYPES = {bool: "boolean", int: "long", str: "string"}
_OPTIONS = (
    "--id-type=actual",
    f"--array-delimiter=U+{ord(_SEPARATOR):04X}",
    "--threads=32",  # Its flusher spins on a thread for each store file, and would leave a few of these no time.
    "--legacy-style-quoting=false",
    "--max-off-heap-memory=1g",  # With no room beside its page cache, it links one type of edge in each pass.
    "--overwrite-destination=true",
    "--bad-tolerance=0",
)
_LONGEST_LINE = 2**18
_LEXICON = "lexicon.csv"


def write_import_files(graph: Graph, record: Mapping[str, Any], folder: Path) -> list[str]:
    """Write the files, and give the importer's options. Their paths start at the folder's parent."""
    folder.mkdir()
    options, are_short = list(_OPTIONS), []
    first = graph_ids(graph)

    def write(option: str, columns: dict[str, Sequence[Any]]) -> None:
        name = _LEXICON if option == "--nodes=Lexicon=" else f"{len(options)}.csv"
        options.append(f"{option}{folder.name}/{name}")
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
            writer.writerow(columns)
            writer.writerows(zip(*columns.values(), strict=True))
        are_short.append(_has_short_lines(folder / name, len(next(iter(columns.values())))))

    for label, table in graph.nodes.items():
        if count := graph.count(label):
            columns = {":ID": range(first[label], first[label] + count), **_columns(table, NODES[label])}
            if label == "Lexicon":
                for key, value in record.items():
                    columns[f"{key}:{_RECORD_TYPES[type(value)]}"] = ["true" if value is True else value] * count
            write(f"--nodes={label}=", columns)
    for kind, table in graph.edges.items():
        starts, ends = (table["start"] + first[kind.start]).tolist(), (table["end"] + first[kind.end]).tolist()
        structure = {":START_ID": starts, ":END_ID": ends, ":TYPE": [kind.type] * len(starts)}
        write("--relationships=", structure | _columns(table, edge_properties(kind)))
    if not all(are_short):
        return [*options, "--multiline-fields=true"]
    # Threads can then share a file, which is twice as fast. Only the Lexicon's, with its notice, breaks a line.
    multiline = ["--multiline-fields-format=v2", f"--multiline-fields={folder.name}/{_LEXICON}"]
    return [*options, *multiline, "--read-buffer-size=1m"]


def _has_short_lines(file: Path, rows: int) -> bool:
    """Whether the importer may cut the file at any line break. It does not cut a small one."""
    if file.name == _LEXICON:
        return file.stat().st_size < _LONGEST_LINE
    lines = file.read_bytes().splitlines()
    return len(lines) == 1 + rows and max(map(len, lines)) < _LONGEST_LINE


def _columns(table: Table, properties: Mapping[str, Property]) -> dict[str, Sequence[Any]]:
    columns: dict[str, Sequence[Any]] = {}
    for key, (type, _) in properties.items():
        values = table[key].tolist() if isinstance(table[key], np.ndarray) else list(table[key])
        if type == "string[]" and _SEPARATOR in "".join(chain.from_iterable(values)):
            raise InputError(f"The wordnet's {key} hold the control character U+001F. Remove it, and load again.")
        if type.endswith("[]"):
            values = [_SEPARATOR.join(map(str, items)) for items in values]
        columns[f"{key}:{_TYPES.get(type, type)}"] = values
    return columns
