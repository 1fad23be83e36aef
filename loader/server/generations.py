"""The folders of the managed database. Each load makes a new one, which counts only once it is complete.

neo4j/
    password
    graph-N/        a Neo4j home: conf, data and logs
        complete    written last. The highest complete N is the database
"""

from pathlib import Path

COMPLETE = "complete"


def root(home: Path) -> Path:
    return home / "neo4j"


def folder(home: Path, generation: int) -> Path:
    return root(home) / f"graph-{generation}"


def present(home: Path) -> list[int]:
    numbers = (path.name.removeprefix("graph-") for path in root(home).glob("graph-*"))
    return sorted(int(number) for number in numbers if number.isdecimal())


def current(home: Path) -> int:
    """0 if the home has no database."""
    return max((each for each in present(home) if (folder(home, each) / COMPLETE).exists()), default=0)
