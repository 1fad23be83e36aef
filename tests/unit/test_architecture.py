"""The rules of docs/architecture.md, and the examples in docstrings."""

import ast
import doctest
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
MAY_IMPORT = {
    "core": set(),
    "loader": {"queries"},
    "queries": set(),
    "relatedness": set(),
    "service": {"loader", "queries", "relatedness"},
}
SOURCES = sorted(file.relative_to(ROOT) for folder in MAY_IMPORT for file in (ROOT / folder).rglob("*.py"))
ENTRY_POINTS = {Path("core/__init__.py"), Path("core/__main__.py")}


def imported(file):
    for node in ast.walk(ast.parse((ROOT / file).read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{file} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_follow_the_table():
    wrong = [
        (str(file), name)
        for file in set(SOURCES) - ENTRY_POINTS
        for name in imported(file)
        for folder in MAY_IMPORT.keys() - MAY_IMPORT[file.parts[0]] - {file.parts[0]}
        if f"{name}.".startswith(f"lexwalk.{folder}.")
    ]
    assert wrong == []


@pytest.mark.parametrize("file", [file for file in SOURCES if ">>> " in (ROOT / file).read_text("utf-8")], ids=str)
def test_the_examples_in_docstrings(file):
    parts = [part for part in file.with_suffix("").parts if part not in ("core", "__init__")]
    failed, attempted = doctest.testmod(import_module(".".join(["lexwalk", *parts])))
    assert attempted > 0
    assert failed == 0


def test_help_loads_no_data_and_no_slow_library(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "lexwalk", "--home", tmp_path / "home", "score", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "Example: lexwalk score" in " ".join(done.stdout.split())
    assert not loaded & {"duckdb", "neo4j", "nltk", "numba", "pandas", "requests", "scipy"}
    assert not (tmp_path / "home").exists()
