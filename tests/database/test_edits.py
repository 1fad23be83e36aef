"""Edits in Cypher, the user's terms and NEAR edges, on the tiny WordNet in a real Neo4j."""

import errno
import json

import pytest

from lexwalk import DatabaseError, InputError, InvalidGraphError, UnknownWordError
from lexwalk.relatedness.snapshot.snapshot import Snapshot

PUPPY = {"term": "puppy", "definition": "a small dog kept at home", "synonyms": "pup; Whelp"}
HEAVY_TAIL = "MATCH (:Synset {name: 'dog.n.01'})-[part:PART_MERONYM]->() SET part.weight = $weight"


def everything(client):
    """All that the database holds, with the properties that a snapshot leaves out."""
    rows = client.cypher("MATCH (n) RETURN n AS element UNION ALL MATCH (a)-[e]->(b) RETURN [a, e, b] AS element")
    return sorted(json.dumps(row, sort_keys=True) for row in rows)


def shares(client, word):
    return {sense.synset: pytest.approx(sense.share) for sense in client.senses(word)}


def test_cypher_writes_only_when_told_and_the_scores_follow(editable):
    before = editable.score("dog", "tail", "link-cosine")
    with pytest.raises(DatabaseError, match="--write"):
        editable.cypher(HEAVY_TAIL, {"weight": 50})
    editable.cypher(HEAVY_TAIL, {"weight": 50}, write=True)
    assert editable.score("dog", "tail", "link-cosine") > before


def test_an_explanation_sees_an_edit_made_elsewhere(editable):
    edit = "MATCH (a:Synset {name: 'seldom.r.01'}), (b:Synset {name: 'oven.n.01'}) CREATE (a)-[:GOES_WITH]->(b)"
    assert not editable.explain("seldom", "oven").paths
    editable._store.runner().run(edit, write=True)
    found = editable.explain("seldom", "oven")
    assert found.paths[0].sentence == 'seldom has a "goes with" link to oven'
    assert found.score == editable.score("seldom", "oven") > 0


def test_an_edge_deleted_during_an_explanation_is_not_in_it(editable, monkeypatch):
    runner = editable._store.runner()
    run, edits = runner.run, ["MATCH (:Synset {name: 'seldom.r.01'})-[edge:GOES_WITH]->() DELETE edge"]
    editable.add({"term": "seldom", "relations": "goes with: oven"})

    def overtaken(text, parameters=None, **options):
        if edits and "$pairs" in text:
            run(edits.pop(), write=True)
        return run(text, parameters, **options)

    monkeypatch.setattr(runner, "run", overtaken)
    found = editable.explain("seldom", "oven")
    assert (edits, found.paths, found.score) == ([], (), editable.score("seldom", "oven"))


def test_a_near_edge_between_synsets_names_no_hop(editable):
    editable.cypher("MATCH (a:Synset {name: 'hot.a.01'})-[:ANTONYM]-(b) CREATE (a)-[:NEAR]->(b)", write=True)
    assert "is the opposite of  <-[ANTONYM]->" in str(editable.paths("hot", "cold")[0])


