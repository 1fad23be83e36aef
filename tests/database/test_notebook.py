"""What a notebook shows. The HTML is well formed, so it is read as XML here."""

from xml.etree import ElementTree

MARKUP = '<script>alert("1")</script> &amp;'


def shown(result):
    root = ElementTree.fromstring(result._repr_html_())
    assert not list(root.iter("script"))
    return root, " ".join(root.itertext())


def test_an_alignment_has_a_curve_for_each_match_and_a_dot_for_each_fuzzy_word(tiny):
    found = tiny.align(f"{MARKUP} huge dog", "tiny dog")
    root, text = shown(found)
    assert MARKUP in text
    assert f"{found.score:.3f}" in text
    assert len(root.findall(".//path/title")) == sum(bool(each.first and each.second) for each in found.matches) > 0
    huge, small = (int(dot.get("cx")) for dot in root.iter("circle"))
    assert small < 106 < huge


def test_an_explanation_without_paths(tiny):
    found = tiny.explain("wolf", "dog")
    text = shown(found)[1]
    assert found.shares[0].concept.definition in text
    assert "Cypher" not in text


def test_paths_with_markup_in_a_definition(editable):
    editable.cypher("MATCH (wolf {name: 'wolf.n.01'}) SET wolf.definition = $text", {"text": MARKUP}, write=True)
    paths = editable.paths("wolf", "canine")
    for result in (paths, paths[0], editable.explain("wolf", "canine")):
        text = shown(result)[1]
        assert all(part in text for part in (MARKUP, "is a kind of", result.cypher))
    assert "no path within 0 hops" in shown(editable.paths("wolf", "oven", 0))[1]
