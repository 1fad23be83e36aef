"""The copyright and licence notice of a wordnet's files. It goes with each snapshot and dump."""

from itertools import takewhile
from pathlib import Path

_LMF_ATTRIBUTES = {"dc:rights": "Rights", "license": "Licence", "url": "Home", "citation": "Cite"}


def read_notice(path: Path) -> str:
    """The notice of a WN-LMF file or a folder of WordNet files. Empty if it has none."""
    if path.is_file():
        from lexwalk.loader.sources.lmf import lexicon_attributes

        return "\n\n".join(map(_lmf_notice, lexicon_attributes(path)))
    if not (path / "data.noun").is_file():
        return ""
    with (path / "data.noun").open(encoding="utf-8", errors="replace") as file:
        # Each line of the header is two spaces, its number and its text.
        header = takewhile(lambda line: line.startswith("  "), file)
        return "\n".join(line.strip().partition(" ")[2] for line in header)


def _lmf_notice(lexicon: dict[str, str]) -> str:
    lines = (f"{title}: {lexicon[key]}" for key, title in _LMF_ATTRIBUTES.items() if lexicon.get(key))
    return "\n".join([f"{lexicon.get('label')} {lexicon.get('version')}", *lines])
