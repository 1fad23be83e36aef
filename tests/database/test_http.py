"""The JSON API while the database is edited, stopped or hung."""

import threading
import time

import psutil
from serving import pair, plain, serving

from lexwalk.relatedness.snapshot.snapshot import Snapshot


def test_a_database_of_the_users_own(own, tiny_wordnet, second_server):
    own.load(tiny_wordnet)
    with serving(own) as http:
        assert http.get("/paths", params=pair()).json() == plain(own.paths("dog", "cat"))
        second_server.stop()
        assert http.get("/paths", params=pair()).status_code == 503
        assert http.get("/score", params=pair()).json()["score"] == own.score("dog", "cat")


def test_paths_follow_the_database_and_scores_outlive_it(editable):
    with serving(editable) as http:
        assert http.get("/paths", params=pair()).json() == plain(editable.paths("dog", "cat"))
        before = http.get("/score", params=pair()).json()["score"]
        editable.cypher("MATCH (a {name: 'dog.n.01'}), (b {name: 'cat.n.01'}) CREATE (a)-[:CHASES]->(b)", write=True)
        assert before != http.get("/score", params=pair()).json()["score"] == editable.score("dog", "cat")
        assert http.get("/explain", params=pair()).json() == plain(editable.explain("dog", "cat"))

        process = psutil.Process(editable.db.status().pid)
        process.suspend()
        try:
            hung = http.get("/paths", params=pair())
            assert http.get("/score", params=pair(b="oven")).status_code == 200
        finally:
            process.resume()
        assert hung.status_code == 503
        assert "no answer" in hung.json()["message"]

        editable.db.stop()
        for path in ("/paths", "/explain"):
            response = http.get(path, params=pair())
            assert response.status_code == 503
            assert "lexwalk db start" in response.json()["message"]
        assert http.get("/explain", params=pair(paths=False)).json()["score"] == editable.score("dog", "cat")
        assert http.get("/ready").json()["database"] == "down"
        assert not editable.db.status().running

        editable.db.start()
        assert http.get("/paths", params=pair()).json()["paths"][0]["steps"][0]["relation"] == "CHASES"


def test_an_edit_made_elsewhere_is_followed_while_scores_go_on(editable, monkeypatch):
    begun, release, write = threading.Event(), threading.Event(), Snapshot.write

    def held(*arguments):
        begun.set()
        release.wait(60)
        return write(*arguments)

    def score():
        return http.get("/score", params=pair(), timeout=20).json()["score"]

    with serving(editable) as http:
        before = score()
        monkeypatch.setattr(Snapshot, "write", held)
        chases = "MATCH (a {name: 'dog.n.01'}), (b {name: 'cat.n.01'}) CREATE (a)-[:CHASES]->(b)"
        editable._store.runner().run(chases, write=True)  # as through a driver: the client exports nothing
        try:
            assert begun.wait(30)
            assert score() == before
            assert http.get("/ready").status_code == 200
        finally:
            release.set()
        deadline = time.monotonic() + 60
        while score() == before:
            assert time.monotonic() < deadline
            time.sleep(0.1)
        assert score() == editable.score("dog", "cat")
