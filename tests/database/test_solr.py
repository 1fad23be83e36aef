"""The synonyms file, read by Lucene's own parser from Neo4j's jars."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from lexwalk.service.client.neighbors import Neighbor


def test_lucene_accepts_the_file_behind_a_stop_filter(lw):
    jars, javac = list(lw.settings.cache.glob("neo4j-*/lucene-*.jar")), shutil.which("javac")
    if not jars or not javac:
        pytest.skip("This needs Neo4j's jars, and a JDK to compile ParseSynonyms.java.")
    java, source = Path(javac).with_name("java"), Path(__file__).with_name("ParseSynonyms.java")

    def errors(text):
        command = [java, "-cp", os.pathsep.join(map(str, jars)), source]
        done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=False)
        return done.stderr if done.returncode else ""

    found = lw.synonyms(["indiana", "at", "cinch", "mother-in-law", "vitamin A", "1,000", "car"])
    found.words["oregon"] = [Neighbor("or", 1.0), Neighbor("beaver state", 1.0)]
    assert "oregon => oregon, beaver state\n" in str(found)
    assert errors(str(found)) == ""
    assert "eliminated by analyzer" in errors("oregon => oregon, or\n")
