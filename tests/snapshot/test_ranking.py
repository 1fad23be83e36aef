"""The `search` measure: terms, the graph, word vectors, typos and contrasts."""

import csv
import math
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from zipfile import ZipFile

import numpy as np
import pytest
from tokenizers import Tokenizer

from lexwalk import Lexwalk, Measure
from lexwalk.loader.sources.word_llama import TOKENIZER, fetch_wheel
from lexwalk.relatedness.search.static_table import open_table
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.client.static_table import static_table

FAQ = [
    "How do I reset my password?",
    "Your password must have 8 characters.",
    "Reset your PIN in the app.",
    "How long does delivery take?",
    "Can I return a damaged item?",
    "The shop is not open on Sundays.",
]


def ranked(index, query):
    return [hit.position for hit in index.rank(query)]


def test_the_terms_score_as_bm25_does(tiny):
    # Made-up words have no frequency and no relatives. The mean length is 3, k1 is 1.5 and b is 0.75.
    index = tiny.index(["zq1 zq1 zq2 zq3", "zq2 zq4", "zq5 zq6 zq7"], Measure("search", feedback=0))
    rare, common = math.log(1 + 2.5 / 1.5), math.log(1 + 1.5 / 2.5)
    in_four, in_two = 1.5 * (0.25 + 0.75 * 4 / 3), 1.5 * (0.25 + 0.75 * 2 / 3)
    bm25 = [rare * 2 / (2 + in_four) + common / (1 + in_four), common / (1 + in_two), 0]
    as_its_own_text = (rare + common) / (1 + in_two)
    assert [hit.score for hit in index.rank("zq1 zq2")] == pytest.approx(np.array(bm25) / as_its_own_text)


def test_words_are_split_into_pieces_as_the_tables_own_tokeniser_does(lw, tmp_path):
    table = static_table(lw.snapshot, lw.settings)
    with ZipFile(fetch_wheel(lw.settings.cache)) as wheel:
        theirs = Tokenizer.from_file(wheel.extract(TOKENIZER, tmp_path)).compile()
    words = [word for word in lw.snapshot.graph.nodes["Token"]["name"][::100] if word.isalpha()]
    bare_start = theirs.encode("1").ids[1]
    assert [list(table.pieces(word)) for word in words] == [
        [piece for piece in theirs.encode(word).ids[1:] if piece != bare_start] for word in words
    ]


def test_the_table_outlives_an_export_and_is_never_fetched_for_a_named_snapshot(tiny_graph, lw, tmp_path, capsys):
    snapshot = Snapshot.write(tiny_graph, tmp_path / "snapshot")
    assert ranked(Lexwalk(snapshot=snapshot.folder).index(["A cat.", "A dog."]), "dog")[0] == 1
    assert "only the terms and the graph" in capsys.readouterr().err and open_table(snapshot.folder) is None
    assert static_table(snapshot, lw.settings).vectors.shape == (32_000, 256)
    Snapshot.write(tiny_graph.__class__(tiny_graph.nodes, dict(list(tiny_graph.edges.items())[:-1])), snapshot.folder)
    assert open_table(snapshot.folder) and "MIT" in (snapshot.folder / "WORDLLAMA-NOTICE.txt").read_text()


@pytest.mark.parametrize(
    ("query", "wanted", "other", "kind"),
    [
        ("sofa", "A red couch.", "A red table.", "related"),
        ("bought mice", "Buy a mouse.", "Sell a rat.", "same"),
        ("poodle", "Food for a dog.", "Food for a cat.", "related"),
        ("United Kingdom", "Shipping to the UK", "Shipping to the moon", "related"),
        ("UK", "Shipping to the United Kingdom", "The kingdom is united", "related"),
        ("web site", "Our website is slow.", "Our building site is slow.", "same"),
        ("pasword", "Change the password.", "Change the passport.", "typo"),
        ("acomodation", "Cheap accommodation.", "Cheap commodities.", "typo"),
        ("password", "Change the passwrod.", "Change the passport.", "typo"),
        ("musci", "Play some music.", "Play some tennis.", "typo"),
    ],
)
def test_a_word_matches_what_can_stand_for_it(lw, query, wanted, other, kind):
    index = lw.index([other, wanted])
    assert ranked(index, query) == [1, 0] and index.explain(query, 1).matches[0].kind == kind


def test_a_real_word_is_not_corrected(lw):
    assert lw.index(["Say hello."]).explain("cello", 0).matches[0].kind != "typo"


