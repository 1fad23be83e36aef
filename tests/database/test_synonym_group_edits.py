"""Edits of synonym groups, on the tiny WordNet in a real Neo4j."""


def set_groups(client, **groups):
    edit = "MATCH (:TokenPOS {name: $word + '#n'})-[sense:SENSE {rank: 1}]->() SET sense.synonym_group = $group"
    for word, group in groups.items():
        client.cypher(edit, {"word": word, "group": group}, write=True)


def are_same(client, a, b):
    return client.verdict(f"The cat ate the {a}.", f"The cat ate the {b}.").label == "same"


def test_a_group_made_in_cypher_joins_two_words_and_changes_no_word_score(editable):
    texts = ["The cat ate the mouse.", "The cat ate the oven."]
    words, sentences = editable.score("mouse", "oven"), editable.compare(*texts, "align")
    assert not are_same(editable, "mouse", "oven")
    set_groups(editable, mouse="mine", oven="mine")
    assert are_same(editable, "mouse", "oven")
    assert editable.compare(*texts, "align") > sentences
    assert editable.score("mouse", "oven") == words
    set_groups(editable, oven=None)
    assert not are_same(editable, "mouse", "oven")


def test_different_groups_part_a_synset_until_its_words_are_added_as_synonyms(editable):
    set_groups(editable, animal="tame")
    assert are_same(editable, "animal", "beast")
    set_groups(editable, beast="wild")
    assert not are_same(editable, "animal", "beast")
    editable.add({"term": "animal", "synonyms": "beast"})
    assert are_same(editable, "animal", "beast")


def test_an_added_synonym_changes_a_verdict(editable):
    assert not are_same(editable, "mouse", "squeaker")
    editable.add({"term": "mouse", "synonyms": "squeaker"})
    assert are_same(editable, "mouse", "squeaker")