def test_a_failed_export_says_that_the_rows_are_stored(editable, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(DatabaseError, match=r"is stored.*No space"):
        patch.setattr(Snapshot, "write", full)
        editable.add([PUPPY])
    editable.export()
    assert editable.knows("puppy")


def test_an_edge_of_weight_zero_is_no_hop(editable):
    editable.cypher(HEAVY_TAIL, {"weight": 0}, write=True)
    assert not editable.paths("dog", "tail", via="PART_MERONYM")


def test_an_invalid_write_is_named_and_can_be_repaired(editable):
    before = editable.snapshot.identity
    with pytest.raises(InvalidGraphError, match=r"is stored.*dog\.n\.01"):
        editable.cypher(HEAVY_TAIL, {"weight": -1}, write=True)
    with pytest.raises(InvalidGraphError, match=r"dog\.n\.01"):
        editable.explain("dog", "tail")
    assert editable.snapshot.identity == before
    editable.cypher(HEAVY_TAIL, {"weight": 1}, write=True)
    assert editable.paths("dog", "tail")


def test_a_definition_is_enough_and_adding_twice_changes_nothing(editable):
    original = everything(editable)
    assert editable.add([PUPPY], "pets").changed
    assert editable.score("puppies", "dog") > editable.score("puppy", "oven")
    assert editable.score("whelp", "pup") == 1
    assert editable.paths("puppy", "dog")[0].sentence == "puppy is defined using dog"
    once = everything(editable)
    assert not editable.add([PUPPY], "pets").changed
    assert everything(editable) == once
    assert [source.name for source in editable.sources()] == ["pets"]
    editable.remove("pets")
    assert everything(editable) == original


@pytest.mark.parametrize("sense", ["frank.n.01", "dog#n#2", "food"])
def test_a_pin_takes_effect_and_is_undone_exactly(editable_cli, editable, tmp_path, sense):
    original, file = everything(editable), tmp_path / "diner.csv"
    file.write_text(f"Term,Sense\ndog,{sense}\n")
    assert editable_cli("add", file).exit_code == 0
    assert shares(editable, "dogs") == shares(editable, "dog#n") == {"frank.n.01": 1}
    assert not editable.add(file).changed
    file.write_text("Term,Sense\n")
    assert editable.add(file).replaced
    assert everything(editable) == original


def test_synonyms_alone(editable):
    rows = [{"term": "cat", "synonyms": ["moggy"]}, {"term": "hound", "synonyms": "dog, domestic dog"}]
    rows = [{"term": "a1", "synonyms": "b2"}, {"term": "b2", "synonyms": "moggy"}, *rows]
    editable.add(rows)
    assert editable.score("moggy", "cat") == editable.score("a1", "cat") == 1
    assert shares(editable, "hound") == {"dog.n.01": 1}
    assert not editable.add(rows).changed


def test_a_new_sense_of_a_known_word_takes_half_of_it(editable):
    editable.add({"term": "mouse", "definition": "a small box"})
    assert shares(editable, "mouse") == {
        "mouse.n.02": pytest.approx(0.5, abs=1e-3),
        "mouse.n.01": pytest.approx(0.5, abs=1e-3),
    }


def test_relations_may_name_later_rows_and_inverses(editable):
    editable.add([{"term": "paw", "part of": "puppy", "relations": {"is a": "entity"}}, PUPPY])
    assert editable.paths("paw", "puppy")[0].sentence == "paw is a part of puppy"
    assert editable.query("hypernyms", word="paw")[0]["chain"] == ["paw.n.01", "entity.n.01"]


def test_a_fuzzy_value_overrides_the_ontologys_until_it_is_removed(editable):
    original = everything(editable)
    rows = [{"term": "huge", "category": "size", "value": "-0,7"}, {"term": "toasty", "fuzzy": {"temperature": 0.4}}]
    editable.add(rows, "scales")
    graded = [row for row in editable.query("fuzzy_scale", category="size") if row["word"] == "huge#a"]
    assert graded == [{"word": "huge#a", "value": -0.7, "class": "very small", "source": "scales"}]
    assert not editable.add(rows, "scales").changed
    editable.remove("scales")
    assert everything(editable) == original


def test_defuzzified_ratings_are_rows(editable):
    (row,) = editable.defuzzify({"huge": [9, 10, 8]}, "size")
    editable.add([row])
    found = editable.fuzzy("huge")
    assert (found.value, found.spread, found.source) == (row.value, row.spread, row.source)


def test_a_correction_spares_hand_edits_and_other_sources(editable):
    editable.add([PUPPY], "pets")
    editable.add([{"term": "doggo", "synonyms": "puppy"}, {"term": "cat", "synonyms": "pup"}], "slang")
    link = "MATCH (:Synset {name: 'puppy.n.01'})-[link:DEFINED_WITH]->(:TokenPOS {name: 'dog#n'})"
    editable.cypher(f"{link} SET link.weight = 7", write=True)
    editable.add([{"term": "puppy", "definition": "a tiny dog"}], "pets")
    assert editable.cypher(f"{link} RETURN link.weight AS weight") == [{"weight": 7}]
    assert editable.senses("doggo")[0].definition == "a tiny dog"
    assert shares(editable, "pup") == {"cat.n.01": 1}
    assert not editable.knows("whelp")
    with pytest.raises(InputError, match="'slang' joins doggo#n to puppy"):
        editable.remove("pets")
    editable.remove("slang")
    editable.cypher(
        "MATCH (a:Synset {name: 'puppy.n.01'}), (b:Synset {name: 'cat.n.01'}) "
        "CREATE (a)-[:CHASES {added_by: 'me'}]->(b)",
        write=True,
    )
    with pytest.raises(InputError, match="made by hand"):
        editable.remove("pets")
    assert editable.paths("puppy", "dog", 1)


def test_a_file_replaces_its_copy_but_not_another_of_its_name(editable, tmp_path):
    def add(folder, *rows):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "terms.csv").write_text("\n".join(["term,definition", *rows]))
        return editable.add(tmp_path / folder / "terms.csv")

    original = everything(editable)
    add("a", "pupy,a small dog")
    assert add("a", "puppy,a small dog").replaced
    other = add("b", "kitten,a small cat")
    assert (other.sources, other.replaced) == (("b/terms.csv",), False) and "stays" in other.notes[0]
    assert not add("b", "kitten,a small cat").changed
    copy = add("c", "puppy,a tiny dog")
    assert copy.sources == ("terms.csv",) and str(tmp_path / "a") in copy.notes[0]
    assert [each.definition for word in ("puppy", "kitten") for each in editable.senses(word)] == [
        "a tiny dog",
        "a small cat",
    ]
    with pytest.raises(InputError, match="no source"):
        editable.remove(str(tmp_path / "d" / "terms.csv"))
    editable.remove(str(tmp_path / "b" / "terms.csv"))
    editable.remove("terms.csv")
    assert everything(editable) == original


