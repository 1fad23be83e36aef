"""NLTK's reader on lexwalk's WordNet files, for the tests and benchmarks that compare the two."""

import shutil
import tempfile
import warnings
from contextlib import contextmanager
from pathlib import Path

import nltk
from nltk.corpus.reader.wordnet import WordNetCorpusReader

from lexwalk.loader.sources.wordnet import FILES, LEXICOGRAPHER_FILES


class _Reader(WordNetCorpusReader):
    def map_wn(self, version="wordnet"):
        """Skip the mapping to NLTK's own copy of WordNet, which need not be installed."""


@contextmanager
def nltk_reader(folder):
    """It reads a private copy of the folder, as it refuses linked files, and folders off its data path."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as copy:
        lexnames = "".join(f"{i:02} {name} 0\n" for i, name in enumerate(LEXICOGRAPHER_FILES))
        Path(copy, "lexnames").write_text(lexnames, "utf-8")
        for name in (*FILES, "cntlist.rev"):
            if (folder / name).is_file():
                shutil.copyfile(folder / name, Path(copy, name))
        for file in Path(copy).iterdir():
            file.chmod(0o600)
        nltk.data.path.append(copy)
        try:
            with warnings.catch_warnings(action="ignore"):  # that it has no other languages
                reader = _Reader(copy, None)
            yield reader
        finally:
            nltk.data.path.remove(copy)