@pytest.mark.parametrize("measure", ["search", "search-hybrid"])
@pytest.mark.parametrize(
    ("query", "agrees", "contradicts"),
    [
        ("The shop is open on Sundays", "The store opens every Sunday.", "The shop is closed on Sundays."),
        ("How do I increase the font size?", "How do I make the text bigger?", "How do I decrease the font size?"),
        ("Our team won the match", "Our side won the game", "Our team lost the match"),
        ("pets allowed", "Pets are welcome in all rooms.", "No pets allowed."),
        ("transfer from savings to checking", "Move your savings to checking", "Transfer from checking to savings"),
        (
            "the drug is safe for children",
            "Trials ended in May. They showed that kids can take the drug safely. It goes on sale soon.",
            "Trials ended in May. They showed that the drug is not safe for children. It was withdrawn.",
        ),
    ],
)
def test_a_contradiction_ranks_below_agreement_and_above_other_subjects(lw, measure, query, agrees, contradicts):
    assert ranked(lw.index([FAQ[3], contradicts, agrees], measure), query) == [2, 1, 0]


@pytest.mark.parametrize(
    ("query", "answer"),
    [("I can't reset my password", 0), ("unable to reset PIN", 2), ("Is the shop open on Sundays?", 5)],
)
def test_a_negation_does_not_part_a_question_from_its_reply(lw, query, answer):
    [hit] = lw.index(FAQ).rank(query, 1)
    assert hit.position == answer and hit.score > 0.6


@pytest.mark.parametrize("measure", ["search", "search-hybrid", "align", "align-hybrid"])
def test_an_explanation_adds_up_to_the_score(lw, measure):
    index, query = lw.index(FAQ, measure), "The stoore is open on Sundays"
    for hit in index.rank(query):
        why = index.explain(query, hit.id)
        total = sum(each.added for each in why.matches) - sum(each.cost for each in why.contrasts)
        assert (why.score, total) == pytest.approx((hit.score, hit.score), abs=1e-5)
    why = index.explain(query, 5)
    assert [(each.kind, each.second.text) for each in why.contrasts] == [("negation", "not open")]
    for part in (*why.matches, *why.contrasts):
        assert all(
            text[span.start : span.end] == span.text
            for text, span in zip((query, FAQ[5]), (part.first, part.second), strict=True)
            if span
        )


def test_a_text_matches_itself_fully_and_the_best_few_are_the_start_of_the_whole_ranking(lw):
    texts = list(dict.fromkeys(lw.snapshot.graph.nodes["Synset"]["definition"][8000:8300]))
    index = lw.index(texts)
    for at in range(0, len(texts), 60):
        best = index.rank(texts[at], 5)
        assert best == index.rank(texts[at], len(texts))[:5]
        assert (best[0].position, best[0].score) == (at, pytest.approx(1, abs=0.01))


def test_search_beats_bm25_on_cranfield(lw, ratings):
    def read(name):
        with (ratings / "retrieval" / f"cranfield-{name}.tsv").open() as file:
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))

    texts, queries = read("texts"), read("dev")
    index = lw.index([row["text"] for row in texts], ids=[row["id"] for row in texts])
    discounts, gains = 1 / np.log2(np.arange(2, 12)), []
    for row, hits in zip(queries, index.rank_many(row["query"] for row in queries), strict=True):
        relevant = row["relevant"].split()
        gains.append(discounts @ [hit.id in relevant for hit in hits] / discounts[: len(relevant)].sum())
    assert np.mean(gains) >= 0.41  # Stemmed BM25 has an nDCG@10 of 0.38.


def test_a_failed_download_is_tried_once_and_search_goes_on(tiny_graph, tmp_path, monkeypatch, capsys):
    Snapshot.write(tiny_graph, tmp_path / "snapshot")
    monkeypatch.setenv("LEXWALK_CACHE", str(tmp_path / "cache"))
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as mirror:  # It refuses every request.
        threading.Thread(target=mirror.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv("LEXWALK_PYPI_URL", f"http://127.0.0.1:{mirror.server_port}")
        client = Lexwalk(tmp_path)
        found = [ranked(client.index(["A cat.", "A dog."]), "dog") for _ in range(2)]
        mirror.shutdown()
    assert found == [[1, 0], [1, 0]] and capsys.readouterr().err.count("LEXWALK_PYPI_URL") == 1
