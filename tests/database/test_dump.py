"""Dumps keep all that people stored, in the managed database and in their own."""

import gzip
import json
from pathlib import Path

import pytest

from lexwalk import InputError
from lexwalk.loader.writing.dump import Dump

OWN_THINGS = """
MATCH (dog:Token {name: 'dog'}), (cat:Token {name: 'cat'})
SET dog:Favourite, dog.added_by = ['shop']
CREATE (dog)-[:NEAR {score: 0.5, measure: 'related'}]->(cat), (dog)-[:NEAR {score: 0.25}]->(cat)
CREATE (note:`My ``note`:Draft {
  name: 'note', text: 'a "b"\\n\\\\ é', whole: 9007199254740993, round: 2.0, odd: [0.0 / 0.0, 1.0 / 0.0], none: [],
  days: [date('2020-02-03')], at: datetime('2020-06-03T04:05:06.123456789[Europe/Paris]'),
  offset: datetime('2020-02-03T04:05:06-02:30'), local: localdatetime('2020-02-03T04:05'),
  utc: datetime('2020-02-03T04:05Z'),
  clock: time('04:05+01:00'), plain: localtime('04:05'), span: duration('P1M2DT-3.5S'), bytes: $bytes,
  place: point({latitude: 1, longitude: 2}), corners: [point({x: 1, y: 2, z: 3})]
})-[:ABOUT]->(dog), (note)-[:FOLLOWS]->({name: 'unlabelled'}), (:Draft {name: 'alone'})
"""


def contents(client):
    runner = client._store.runner()
    nodes = runner.records("MATCH (n) RETURN labels(n), [key IN keys(n) | [key, valueType(n[key]), n[key]]]")
    edges = runner.run("MATCH (a)-[edge]->(b) RETURN a.name, type(edge), b.name, properties(edge) AS held")
    return (
        sorted(repr((sorted(labels), sorted(values))) for labels, values in nodes),
        sorted(repr([*edge.values()][:3] + sorted(edge["held"].items())) for edge in edges),
    )


def test_all_survives_a_move_to_the_users_database_and_back(editable, own, tmp_path):
    runner = editable._store.runner()
    runner.run(OWN_THINGS, {"bytes": b"\0\xff"}, write=True)
    expected = contents(editable)
    assert own.db.restore(editable.db.dump(tmp_path / "managed")).backup is None
    assert contents(own) == expected

    own._store.runner().run("CREATE INDEX drafts IF NOT EXISTS FOR (n:Draft) ON n.name", write=True)
    runner.run("CREATE (:Token {name: 'latest'})", write=True)
    restored = editable.db.restore(own.db.dump(tmp_path / "own"))
    assert contents(editable) == expected
    assert editable._store.runner().run("SHOW INDEXES WHERE name = 'drafts'")
    assert restored.info.identity == own.info().identity
    assert "latest" in repr(list(Dump(Path(restored.backup))))


def test_a_restored_source_can_still_be_replaced(editable, own, tmp_path):
    file = tmp_path / "terms.csv"
    file.write_text("term,definition,fuzzy\npuppy,a small dog,\nhuge,,size: 0.1\n")
    original = contents(editable)
    editable.add(file)
    editable.store_neighbors("dog", 3)
    own.db.restore(editable.db.dump(tmp_path / "dump"))
    assert len(own.query("near", word="dog")) == 3
    assert not own.add(file).changed
    file.write_text("term,definition\nkitten,a small cat\n")
    assert own.add(file).replaced and not own.knows("puppy")
    own.remove("terms.csv")
    own.cypher("MATCH ()-[near:NEAR]->() DELETE near", write=True)
    assert contents(own) == original


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda content: content[:-9], "damaged"),
        (lambda content: b"", "damaged"),
        (lambda content: b"words", "damaged"),
        (lambda content: gzip.compress(b"[1]"), "damaged"),
        (lambda content: gzip.compress(gzip.decompress(content) + b'{"type": "X", "rows": [[-1, -2, {}]]}'), "damaged"),
        (lambda content: gzip.compress(gzip.decompress(content).splitlines(True)[0]), "damaged"),
        (lambda content: gzip.compress(b'{"lexwalk_dump": 1, "format": 99}'), "Upgrade lexwalk"),
    ],
)
def test_a_bad_dump_is_refused_before_anything_changes(own, tiny_wordnet, tmp_path, spoil, said):
    own.load(tiny_wordnet)
    file = Path(own.db.dump(tmp_path / "dump"))
    file.write_bytes(spoil(file.read_bytes()))
    before = own._store.runner().bookmark()
    with pytest.raises(InputError, match=said):
        own.db.restore(file)
    assert own._store.runner().bookmark() == before


