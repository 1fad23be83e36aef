"""Measure and rewrite the tables of docs/accuracy.md. With names, as in `accuracy.py words search`, only those."""

import argparse

import accuracy_additions
import accuracy_explanations
import accuracy_fuzzy
import accuracy_ratings
import accuracy_routing
import accuracy_synonyms
import accuracy_verdicts
from page_tables import rewrite
from peers import DATA

from lexwalk import Lexwalk
from lexwalk.progress import stage

SECTIONS = {
    "words": accuracy_ratings.words,
    "senses": accuracy_ratings.senses,
    "synonyms": accuracy_synonyms.synonyms,
    "explanations": accuracy_explanations.explanations,
    "sentences": accuracy_ratings.sentences,
    "fuzzy": accuracy_fuzzy.fuzzy,
    "verdicts": accuracy_verdicts.verdicts,
    "search": accuracy_routing.search,
    "classifying": accuracy_routing.classifying,
    "duplicates": accuracy_verdicts.duplicates,
    "vocabularies": accuracy_additions.vocabularies,
    "languages": accuracy_additions.languages,
    "learning": accuracy_additions.learning,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    chosen = parser.parse_args().sections or SECTIONS
    if unknown := set(chosen) - SECTIONS.keys():
        parser.error(f"There is no section {min(unknown)}. Choose from {', '.join(SECTIONS)}.")
    if not DATA.is_dir():
        parser.error("Set LEXWALK_RATINGS to the folder that holds words/, sentences/ and the other data.")
    with Lexwalk() as lw:
        for name in chosen:
            with stage(f"Measuring {name}"):
                tables = SECTIONS[name](lw)
            rewrite("accuracy.md", tables)


if __name__ == "__main__":
    main()
