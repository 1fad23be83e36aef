"""Edits to the fuzzy scales."""


def test_an_edit_in_cypher_changes_the_class_and_the_scores(editable):
    def scores():
        return [editable.compare("a huge dog", "a tiny dog", measure) for measure in ("fast", "align")]

    before = scores()
    editable.cypher("MATCH (:TokenPOS {name: 'tiny#a'})-[grade:GRADED_AS]->() SET grade.value = 0.7", write=True)
    editable.export()
    assert editable.fuzzy("tiny").fuzzy_class == "very large"
    assert all(new > old + 0.1 for new, old in zip(scores(), before, strict=True))


def test_defuzzified_ratings_can_be_added(editable):
    editable.add(editable.defuzzify({"tiny": [3, 4, 5], "chonky": [7, 8, 9]}, "size"), source="survey")
    tiny, chonky = editable.fuzzy("tiny"), editable.fuzzy("a chonky cat")
    assert (tiny.value, tiny.spread, chonky.value, chonky.modifies) == (-0.2, 0.2, 0.6, "cat")