def test_rows_without_a_source_do_not_replace_other_terms(editable):
    editable.add([PUPPY])
    editable.add([{"term": "kitten", "definition": "a small cat"}])
    editable.add([{"term": "Puppy", "definition": "a tiny dog"}])
    editable.add([{"term": "puppy", "synonyms": "doggo"}])
    assert editable.score("doggo", "puppy") == 1
    assert [sense.definition for word in ("puppy", "kitten") for sense in editable.senses(word)] == [
        "a tiny dog",
        "a small cat",
    ]
    editable.remove("puppy")
    assert [source.name for source in editable.sources()] == ["kitten"]


def test_one_bad_row_adds_nothing(editable):
    original = everything(editable)
    for row, message in [
        ({"term": "x"}, "says nothing"),
        ({"definition": "a dog"}, "no term"),
        ({"term": "x", "definition": "a dog", "pos": "q"}, "part of speech"),
        ({"term": "x", "relations": "HYPERNYM: wolff"}, "Did you mean wolf"),
        ({"term": "x", "relations": "SENSE: wolf"}, "not a relation"),
        ({"term": "x", "relations": "wolf"}, "Write it like"),
        ({"term": "dog", "sense": "dog#n#9"}, "no dog#n#9"),
        ({"term": "dog#n#1", "fuzzy": "size: 0"}, "names a sense"),
        ({"term": "x", "fuzzy": "size: 2"}, "from -1 to 1"),
        ({"term": "x", "fuzzy": "weight: 1"}, "not a fuzzy category"),
        ({"term": "x" * 201, "definition": "a dog"}, "longer than 200"),
        ({"term": "x\0", "definition": "a dog"}, "not text"),
        ({"term": ["x"], "definition": "a dog"}, "not text"),
        ("x", "Give a mapping"),
    ]:
        with pytest.raises(InputError, match=f"Row 1.*{message}"):
            editable.add([PUPPY, row], "pets")
    for rows in ([], None, "no-such-file.csv"):
        with pytest.raises(InputError):
            editable.add(rows)
    with pytest.raises(InputError, match="no source"):
        editable.remove("pets")
    assert everything(editable) == original


@pytest.mark.parametrize("text", ["o'`{x}\"", "a\\u0027}) DETACH DELETE (n) //\\", "b\\u0060]->() /*hops*/6 $x"])
def test_quotes_backticks_and_braces_stay_text(editable, text):
    original = everything(editable)
    editable.add([{"term": text, "definition": text, "relations": {text: "oven"}}], text)
    for found in (editable.paths(text, "oven", via=text), editable.explain(text, "oven")):
        assert found.paths[0].steps[0].relation == text
        assert editable.cypher(found.cypher)[0]["hops"][0][1]["type"] == text
    assert editable.query("shortest_path", a=text, b="oven", types=[text])[0]["edges"] == 1
    editable.remove(text)
    assert everything(editable) == original


def test_near_edges_hold_the_neighbours_and_change_nothing_else(editable_cli, editable):
    identity, paths = editable.snapshot.identity, editable.paths("dog", "cat")
    editable.store_neighbors("dog", 5)
    result = editable_cli("store-neighbors", "-", "-k", 2, input="dog\nwolff\ncat\n")
    assert "Stored 4" in result.stdout and "wolff" in result.stderr
    stored = {row["word"].replace("_", " "): row["score"] for row in editable.query("near", word="dog")}
    assert stored == {each.word: each.score for each in editable.neighbors("dog", 2)}
    assert (editable.snapshot.identity, editable.paths("dog", "cat")) == (identity, paths)
    with pytest.raises(UnknownWordError):
        editable.store_neighbors("wolff")
