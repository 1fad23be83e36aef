"""The usage links: the walk on them, by hand on the tiny WordNet, and what the shipped table must hold."""

import numpy as np
import pytest
from tiny_usage import CAT, DOG, LINKS, TABLE

from lexwalk import InputError, Lexwalk, Measure, UnknownWordError, WalkVectorizer
from lexwalk.loader.sources.usage_links import usage_links
from lexwalk.loader.sources.usage_table import UsageTable
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.lexicon.usage_words import UsageWords
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.walks.usage_lift import with_usage
from lexwalk.schema import USED_WITH


def with_links(graph, table):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(UsageTable, "load", lambda: table)
        return graph.union(usage_links(graph))


@pytest.fixture(scope="module")
def linked(tiny_graph, tmp_path_factory):
    return Lexwalk(snapshot=Snapshot.write(with_links(tiny_graph, TABLE), tmp_path_factory.mktemp("linked")).folder)


def named(client, word):
    lift, graph = with_usage(client.snapshot), client.snapshot.graph
    names = [*graph.nodes["Synset"]["name"], *(graph.nodes["Token"]["name"][row] for row in lift.tokens)]
    nodes, values = lift.row(client.snapshot.view(Lexicon).read_known(word))
    return dict(zip(map(names.__getitem__, nodes), values.tolist(), strict=True))


def test_a_word_with_no_senses_is_the_root_of_its_two_step_walk(linked):
    # bbq steps to frank or oven, and each of those leads only back. The walk stops with .36, .36 and .28.
    # So it never reaches the animal, though "dog" is a word of frank.n.01.
    expected = {"bbq": (0.36 + 0.28) ** 0.5, "frank.n.01": 0.18**0.5, "oven.n.01": 0.18**0.5}
    assert named(linked, "bbq") == pytest.approx(expected)


def test_a_loose_link_counts_only_between_its_own_words(linked):
    assert set(named(linked, "botdog")) == {"botdog", "dog.n.01", "cat.n.01", "wolf.n.01"}
    loose = with_usage(linked.snapshot).loose.to_scipy()
    assert loose.max(axis=1).data.tolist() == pytest.approx([2 * 0.1**4 / (0.5**4 + 2 * 0.1**4), 1])


@pytest.mark.parametrize("name", ["related", "similar"])
def test_usage_0_is_the_graph_without_its_links(linked, tiny, name):
    words, off = ["dog", "cat", "oven", "hot dog", "bake", "pet wolf"], Measure(name, usage=0)
    assert linked.matrix(words, measure=off) == pytest.approx(tiny.matrix(words, measure=name))
    assert linked.score("frank", "oven", name) != linked.score("frank", "oven", off)
    with pytest.raises(UnknownWordError):
        linked.score("bbq", "oven", off)


def test_sentences_and_senses_can_do_without_the_links(linked, tiny):
    pair, text = ("We cook on the bbq.", "We cook in the oven."), "The dog is in the oven."
    assert (
        linked.compare(*pair) > linked.compare(*pair, Measure("align", usage=0)) == pytest.approx(tiny.compare(*pair))
    )
    assert linked.disambiguate(text, usage=0) == tiny.disambiguate(text) != linked.disambiguate(text)


@pytest.mark.parametrize("name", ["link-cosine", "gloss-zkl", "joined-js", "wup", "lin", "lesk", "gloss-vectors"])
def test_the_papers_and_the_classic_measures_ignore_the_links(linked, tiny, name):
    assert linked.score("dog", "oven", name) == pytest.approx(tiny.score("dog", "oven", name))


@pytest.mark.parametrize("usage", [-1, float("nan"), "no", 1000])
def test_a_bad_usage_is_refused(linked, usage):
    with pytest.raises(InputError, match="usage"):
        linked.score("dog", "cat", Measure("related", usage=usage))


def test_what_a_wordnet_lacks_gets_no_link(tiny_graph):
    table = UsageTable.of([*LINKS, ("lion%1:05:00::", CAT, 0.5), ("lion", DOG, 0.5)])
    graph = with_links(tiny_graph, table)
    assert len(graph.table(USED_WITH)["weight"]) == len(LINKS) and "lion" not in graph.nodes["Token"]["name"]
    assert with_links(graph, table) == graph
    assert not usage_links(tiny_graph).edges, "The shipped table is not for so small a wordnet."


def test_the_table_is_saved_whole(tmp_path):
    TABLE.save(tmp_path / "table.npz")
    ends, start, end, weight = UsageTable.load(tmp_path / "table.npz")
    assert [(ends[a], ends[b], each) for a, b, each in zip(start, end, weight, strict=True)] == sorted(LINKS)


@pytest.mark.parametrize("pair", ["giraffe zoo", "rain umbrella", "cat milk", "dog bone"])
def test_things_that_go_together_are_well_above_things_that_do_not(lw, pair):
    assert lw.score(*pair.split()) > 1.5 * lw.score("carrot", "justice")


@pytest.mark.parametrize(
    ("word", "near", "far"),
    [
        ("stamina", "endurance", "anther"),
        ("app", "smartphone", "appalling"),
        ("usb", "cable", "bus stop"),
        ("usd", "euro", "used"),
        ("chatbot", "chat", "boat"),
        ("Spotify", "playlist", "spot"),
        ("Reichstag", "Berlin", "stag"),
        ("TLS", "encryption", "thallium"),
        ("bank.n.01", "river", "loan"),
        ("apple.n.01", "pear", "iphone"),
    ],
)
def test_a_word_is_near_what_it_is_used_with(lw, word, near, far):
    assert lw.score(word, near) > 1.5 * lw.score(word, far)


def test_a_context_keeps_the_links_of_other_senses_away(lw):
    river = "They fished from the muddy bank of the river, where the water ran under the willows."
    assert lw.score("bank", "loan", context=(river, None)) < 0.5 * lw.score("bank", "loan")


def test_a_clear_sense_no_longer_speaks_for_its_others(lw):
    chosen = {each.word: each.synset for each in lw.disambiguate("The bat flew out of the cave at night.")}
    assert (chosen["bat"], chosen["flew"]) == ("bat.n.01", "fly.v.01")


def test_the_shipped_links_add_many_words_and_no_slur(lw):
    assert len(lw.snapshot.view(UsageWords).rows) > 10_000
    links, names = lw.snapshot.graph.table(USED_WITH), np.array(list(lw.snapshot.graph.nodes["Token"]["name"]))
    pairs = set(map(frozenset, zip(names[links["start"]].tolist(), names[links["end"]].tolist(), strict=True)))
    assert len(pairs) == len(links["start"]) and lw.snapshot.view(Offensive).lemmas.isdisjoint(set().union(*pairs))
    kept_out = "muslim terrorist, woman prostitute, immigrant illegal, gay pervert, app appalling"
    assert pairs.isdisjoint(frozenset(each.split()) for each in kept_out.split(", "))


def test_the_vectorizer_reads_a_name_by_its_links_and_not_by_its_parts(lw):
    rows = WalkVectorizer(lw).fit_transform(["spotify", "playlist", "spot"])
    cosines = (rows @ rows.T).toarray()
    assert cosines[0, 1] > 3 * cosines[0, 2]
