"""`explain` and `paths` on WordNet 3.0, with its Neo4j."""

import json
from itertools import pairwise

import pytest
from notebook_html import MARKUP, shown
from offensive_words import RUDE, words

from lexwalk import InputError, Measure, NotApplicableError, UnknownWordError


def names(path):
    return [concept.name for concept in path.concepts]


def steps_of(found):
    ways = [way for share in found.shares for way in (share.from_a, share.from_b) if way]
    return [step for path in (*found.paths, *ways) for step in path.steps]


def assert_cypher_returns(lw, cypher, paths):
    rows = lw.cypher(cypher)
    found = {
        tuple((hop[0]["properties"]["name"], hop[-1]["properties"]["name"]) for hop in row["hops"]) for row in rows
    }
    assert found == {tuple(pairwise(names(path))) or ((names(path)[0],) * 2,) for path in paths}


def test_paths_lead_from_each_word_to_each_concept(lw):
    found = lw.explain("furnace", "stove")
    assert len(found.shares) == 5
    for share in found.shares:
        for word, path in (("furnace", share.from_a), ("stove", share.from_b)):
            assert names(path)[0] in [word, *(sense.synset for sense in lw.senses(word))]
            assert names(path)[-1] == share.concept.name
    ways = [path for share in found.shares for path in (share.from_a, share.from_b)]
    assert_cypher_returns(lw, found.cypher, [*found.paths, *ways])
    assert "artifact.n.01" not in names(found.paths[0])


def test_the_first_path_is_the_headlines(lw):
    found = lw.explain("knife", "fork")
    assert "cutlery" in found.headline
    assert names(found.paths[0]) == ["knife.n.01", "table_knife.n.01", "cutlery.n.02", "fork.n.01"]
    assert names(lw.explain("king", "queen").paths[0]) == ["king.n.01", "queen.n.02"]


def test_a_step_through_a_gloss_quotes_it(lw):
    found = lw.explain("bee", "honey")
    assert found.paths[0].steps[0].quote == "a sweet yellow liquid produced by bees"
    assert '"a sweet yellow liquid produced by bees"' in str(found.paths[0])
    example = lw.paths("bank.n.01", "river", via="ILLUSTRATED_WITH")[0].steps[0]
    assert example.quote == "he sat on the bank of the river and watched the currents"


@pytest.mark.parametrize("pair", [("bank#n#2", "riverbank"), ("bee#n#2", "honey#n#1")])
def test_a_gloss_leads_to_no_sense_that_it_does_not_mean(lw, pair):
    assert not lw.paths(*pair, 1, via="GLOSS")
    ends = {lw.senses(word)[0].synset for word in pair}
    assert not [step for step in steps_of(lw.explain(*pair)) if step.quote and {step.start, step.end} == ends]


def test_a_usage_link_serves_its_own_sense(lw):
    found = lw.paths("bank", "loan", 1, via="USED_WITH")
    assert names(found[0]) == ["depository_financial_institution.n.01", "loan.n.01"]
    assert found[0].sentence == "bank is used with loan"
    assert_cypher_returns(lw, found.cypher, found)
    assert not lw.paths("bank.n.01", "loan", 1)
    assert "loan" not in [row["used_with"] for row in lw.query("used_with", word="bank.n.01")]
    assert "loan" in [row["used_with"] for row in lw.query("used_with", word="bank")]


def test_a_synsets_neighborhood_ends_with_its_usage_links(lw):
    rows = lw.query("neighborhood", node="bank.n.01", limit=1000)
    used = [row for row in rows if row["path"][-2]["type"] == "USED_WITH"]
    assert used == rows[-len(used) :] == sorted(used, key=lambda row: -row["weight"])
    words = {row["path"][-1]["properties"]["name"] for row in used}
    assert words == {row["used_with"] for row in lw.query("used_with", word="bank.n.01")}
    with pytest.raises(InputError, match="Use `paths`"):
        lw.query("shortest_path", a="bank", b="loan", types="USED_WITH")


def test_words_that_have_only_usage_links(lw):
    found, far = lw.explain("app", "spotify"), lw.paths("spotify", "violin")
    assert [(each.name, each.is_word) for each in found.paths[0].concepts[-1:]] == [("spotify", True)]
    assert {step.relation for step in found.paths[0].steps} == {"USED_WITH"}
    assert found.themes and any(share.concept.is_word for share in found.shares)
    assert_cypher_returns(lw, far.cypher, far)
    assert (names(far[0])[0], far[0].concepts[-1].word) == ("spotify", "violin")
    assert not lw.paths("spotify", "violin", via="WORDNET")


@pytest.mark.parametrize("measure", [Measure("related", usage=0), "link-cosine", "wup"], ids=str)
def test_a_measure_without_usage_links_shows_none(lw, measure):
    assert "USED_WITH" in lw.explain("doctor", "hospital").cypher
    found = lw.explain("doctor", "hospital", measure, top=2)
    assert found.paths and "USED_WITH" not in found.cypher and "together" not in found.headline


def test_a_measure_that_follows_no_path_shows_none(lw):
    assert not lw.explain("cat", "dog", "lesk").paths
    found = lw.explain("eat", "dog", "wup")
    assert not found.paths and "no common ancestor" in str(found)


def test_a_weak_pair_is_not_dressed_up(lw):
    text = str(lw.explain("carrot", "justice"))
    assert "eak: higher than" in text and "How they connect" not in text and "Concepts that carry" not in text


@pytest.mark.parametrize("pair", [("hot", "cold"), ("buy", "sell"), ("day", "night"), ("man", "woman")])
def test_opposites_show_their_edge(lw, pair):
    assert ["ANTONYM"] in [[step.relation for step in path.steps] for path in lw.explain(*pair).paths]


