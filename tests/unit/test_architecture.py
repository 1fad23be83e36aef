"""The rules of docs/architecture.md."""

import ast
import subprocess
import sys
import tomllib
from graphlib import TopologicalSorter

import pytest
from modules import MODULES, ROOT

MAY_IMPORT = {
    "core": set(),
    "queries": {"core"},
    "loader": {"core", "queries"},
    "relatedness": {"core"},
    "service": {"core", "queries", "loader", "relatedness"},
}
ORDER = {
    "core": """errors.py schema.py graph.py degrees.py marks.py settings.py checks.py files.py progress.py
        cancellation.py garbage.py other_process.py layout.py markup.py text/""",
    "loader": "sources/ writing/ server/ edits/",
    "relatedness": """kernel_cache.py kernel_compiler.py compiled.py plotting.py snapshot/ lexicon/ scorer.py batch.py
        measures.py walks/ words/ fuzzy/ reading/ sentences/ baselines/ search/ learning/ evaluation/""",
    "service": "notices.py tables/ explanations/ client/ vectorizer.py langchain.py http/ cli/",
}
"""The subpackages and loose modules of a folder. Each may import only those before it. queries/ is flat."""
ENTRY_POINTS = {"lexwalk", "lexwalk.__main__"}
"""They lead to all the rest."""


def imported(source):
    """Our modules that this source imports anywhere, even in a function or for type checking alone."""
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"Write the import of {node.module} in full."
            whole = (f"{node.module}.{alias.name}" for alias in node.names)
            names |= {name if name in MODULES else node.module for name in whole}
    return names & MODULES.keys()


def folder(module):
    return MODULES[module].parts[0]


def part(module):
    """Its subpackage as `name/`, or its file's name if it lies loose."""
    _, name, *inside = MODULES[module].parts
    return f"{name}/" if inside else name


@pytest.fixture(scope="module")
def imports():
    return {module: imported((ROOT / file).read_text("utf-8")) for module, file in MODULES.items()}


@pytest.fixture(scope="module")
def edges(imports):
    return [(module, target) for module in imports if module not in ENTRY_POINTS for target in sorted(imports[module])]


def test_every_kind_of_import_counts():
    source = """
import numpy, lexwalk.errors
from lexwalk.relatedness import batch
if TYPE_CHECKING:
    from lexwalk.graph import Graph
def late():
    from lexwalk import Lexwalk
"""
    assert imported(source) == {"lexwalk.errors", "lexwalk.relatedness.batch", "lexwalk.graph", "lexwalk"}


def test_folders_import_only_what_the_table_allows(edges):
    assert [(a, b) for a, b in edges if folder(b) not in {folder(a), *MAY_IMPORT[folder(a)]}] == []


@pytest.mark.parametrize("name", ORDER)
def test_subpackages_and_loose_modules_import_only_those_before_them(edges, name):
    order = ORDER[name].split()
    assert {part(module) for module in MODULES if folder(module) == name} - {"__init__.py", "__main__.py"} == set(order)
    rank = ["__init__.py", *order].index
    assert [(a, b) for a, b in edges if folder(a) == folder(b) == name and rank(part(b)) > rank(part(a))] == []


def test_no_modules_import_one_another_in_a_circle(imports):
    assert set(TopologicalSorter(imports).static_order()) == MODULES.keys()  # A CycleError names the circle.


def test_pyproject_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    packages = {name if file.name == "__init__.py" else name.rpartition(".")[0] for name, file in MODULES.items()}
    assert set(listed) == packages
    assert packages <= MODULES.keys(), "A package lacks its __init__.py."


def test_the_page_names_every_subpackage_and_gives_the_order():
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    for name, order in ORDER.items():
        section = page.partition(f"### {name}/")[2].partition("\n#")[0]
        rows = " ".join(line.split("|")[1] for line in section.splitlines() if line.startswith("| `"))
        assert rows.replace("`", "").replace(",", "").split() == order.split()
    assert {str(file.parent) for file in MODULES.values() if f"{file.parent.name}/`" not in page} == set()


def test_help_loads_no_data_and_no_slow_library(tmp_path):
    command = [sys.executable, "-X", "importtime", "-m", "lexwalk", "--home", tmp_path / "home", "score", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "Example: lexwalk score" in " ".join(done.stdout.split())
    assert not loaded & {"duckdb", "neo4j", "nltk", "numba", "pandas", "requests", "scipy"}
    assert not (tmp_path / "home").exists()
