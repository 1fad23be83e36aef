"""The folders of the managed database. Each load makes a new one, which counts only once it is complete.

neo4j/
    password
    graph-N/        a Neo4j home: conf, data and logs
        complete    written last. The highest complete N is the database
        unused      until its first use, which gives it its constraints
        edit.jsonl  the journal of a large edit, until it is finished
        claims.jsonl    a copy of the claims, which serves until the next commit
"""

import os
from pathlib import Path

COMPLETE, UNUSED, JOURNAL, CLAIMS = "complete", "unused", "edit.jsonl", "claims.jsonl"


def root(home: Path) -> Path:
    return home / "neo4j"


def folder(home: Path, generation: int) -> Path:
    return root(home) / f"graph-{generation}"


def has_journal(home: Path, generation: int) -> bool:
    return os.access(folder(home, generation) / JOURNAL, os.F_OK)


def present(home: Path) -> list[int]:
    numbers = (path.name.removeprefix("graph-") for path in root(home).glob("graph-*"))
    return sorted(int(number) for number in numbers if number.isdecimal())


def current(home: Path) -> int:
    """0 if the home has no database."""
    return max((each for each in present(home) if (folder(home, each) / COMPLETE).exists()), default=0)