def test_the_same_word_twice(lw):
    found = lw.explain("violin", "Violins")
    assert found.score == 1
    assert [names(path) for path in found.paths] == [["violin.n.01"]]


def test_a_composed_word_says_so(lw):
    assert "built from its parts" in str(lw.explain("lead singer", "guitar"))
    assert "built from its parts" in str(lw.paths("lead singer", "guitar"))


def test_a_taxonomy_measure_is_explained_by_the_common_ancestor(lw):
    found = lw.explain("wolf", "fox", "path")
    assert (found.score, found.shares) == (pytest.approx(1 / 3), ())
    assert found.paths[0].sentence == "wolf is a kind of canine, which has the subtype fox"
    with pytest.raises(NotApplicableError):
        lw.explain("bake#v", "oven", "wup")


def test_a_walk_without_glosses_is_explained_without_them(lw):
    assert "DEFINED_WITH" not in lw.explain("bee", "honey", "link-cosine", top=2).cypher


def test_bee_to_honey(lw):
    found = lw.paths("bee", "honey", via="WORDNET")
    step = found[0].steps[0]
    assert (step.start, step.end, step.word) == ("bee.n.01", "honey.n.01", "bee#n")
    assert (step.relation, step.direction) == ("DEFINED_WITH", "backward")
    assert_cypher_returns(lw, found.cypher, found)


def test_no_path_and_a_path_to_itself(cli):
    assert "no path within 2" in cli("paths", "bee", "algebra", "--max-hops", 2).stdout
    same = cli("paths", "bee", "bee")
    assert same.exit_code == 0
    assert "0 hops" in same.stdout


def test_the_papers_chain_from_furnace_to_stove(lw):
    chain = ["furnace", "crematory", "gas oven", "gas oven", "oven", "kitchen appliance", "stove"]
    for via in (["HYPERNYM", "SENSE"], ["crematory", "oven", "hyponym", "SENSE"]):
        assert chain in [[each.word for each in path.concepts] for path in lw.paths("furnace", "stove", via=via, k=50)]


def test_a_path_passes_the_given_words_in_order(lw):
    found = lw.paths("furnace", "stove", via=["crematory", "oven"])
    for path in found:
        route = names(path)
        assert len(set(route)) == len(route)
        assert min(route.index(name) for name in route if name.startswith("crematory")) < route.index("oven.n.01")
    assert_cypher_returns(lw, found.cypher, found)


def test_names_with_quotes_run_as_printed(lw):
    found = lw.paths("bull's eye", "jack-o'-lantern")
    assert_cypher_returns(lw, found.cypher, found)


@pytest.mark.parametrize(
    "arguments", [{"max_hops": -1}, {"max_hops": 31}, {"max_hops": "6"}, {"k": 0}, {"via": "HYPERNIM"}, {"via": [3.5]}]
)
def test_bad_arguments_to_paths(lw, arguments):
    with pytest.raises(InputError):
        lw.paths("bee", "honey", **arguments)


def test_an_unknown_word_is_named(lw):
    for call in (lw.explain, lw.paths):
        with pytest.raises(UnknownWordError, match="violin"):
            call("oven", "vioiln")


def test_the_command_prints_text_and_json(cli, lw):
    text = cli("explain", "hot", "cold", "--cypher").stdout
    assert text.startswith(f"hot and cold: {lw.score('hot', 'cold'):.3f} (measure: related)")
    assert "is the opposite of" in text and "MATCH" in text
    data = json.loads(cli("explain", "hot", "cold", "--json", "--top", 2).stdout)
    assert len(data["shares"]) == 2
    assert data["paths"][0]["steps"][0]["relation"] == "ANTONYM"


def test_paths_with_markup_in_a_definition(editable):
    editable.cypher("MATCH (wolf {name: 'wolf.n.01'}) SET wolf.definition = $text", {"text": MARKUP}, write=True)
    paths = editable.paths("wolf", "canine")
    for result in (paths, paths[0], editable.explain("wolf", "canine")):
        text = shown(result)[1]
        assert all(part in text for part in (MARKUP, "is a kind of", result.cypher))
    assert "no path within 0 hops" in shown(editable.paths("wolf", "oven", 0))[1]


@pytest.mark.parametrize("pair", [("pouf", "homosexual"), ("cigarette", "homosexual"), ("donkey", "buttocks")])
def test_paths_and_explanations_go_round_them(lw, pair):
    found, explained = lw.paths(*pair), lw.explain(*pair)
    assert found.paths and explained.paths
    assert not RUDE.search(" ".join(path.sentence + words(path.concepts) for path in (*found, *explained.paths)))
    assert "offensive term" not in f"{found} {explained}"
    assert explained.rest + sum(each.amount for each in explained.shares) == pytest.approx(lw.score(*pair), abs=1e-5)


def test_a_loose_link_joins_only_the_words_asked_about(editable):
    link = "MATCH (a:Token {name: $a}), (b:Token {name: $b}) CREATE (a)-[:USED_WITH {weight: $weight}]->(b)"
    for a, b, weight in (("seldom", "oven", 0.15), ("oven", "wolf", 0.5)):
        editable.cypher(link, {"a": a, "b": b, "weight": weight}, write=True)
    for found in (editable.paths("seldom", "oven"), editable.explain("seldom", "oven")):
        assert found.paths[0].sentence == "seldom is used with oven"
        assert_cypher_returns(editable, found.paths[0].cypher, found.paths[:1])
    assert not editable.paths("seldom", "wolf", via="USED_WITH")
    assert not editable.explain("seldom", "oven", Measure("related", usage=0)).paths
