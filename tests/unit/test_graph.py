from lexwalk.graph import GraphBuilder
from lexwalk.schema import SENSE, relation


def graph_of(*senses):
    builder = GraphBuilder()
    for lemma, synset, weight in senses:
        builder.node("Synset", synset, pos="n")
        builder.edge(SENSE, builder.word(lemma, "n"), synset, weight=weight)
    return builder.build()


def test_the_order_of_adding_does_not_matter():
    senses = [("cup", "cup.n.01", 2.0), ("mug", "mug.n.01", 1.0), ("mug", "cup.n.01", 0.5)]
    assert graph_of(*senses) == graph_of(*reversed(senses))


def test_a_weight_tells_two_graphs_apart():
    assert graph_of(("cup", "cup.n.01", 2.0)) != graph_of(("cup", "cup.n.01", 2.5))


def test_a_union_joins_nodes_by_name():
    cup, mug = ("cup", "cup.n.01", 2.0), ("beaker", "cup.n.01", 0.5)
    assert graph_of(cup).union(graph_of(mug)) == graph_of(cup, mug)


def test_a_kind_with_no_edges_has_an_empty_table():
    assert list(graph_of(("cup", "cup.n.01", 2.0)).table(relation("HYPERNYM"))["weight"]) == []
