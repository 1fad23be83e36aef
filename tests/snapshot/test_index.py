"""An index in an application: ids, changes, files and pickles."""

import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lexwalk import InputError, Lexwalk, LimitError, Measure, SnapshotError
from lexwalk.relatedness.search import words
from lexwalk.relatedness.search.passages import Passages
from lexwalk.relatedness.sentences.align import Align
from lexwalk.relatedness.snapshot import columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot

TEXTS = ["The dog ate.", None, "A cold oven.", "The dog ate.", "A wolf chased 2 cats."]
both = pytest.mark.parametrize("measure", ["search", "align"])


def scores(index, query):
    return [(hit.id, hit.position, pytest.approx(hit.score, abs=1e-6)) for hit in index.rank(query)]


@both
def test_a_changed_index_ranks_as_a_new_one_of_the_same_texts(lw, measure, tmp_path):
    held = dict(enumerate(lw.snapshot.graph.nodes["Synset"]["definition"][8000:8060]))
    index = lw.index(held.values(), measure)
    index.rank("a bird")
    for id, text in [(60, "a small bird that sings"), (3, "a bird of prey"), (61, "a small bird that sings")]:
        held.pop(id, None)
        held[id] = text
        assert index.add([text], ids=[id]) is index
    for removed in ([5, 60], range(10, 55)):  # The second leaves most rows empty.
        index.remove(removed)
        held = {id: text for id, text in held.items() if id not in removed}
        expected = scores(lw.index(held.values(), measure, ids=list(held)), "small birds")
        assert scores(index, "small birds") == expected and (index.ids, len(index)) == (list(held), len(held))
        index.save(tmp_path / "index")
        assert scores(lw.load_index(tmp_path / "index"), "small birds") == expected
    assert index.remove(index.ids).rank("bird") == [] and index.add(["a bird"]).rank("bird")[0].id == 62


@both
def test_nothing_of_a_removed_text_is_saved(tiny, measure, tmp_path):
    tiny.index(["A dog.", "Call Quentin.", "A cat."], measure, labels="a secret b".split()).remove([1]).save(
        tmp_path / "i"
    )
    assert not any(word in (tmp_path / "i").read_bytes().lower() for word in (b"quentin", b"secret"))


def test_ids_and_labels_come_from_any_column_and_are_kept(tiny, tmp_path):
    frame = pd.DataFrame({"text": ["A dog.", "An oven."], "id": [7, 9], "label": ["pets", np.nan]})
    tiny.index(frame["text"], ids=frame["id"].to_numpy(), labels=frame["label"]).save(tmp_path / "index")
    index = tiny.load_index(tmp_path / "index").add(["A cat."]).add(["Food."], ids=["x"], labels=[3])
    assert (index.ids, index.labels) == ([7, 9, 10, "x"], ["pets", None, None, 3])
    assert [(hit.id, hit.position) for hit in index.remove(np.array([7])).rank("oven", 1)] == [(9, 0)]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda index: index.add(["a", "b"], ids=[0]), "2 texts and 1 ids"),
        (lambda index: index.add(["a", "b"], ids=[0, 0]), "2 texts have the id 0"),
        (lambda index: index.add(["a", "b"], ids=[0, None]), "position 1 has no id"),
        (lambda index: index.add(["a"], ids=[2**70]), "63 bits"),
        (lambda index: index.add(["a"], ids=[0], labels=[["x"]]), "labels"),
        (lambda index: index.add("a text"), "list of texts"),
        (lambda index: index.remove([0, 99]), "id 99"),
        (lambda index: index.remove(["0"]), "Did you mean 0"),
        (lambda index: index.rank_many("a query"), "list of queries"),
        (lambda index: index.rank("dog", min_score=2), "min_score"),
        (lambda index: index.explain("dog", 1), "no words"),
    ],
)
def test_a_bad_call_changes_nothing(tiny, change, message):
    index = tiny.index(TEXTS)
    before = index.rank("dog")
    with pytest.raises(InputError, match=message):
        change(index)
    assert index.texts == TEXTS and index.rank("dog") == before


def test_an_interrupted_add_leaves_a_sound_index(tiny, monkeypatch):
    index = tiny.index(TEXTS)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(Passages, "_embed", lambda *_: 1 / 0)
        index.add(["Hot food."])
    assert index.rank("food") == tiny.index(index.texts).rank("food")


@both
def test_a_query_without_words_gets_no_hits(tiny, measure):
    index = tiny.index(TEXTS, measure)
    assert index.rank_many(["", " ?! ", None, np.nan, "dog"], 2) == [[], [], [], [], index.rank("dog", 2)]
    assert [hit.id for hit in index.rank("The dog ate.", min_score=0.99)] == [0, 3]
    with pytest.raises(LimitError, match="10,000"):
        index.rank("dog " * 3000)


def test_measures_are_kept_to_their_calls(tiny):
    with pytest.raises(InputError, match="cannot rank by stasis"):
        tiny.index(TEXTS, "stasis")
    for call in (lambda: tiny.compare("a", "b", "search"), lambda: tiny.matrix(["a"], measure="search")):
        with pytest.raises(InputError, match="`index`"):
            call()


def test_pairs_and_duplicates_keep_their_own_scores(tiny):
    index, aligned = tiny.index(["A fox.", *TEXTS]).remove([0]), tiny.index(TEXTS, "align")
    assert (index.near_pairs(0.01) != aligned.near_pairs(0.01)).nnz == 0
    assert (
        [each.group for each in index.dedupe()] == [each.group for each in aligned.add([]).dedupe()] == [0, 1, 2, 0, 3]
    )


