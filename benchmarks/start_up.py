"""A whole `lexwalk score` process against an NLTK script for the same pair."""

import subprocess
import sys
from pathlib import Path

from peers import LEXWALK, Result, command_cost, nltk_wordnet, seconds, show

from lexwalk import Lexwalk

NLTK_SCRIPT = """
import sys
import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

class Reader(WordNetCorpusReader):
    def map_wn(self, version="wordnet"):
        return None

nltk.data.path.append(sys.argv[1])
wordnet = Reader(sys.argv[1], None)
print(max(s.wup_similarity(t) for s in wordnet.synsets("coast") for t in wordnet.synsets("shore")))
"""
"""It skips the mapping between versions that `nltk.corpus.wordnet` makes, so it is faster than a user's own."""


def process_seconds(command: list[str]) -> float:
    return seconds(lambda: subprocess.run(command, check=True, capture_output=True), repeats=7)


def run() -> list[Result]:
    Lexwalk().score("coast", "shore")
    command = ["score", "coast", "shore"]
    ours, memory = process_seconds([*LEXWALK, *command]), command_cost(*command)[1] / 1e6
    with nltk_wordnet() as wordnet:
        theirs = process_seconds([sys.executable, "-c", NLTK_SCRIPT, str(Path(wordnet.root))])
    work = "A whole `lexwalk score coast shore` process"
    return [Result(work, f"{ours:.2f} s, {memory:.0f} MB", f"NLTK script: {theirs:.2f} s", theirs / ours)]


if __name__ == "__main__":
    show(run())
