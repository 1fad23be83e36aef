import multiprocessing
import pickle
import random
import shutil
import socket

import dask.dataframe as dd
import numpy as np
import pandas as pd
import psutil
import pytest
from distributed import Client, LocalCluster, SchedulerPlugin

from lexwalk import Lexwalk, SnapshotError

WORDS = ["dog", "wolf", "cat", "oven", "bake", "food", "null", "NA"]


class KillAWorkerMidway(SchedulerPlugin):
    """Kills a worker as it is given a batch, once some batches are done."""

    def __init__(self, pids):
        self.pids, self.done, self.killed = pids, 0, None

    def start(self, scheduler):
        self.scheduler = scheduler

    def transition(self, key, start, finish, *_, **__):
        self.done += finish == "memory"
        if finish == "processing" and self.done >= 2 and not self.killed:
            self.killed = self.pids[self.scheduler.tasks[key].processing_on.address]
            psutil.Process(self.killed).kill()


@pytest.fixture(scope="module")
def cluster(tiny, tmp_path_factory):
    """Two worker processes, which have the snapshot at another path."""
    copy = shutil.copytree(tiny.snapshot.folder, tmp_path_factory.mktemp("worker") / "snapshot")
    options = {"host": "127.0.0.1", "env": {"LEXWALK_SNAPSHOT": str(copy)}}
    options |= dict.fromkeys(["dashboard_address", "worker_dashboard_address"], "127.0.0.1:0")
    with LocalCluster(n_workers=2, threads_per_worker=1, **options) as local:
        yield local


@pytest.fixture(scope="module")
def frame():
    draw = random.Random(0)
    return pd.DataFrame({"id": range(4000), "a": draw.choices(WORDS, k=4000), "b": draw.choices(WORDS, k=4000)})


def test_a_pickle_is_small_and_holds_no_login(tiny, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", "bolt://127.0.0.1:1")
    monkeypatch.setenv("NEO4J_PASSWORD", "swordfish")
    sent = pickle.dumps(Lexwalk(snapshot=tiny.snapshot.folder))
    assert len(sent) < 1000 and b"swordfish" not in sent and b"bolt" not in sent
    assert pickle.loads(sent).score("dog", "wolf") == tiny.score("dog", "wolf")


def test_an_unpickled_client_refuses_another_snapshot(lw, tiny, monkeypatch):
    sent = pickle.dumps(tiny)
    monkeypatch.setenv("LEXWALK_SNAPSHOT", str(lw.snapshot.folder))
    with pytest.raises(SnapshotError, match=tiny.snapshot.identity):
        pickle.loads(sent).score("dog", "wolf")
    # The same setting on both sides leaves the sender's own choice in force.
    assert pickle.loads(pickle.dumps(tiny)).snapshot.identity == tiny.snapshot.identity


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods())))
def test_multiprocessing(tiny, method):
    pairs = [("dog", "wolf"), ("oven", "bake")]
    expected = [tiny.score(*pair) for pair in pairs]
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.starmap(tiny.score, pairs) == expected


def test_map_partitions(tiny, cluster, frame):
    with Client(cluster):
        scored = dd.from_pandas(frame, npartitions=4).map_partitions(
            lambda part: pd.Series(tiny.score_pairs(part[["a", "b"]]), part.index), meta=("score", float)
        )
        np.testing.assert_array_equal(scored.compute(), tiny.score_pairs(frame[["a", "b"]]))


def test_a_worker_with_another_snapshot_is_refused(cli, cluster, tmp_path):
    arguments = ["score", "--pairs", "-", "--scheduler", cluster.scheduler_address, "-o", tmp_path / "out.csv"]
    result = cli(*arguments, input="a,b\ndog,cat\n")
    assert result.exit_code == 1 and "refused" in result.stderr and not list(tmp_path.iterdir())


def test_a_scheduler_that_does_not_answer_gets_a_message(cli, monkeypatch):
    monkeypatch.setattr("lexwalk.service.client.cluster._PATIENCE", 1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        result = cli("score", "--pairs", "-", "--scheduler", address, input="a,b\ndog,cat\n")
    assert result.exit_code == 1 and "No Dask scheduler" in result.stderr and not result.stdout


@pytest.mark.parametrize("kill", [False, True])
def test_the_clusters_output_equals_the_local_one(cli, tiny, cluster, frame, tmp_path, kill):
    dd.from_pandas(frame, npartitions=12).to_parquet(tmp_path / "pairs", write_index=False)
    killer = KillAWorkerMidway({worker.worker_address: worker.pid for worker in cluster.workers.values()})
    if kill:
        killer.start(cluster.scheduler)
        cluster.scheduler.add_plugin(killer)
    arguments = ["score", "--snapshot", tiny.snapshot.folder, "--pairs", tmp_path / "pairs", "-o"]
    local = cli(*arguments, tmp_path / "local.parquet")
    remote = cli(*arguments, tmp_path / "remote.parquet", "--scheduler", cluster.scheduler_address)
    assert (remote.exit_code, bool(killer.killed)) == (0, kill) and local.stderr.splitlines()[-1] in remote.stderr
    scored = pd.read_parquet(tmp_path / "remote.parquet")
    assert scored.equals(pd.read_parquet(tmp_path / "local.parquet")) and list(scored["id"]) == list(range(4000))
    np.testing.assert_array_equal(scored["score"], tiny.score_pairs(frame[["a", "b"]]))