TIMES = {
    "datetime('2020-02-03T04:05Z')": "2020-02-03T04:05:00.000000000+00:00",
    "datetime('2020-02-03T04:05Z[UTC]')": "2020-02-03T04:05:00.000000000+00:00",
    "datetime({year: 2020, month: 2, day: 3, timezone: '-02:30:15'})": "2020-02-03T00:00:00.000000000-02:30:15",
    "datetime('2020-10-25T02:30+01:00[Europe/Paris]')": "2020-10-25T02:30:00.000000000+01:00",
    "datetime('2020-10-25T02:30+02:00[Europe/Paris]')": "2020-10-25T02:30:00.000000000+02:00",
    "datetime('+12020-02-29T04:05:06.000000007[Asia/Tokyo]')": "+12020-02-29T04:05:06.000000007+09:00",
    "datetime('0001-01-01T00:00+05:00')": "0001-01-01T00:00:00.000000000+05:00",
    "localdatetime('-0044-03-15T12:00')": "-0044-03-15T12:00:00.000000000",
    "date('0000-02-29')": "0000-02-29",
    "date('-999999999-01-01')": "-999999999-01-01",
    "date('+999999999-12-31')": "+999999999-12-31",
    "time('00:05Z')": "00:05:00.000000000+00:00",
    "time('00:05+01:00')": "00:05:00.000000000+01:00",
    "localtime('23:59:59.999999999')": "23:59:59.999999999",
    "duration('P-20000Y2DT-3.5S')": "P-20000Y2DT-3.5S",
}


def test_every_date_and_time_is_shown_and_is_restored_equal(editable, own, tmp_path):
    values = f"WITH [{', '.join(TIMES)}] AS values UNWIND range(0, size(values) - 1) AS i WITH i, values[i] AS value"
    made = editable.cypher(f"{values} CREATE (n:When {{i: i, one: value, all: [value]}}) RETURN n", write=True)
    assert [row["n"]["properties"]["all"] for row in made] == [[text] for text in TIMES.values()]
    own.db.restore(editable.db.dump(tmp_path / "dump"))
    same = "n.one = value AND n.all = [value] AND toString(n.one) = toString(value)"
    assert own.cypher(f"{values} MATCH (n:When {{i: i}}) WHERE {same} RETURN count(n) AS n") == [{"n": len(TIMES)}]


def test_the_dates_and_times_of_a_version_1_dump_are_restored(own, tmp_path):
    written = {
        "datetime('2020-02-03T04:05Z')": ("DateTime", "2020-02-03T04:05:00.000000000+00:00", "UTC"),
        "datetime('1920-02-03T04:05-02:30')": ("DateTime", "1920-02-03T04:05:00.000000000-02:30", None),
        "datetime('2020-06-03T04:05[Europe/Rome]')": ("DateTime", "2020-06-03T04:05:00.000000000+02:00", "Europe/Rome"),
        "localdatetime('2020-02-03T04:05:06.123456789')": ("DateTime", "2020-02-03T04:05:06.123456789", None),
        "date('1900-02-03')": ("Date", "1900-02-03", None),
        "time('04:05Z')": ("Time", "04:05:00.000000000+00:00", "UTC"),
        "time('04:05-01:00')": ("Time", "04:05:00.000000000-01:00", None),
        "localtime('04:05')": ("Time", "04:05:00.000000000", None),
    }
    tagged = [dict(zip(("\0type", "value", "zone"), each, strict=True)) for each in written.values()]
    lines = [
        {"lexwalk_dump": 1, "name": "WordNet 3.0", "format": 2, "schema": []},
        {"labels": ["Lexicon"], "rows": [[0, {"name": "WordNet 3.0", "format": 2, "finished": True}]]},
        {"labels": ["When"], "rows": [[i, {"one": each}] for i, each in enumerate(tagged, 1)]},
    ]
    (file := tmp_path / "dump").write_bytes(gzip.compress("\n".join(map(json.dumps, lines)).encode()))
    own.db.restore(file)
    found = own.cypher(f"MATCH (n:When) WHERE n.one IN [{', '.join(written)}] RETURN count(n) AS n")
    assert found == [{"n": len(written)}]
    assert "WordNet 3.0 Copyright 2006" in (own.snapshot.folder / "WORDNET-NOTICE.txt").read_text()


def test_snapshots_and_dumps_carry_the_wordnets_notice(own, tiny_wordnet, tmp_path):
    own.load(tiny_wordnet)
    own.db.restore(own.db.dump(tmp_path / "dump"))
    own.export(tmp_path / "copy")
    with gzip.open(tmp_path / "dump") as file:
        assert json.loads(file.readline())["notice"] == "WordNet 0.1 Copyright nobody"
    assert (tmp_path / "copy" / "WORDNET-NOTICE.txt").read_text() == "WordNet 0.1 Copyright nobody\n"
