"""Vocabularies, their review tables, and rows with labels as they are written, on the tiny WordNet in a real Neo4j."""

import csv
import json

import pytest

from lexwalk import InputError

PETS = """format-version: 1.2
[Term]
id: PET:1
name: Pets
[Term]
id: PET:2
name: Dogs
def: "A canine that is kept at home." []
synonym: "domestic dog" EXACT []
synonym: "pooch" EXACT []
is_a: PET:1
[Term]
id: PET:3
name: Labradoodles
synonym: "doodle" EXACT []
synonym: "Canines (curly)" EXACT []
is_a: PET:2
[Term]
id: PET:4
name: Golden Doodle Cat (GDC)
synonym: "cat" EXACT []
synonym: "doodle" EXACT []
is_a: PET:2
"""
"""The two breeds share a synonym."""
UNSURE = "Gadgets\nGadgets > Dogs\n"


def everything(client):
    rows = client.cypher("MATCH (n) RETURN n AS element UNION ALL MATCH (a)-[e]->(b) RETURN [a, e, b] AS element")
    return sorted(json.dumps(row, sort_keys=True) for row in rows)


def synsets(client, word):
    return [sense.synset for sense in client.senses(word)]


def written(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def test_a_vocabulary_is_tied_named_by_its_ids_and_removed_exactly(editable, tmp_path):
    original, identity, file = everything(editable), editable.snapshot.identity, written(tmp_path / "pets.obo", PETS)
    tried = editable.add(file, dry_run=True)
    assert tried.changed and "would add 4 concepts" in str(tried) and everything(editable) == original
    added = editable.add(file)
    (source,) = editable.sources()
    assert added.changes == tried.changes and added.changes.new == source.nodes + source.edges
    assert {each.id: each.sense for each in added.ties if each.tie == "same"} == {
        "PET:1": "pet.n.01",
        "PET:2": "dog.n.01",
    }
    assert synsets(editable, "PET:2") == synsets(editable, "pooch") == ["dog.n.01"]
    assert synsets(editable, "PET:3") == synsets(editable, "labradoodle") == synsets(editable, "Labradoodles")
    assert synsets(editable, "GDC") == synsets(editable, "golden doodle cat") == synsets(editable, "PET:4")
    assert len(synsets(editable, "doodle")) == 2 and synsets(editable, "canine") == ["canine.n.01"]
    assert editable.score("labradoodle", "wolf") > editable.score("labradoodle", "oven")
    assert editable.senses("cat")[0].share > 0.99
    assert not editable.add(file).changed
    editable.remove("pets.obo")
    assert (everything(editable), editable.snapshot.identity) == (original, identity)


def test_a_new_version_updates_concepts_by_id_under_any_file_name(editable, tmp_path):
    editable.add(written(tmp_path / "pets-1.obo", PETS))
    editable.add({"term": "leash", "relations": "made for: PET:3"}, "shop")
    (name,) = synsets(editable, "PET:3")
    added = editable.add(written(tmp_path / "pets-2.obo", PETS.replace("Labradoodles", "Labrapoodles")))
    assert "'pets-1.obo', and takes its place" in added.notes[0]
    assert [source.name for source in editable.sources()] == ["pets-2.obo", "shop"]
    assert synsets(editable, "labrapoodle") == [name] and not editable.knows("labradoodle#n")
    assert editable.paths("leash", "PET:3", 1)
    with pytest.raises(InputError, match="'shop' joins"):
        editable.add(written(tmp_path / "pets-2.obo", PETS.replace("PET:3", "PET:9")), dry_run=True)


def test_an_unsure_tie_is_reviewed_and_the_decision_outlasts_a_new_version(editable_cli, editable, tmp_path):
    original, file, table = everything(editable), written(tmp_path / "shop.txt", UNSURE), tmp_path / "review.csv"
    before = editable.senses("dog")[0].share
    assert "1 unsure" in editable_cli("add", file, "--review", table).stdout
    assert editable.senses("dog")[0].share == pytest.approx(before, abs=1e-3)
    assert "exists" in editable_cli("add", file, "--review", table).stderr
    assert "No row" in editable_cli("add", table).stderr
    (row,) = csv.DictReader(table.read_text("utf-8-sig").splitlines())
    number = next(number for number in "12" if row[f"option {number}"].startswith("frank.n.01"))
    table.write_text(table.read_text().replace("same,,", f"same,{number}.0,"))
    assert "Applied 1 decision to the source 'shop.txt'" in editable_cli("add", table).stdout
    assert not editable.add(written(file, f"{UNSURE}Gadgets > Gizmos\n")).review
    assert synsets(editable, "Gadgets > Dogs") == ["frank.n.01"]
    with pytest.raises(InputError, match=r"(?s)Row 0: No added.*Row 1: '7'"):
        editable.add([row | {"id": "nothing", "sense": "1"}, row | {"sense": "7"}])
    editable.add([row | {"sense": "none"}])
    assert editable.senses("dog#n")[0].share < before
    assert len(editable.add([row | {"sense": "auto"}]).review) == 1
    editable.remove("shop.txt")
    assert everything(editable) == original


def test_a_review_survives_a_spreadsheet_and_refuses_two_decisions_on_one_concept(editable, tmp_path):
    (row,) = editable.add(written(tmp_path / "shop.txt", "1.1\tGadgets\n1.10\tGadgets > Dogs\n")).review
    option = next(name for name, cell in row.items() if cell.startswith("frank.n.01"))
    editable.add([row | {"id": "1.1", "sense": option.title()}])
    assert (synsets(editable, "1.10"), synsets(editable, "1.1")) == (["frank.n.01"], ["gadget.n.01"])
    with pytest.raises(InputError, match="Row 1: Row 0 decides otherwise"):
        editable.add([row | {"sense": "1"}, row | {"sense": "2"}])


def test_a_vocabulary_leaves_the_scores_of_wordnets_words_as_they_were(editable, tmp_path, monkeypatch):
    monkeypatch.setattr("lexwalk.relatedness.walks.lift._FULL_SIZE", 10**8)  # The push then ends at the exact walk.
    pairs = [("dog", "wolf"), ("cat", "mouse"), ("pet", "food"), ("oven", "tail")]
    before = editable.score_pairs(pairs)
    breeds = [f'id: B:{n}\nname: breed{n}\ndef: "A small pet with a tail." []\nis_a: PET:2' for n in range(9)]
    head = PETS.partition("[Term]\nid: PET:3")[0]
    editable.add(written(tmp_path / "pets.obo", head + "".join(f"[Term]\n{breed}\n" for breed in breeds)))
    assert editable.score_pairs(pairs) == pytest.approx(before, abs=1e-4)
    assert editable.score("breed1", "dog") > editable.score("breed1", "oven")


def test_a_plural_synonym_takes_nothing_from_a_common_word(editable, tmp_path):
    editable.add(written(tmp_path / "a.obo", '[Term]\nid: A:1\nname: trotters\nsynonym: "cats" EXACT []\n'))
    assert editable.senses("cat")[0].share > 0.99


def test_info_sums_the_edges_of_one_type(editable):
    for label, a, b in (("Token", "dog", "cat"), ("Synset", "dog.n.01", "cat.n.01")):
        ends = f"(a:{label} {{name: '{a}'}}), (b:{label} {{name: '{b}'}})"
        editable.cypher(f"MATCH {ends} CREATE (a)-[:USED_WITH {{weight: 0.5}}]->(b)", write=True)
    counted = editable.cypher("MATCH ()-[edge]->() RETURN type(edge) AS type, count(*) AS edges")
    assert {type: edges for type, edges in editable.info().edges.items() if edges} == {
        row["type"]: row["edges"] for row in counted
    }


def test_solr_rules(editable, tmp_path):
    editable.add(written(tmp_path / "synonyms.txt", "# pets\nmoggy, cat, kitty\\, small\nhound, cur => wolf\n"))
    assert synsets(editable, "moggy") == synsets(editable, "kitty, small") == ["cat.n.01"]
    assert synsets(editable, "cur") == ["wolf.n.01"]


def test_rows_take_labels_as_they_are_written(editable):
    editable.add(
        [
            {"term": "Toys, Games"},
            {"term": "Chewables", "definition": "food for a dog", "hypernym": "Toys, Games"},
            {"term": "Hot Box Cooker (HBC)", "definition": "an oven"},
            {"term": "banger", "sense": "frank.n.01", "definition": "what a wolf eats"},
        ],
        "shop",
    )
    assert editable.paths("chewable", "Toys, Games")[0].steps[0].relation == "HYPERNYM"
    assert synsets(editable, "HBC") == synsets(editable, "hot box cooker")
    assert synsets(editable, "banger") == ["frank.n.01"] and editable.paths("banger", "wolf", 1)


def test_a_target_is_taken_in_the_sense_that_its_row_suggests(editable, tmp_path):
    editable.add(written(tmp_path / "shop.txt", UNSURE))  # Its unsure sense of "dog" must not switch the evidence off.
    editable.add({"term": "corn dog", "definition": "food baked in an oven and eaten hot", "hypernym": "dog"})
    assert editable.query("hypernyms", word="corn_dog")[0]["chain"][1] == "frank.n.01"


def test_errors_of_reading_and_of_planning_come_together(editable):
    rows = [{"term": "a1", "hypernym": "wolff"}, {"term": "b2", "pos": "q"}, {"term": "c3", "sense": "dog#n#9"}]
    with pytest.raises(InputError, match=r"(?s)3 errors.*Row 0.*wolf.*Row 1.*speech.*Row 2.*dog#n#9"):
        editable.add(rows)


def test_a_vocabulary_and_its_decisions_are_carried_over_a_load(reloadable, tiny_wordnet, tmp_path):
    file = written(tmp_path / "pets.obo", PETS)
    reloadable.add(file)
    reloadable.add({"id": "PET:3", "tie": "kind of", "sense": "wolf.n.01"})
    identity = reloadable.snapshot.identity
    assert reloadable.load(tiny_wordnet, replace=True).info.identity == identity
    assert not reloadable.add(file).changed
