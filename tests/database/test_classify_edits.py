"""`classify` after the graph has changed, on the tiny WordNet in a real Neo4j."""


def test_an_added_word_or_phrase_takes_on_the_meaning_of_its_synonym(editable):
    index, texts = editable.index(["dog", "oven", "mouse"]), ["my zorblax", "my magic box"]
    assert "oven" not in [each.label for each in index.classify(texts)]
    editable.add({"term": "oven", "synonyms": "zorblax, magic box"})
    assert [each.label for each in index.classify(texts)] == ["oven", "oven"]
