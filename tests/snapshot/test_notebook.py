"""What a notebook shows."""

from notebook_html import MARKUP, shown


def test_an_alignment_has_a_curve_for_each_match_and_a_dot_for_each_fuzzy_word(tiny):
    found = tiny.align(f"{MARKUP} huge dog", "tiny dog")
    root, text = shown(found)
    assert MARKUP in text
    assert f"{found.score:.3f}" in text
    assert len(root.findall(".//path/title")) == sum(bool(each.first and each.second) for each in found.matches) > 0
    huge, small = (int(dot.get("cx")) for dot in root.iter("circle"))
    assert small < 106 < huge


def test_an_explanation_without_paths(tiny):
    found = tiny.explain("dog", "domestic dog")
    text = shown(found)[1]
    assert found.shares[0].concept.definition in text
    assert "Cypher" not in text
