"""Dumps keep all that people stored, in the managed database and in their own."""

import gzip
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
