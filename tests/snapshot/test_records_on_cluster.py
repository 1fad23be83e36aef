"""A call that gives a record for each pair runs on Dask as it does alone."""

from distributed import LocalCluster


def test_fuzzify_writes_the_same_rows_on_a_cluster(cli, tmp_path):
    (file := tmp_path / "pairs.tsv").write_text("a\tb\nThere is a house.\tI saw a dog.\n\tA cat sat.\n")
    alone = cli("fuzzify", "--pairs", file)
    with LocalCluster(
        n_workers=1, threads_per_worker=1, processes=False, dashboard_address=None, protocol="tcp", host="127.0.0.1"
    ) as cluster:
        shared = cli("fuzzify", "--pairs", file, "--scheduler", cluster.scheduler_address)
    assert "enormous house" in alone.stdout
    assert shared.stdout == alone.stdout
    assert "Line 3" in shared.stderr
