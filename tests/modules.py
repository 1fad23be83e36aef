"""The project's modules, found from its files."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FOLDERS = ("core", "queries", "loader", "relatedness", "service")


def module_name(file):
    return ".".join(["lexwalk", *(part for part in file.with_suffix("").parts if part not in ("core", "__init__"))])


_FILES = sorted(file.relative_to(ROOT) for folder in FOLDERS for file in (ROOT / folder).rglob("*.py"))
MODULES = {module_name(file): file for file in _FILES}