@both
def test_an_index_pickles_and_outlives_its_snapshot(tiny_graph, tiny, measure, tmp_path, monkeypatch):
    folder = Snapshot.write(tiny_graph, tmp_path / "snapshot").folder
    index = Lexwalk(snapshot=folder).index(TEXTS, measure, ids=list("abcde")).remove(["a"])
    pickled, expected = pickle.dumps(index), index.rank("dog")
    assert pickle.loads(pickled).rank("dog") == expected
    shutil.rmtree(folder)
    monkeypatch.setenv("LEXWALK_SNAPSHOT", str(tiny.snapshot.folder))
    assert pickle.loads(pickled).add(["Food."]).remove([0]).rank("dog") == expected


def test_a_saved_index_keeps_its_parameters_and_fits_a_snapshot_without_the_table(lw, tiny, tmp_path, capsys):
    measure = Measure("search", feedback=np.float32(0))
    lw.index(TEXTS, measure).save(tmp_path / "index")
    loaded = tiny.load_index(tmp_path / "index")
    assert loaded.measure == measure and "Renewing" in capsys.readouterr().err
    assert loaded.rank("a wolf") == tiny.index(TEXTS, measure).rank("a wolf")


def test_a_loaded_index_outlives_its_file(lw, tmp_path):
    lw.index(TEXTS).save(tmp_path / "index")
    loaded = lw.load_index(tmp_path / "index")
    (tmp_path / "index").write_bytes(b"")
    assert loaded.rank("a wolf") == lw.index(TEXTS).rank("a wolf")


@pytest.mark.parametrize("column", ["tokens", "lengths", "rows"])
def test_a_damaged_index_is_refused(tiny, column, tmp_path):
    tiny.index(TEXTS).save(tmp_path / "index")
    stored = dict(columns.read(tmp_path / "index"))
    columns.write(tmp_path / "damaged", columns.encode(stored | {column: stored[column] + 1000}))
    with pytest.raises(SnapshotError, match="damaged"):
        tiny.load_index(tmp_path / "damaged")


@pytest.mark.parametrize("release", ["format2", "format3"])
def test_an_index_that_an_earlier_release_saved_opens_whole_and_stays_align(tiny, release):
    loaded = tiny.load_index(Path(__file__).parents[1] / release / "texts.index")
    assert (loaded.texts, loaded.ids, loaded.measure) == (TEXTS, [0, 1, 2, 3, 4], Measure("align"))
    assert loaded.rank("a hot oven")[0].score == pytest.approx(tiny.compare("a hot oven", TEXTS[2]))
    assert [each.group for each in loaded.dedupe()] == [0, 1, 2, 0, 3]


def test_a_long_text_is_found_by_its_best_passage(lw):
    filler = "The committee met again and discussed the budget at some length. " * 400
    text = f"{filler}The violin was tuned before the concert. {filler}"
    first, second = lw.index(["A report on the weather.", text]).rank("tuning a violin")
    assert (first.text, second.id) == (text, 0) and "violin" in first.passage and first.passage.endswith(".")
    assert len(first.passage.split()) <= words.PASSAGE


@pytest.mark.parametrize("text", ["word " * 1000, "One two three. " * 333, "a " * 301 + "end.", "x" * 100_000])
def test_passages_hold_the_whole_text(text):
    parts = [text[start:end] for start, end in words.passages(text)]
    assert "".join("".join(parts).split()) == "".join(text.split())
    assert 1 < len(parts) <= 4 and max(len(part.split()) for part in parts) <= words.PASSAGE


def test_threads_can_add_and_rank_at_once(tiny):
    index = tiny.index([])
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda n: index.add([f"dog {n}"], ids=[n]).rank(f"dog {n}")[0].id, range(40)))
    assert found == sorted(index.ids) == list(range(40))


def test_default_ids_are_not_written_as_earlier_ones_are(lw):
    assert lw.index(["A dog.", "A cat."], ids=["1", "0"]).add(["A fox."]).ids == ["1", "0", 2]


def test_a_reworded_text_keeps_its_label(lw):
    index = lw.index(["A dog."], ids=["a"], labels=["pet"])
    assert index.add(["A puppy.", "A car."], ids=["a", "b"]).labels == ["pet", None]
    assert index.add(["A wolf."], ids=["a"], labels=[None]).labels == [None, None]


def test_ids_need_an_order(lw):
    with pytest.raises(InputError, match="set has no order"):
        lw.index(["A dog.", "A cat."], ids={"dog", "cat"})


def test_sorting_the_texts_that_were_read_does_not_mislabel_them(lw):
    index = lw.index(["the dog barks", "a car drives"], labels=[1, 2])
    index.texts.sort()
    assert index.classify(["the dog barks"])[0].best == 1


def test_an_emoji_is_found_in_any_skin_tone(lw):
    assert [hit.id for hit in lw.index(["👎", "👍🏽"]).rank("👍", min_score=0.9)] == [1]


def test_a_new_index_reads_each_text_once_to_save_and_to_dedupe(lw, tmp_path, monkeypatch):
    read, prepare = [], Align.prepare
    monkeypatch.setattr(Align, "prepare", lambda self, text: read.append(text) or prepare(self, text))
    index = lw.index(["The dog ate.", "A cold oven."], "align")
    index.save(tmp_path / "texts.index")
    index.dedupe()
    assert read == ["The dog ate.", "A cold oven."]
