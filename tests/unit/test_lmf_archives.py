"""WN-LMF files in tar archives, and damaged archives."""

import gzip
import lzma
import tarfile
from pathlib import Path

import pytest

from lexwalk import InputError
from lexwalk.loader.sources.lmf import read_lmf

pytest.importorskip("wn")

KITCHEN = Path(__file__).resolve().parents[2] / "docs" / "examples" / "kitchen.xml"
TEXT = KITCHEN.read_text("utf-8")


def archive(folder, files, mode="w:gz"):
    for name, content in files.items():
        (file := folder / "wordnets" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)
    with tarfile.open(folder / "archive", mode) as tar:
        tar.add(folder / "wordnets", "wordnets")
    return folder / "archive"


@pytest.mark.parametrize("mode", ["w", "w:gz", "w:xz"])
def test_a_byte_order_mark_in_a_package_changes_nothing(tmp_path, mode):
    files = {"kitchen.xml": TEXT.encode("utf-8-sig"), "README": b"Knives."}
    assert read_lmf(archive(tmp_path, files, mode)) == read_lmf(KITCHEN)


def test_a_collection_keeps_the_wordnet_that_has_a_byte_order_mark(tmp_path):
    other = TEXT.replace('"k', '"j').replace("Kitchen", "Other").replace("blade", "edge")
    graph = read_lmf(archive(tmp_path, {"a/a.xml": TEXT.encode(), "b/b.xml": other.encode("utf-8-sig")}))
    assert {"blade#n", "edge#n"} <= set(graph.nodes["TokenPOS"]["name"])


@pytest.mark.parametrize("compress", [gzip.compress, lzma.compress])
def test_a_damaged_file_is_named(tmp_path, compress):
    packed = compress(TEXT.encode())
    for content in (packed[:-200], packed[:40] + bytes(100) + packed[140:]):
        (tmp_path / "bad").write_bytes(content)
        with pytest.raises(InputError, match="bad is not a valid WN-LMF"):
            read_lmf(tmp_path / "bad")
