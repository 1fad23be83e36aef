"""The JSON API: its answers against the client's, its limits and its guard."""

import inspect
import re
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse
from itertools import product

import orjson
import pytest
from serving import connect, pair, plain, serving
from tiny import WITH_OFFENSIVE, write_wordnet
from typer.testing import CliRunner

from lexwalk import Lexwalk, Measure
from lexwalk.errors import UnknownWordError
from lexwalk.loader.sources.wordnet import read_wordnet
from lexwalk.loader.sources.wordnets import read_source
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.composition import Composer
from lexwalk.service.cli import app
from lexwalk.service.http import uvicorn_server
from lexwalk.service.http.calls import CALLS
from lexwalk.service.http.limits import LARGEST_BODY
from lexwalk.settings import Settings

S, T = "The dog is huge.", "The wolf is not small."
TEXTS = [S, T, None, S]


@pytest.fixture(scope="module")
def http(tiny):
    with serving(tiny) as http:
        yield http


SINGLE = [
    ("score", {"a": "dog", "b": "wolf"}, "score", lambda lw: lw.score("dog", "wolf")),
    ("score", {"a": "dog#n#1", "b": "cat", "measure": "path"}, "score", lambda lw: 1 / 3),
    ("score", {"a": "aninal", "b": "dog", "correct": True}, "score", lambda lw: lw.score("animal", "dog")),
    ("neighbors", {"word": "dog", "k": 3, "pos": "n"}, "neighbors", lambda lw: lw.neighbors("dog", 3, "n")),
    ("senses", {"word": "dogs"}, "senses", lambda lw: lw.senses("dogs")),
    ("knows", {"word": "dogs"}, "knows", lambda lw: True),
    ("knows", {"word": "qqq"}, "knows", lambda lw: False),
    ("explain", {"a": "dog", "b": "cat", "top": 2}, None, lambda lw: lw.explain("dog", "cat", top=2)),
    ("walk", {"seed": "dog", "model": "link", "k": 4}, "nodes", lambda lw: lw.top_nodes("dog", "link", 4)),
    ("compare", {"s": S, "t": T, "measure": "stasis"}, "score", lambda lw: lw.compare(S, T, "stasis")),
    ("align", {"s": S, "t": T}, None, lambda lw: lw.align(S, T)),
    ("fuzzy", {"phrase": "very hot"}, None, lambda lw: lw.fuzzy("very hot")),
    ("scale", {"category": "size"}, "words", lambda lw: lw.scale("size")),
    ("fuzzify", {"text": "a dog", "toward": -0.8}, "text", lambda lw: lw.fuzzify("a dog", toward=-0.8)),
    ("disambiguate", {"text": S}, "senses", lambda lw: lw.disambiguate(S)),
]
IN_A_BODY = [
    ("score", {"a": {"dog": 2, "cat": 1}, "b": "pet"}, "score", lambda lw: lw.score({"dog": 2, "cat": 1}, "pet")),
    (
        "score",
        {"a": "dog", "b": "cat", "measure": "link-zkl", "parameters": {"gamma": 4}},
        "score",
        lambda lw: lw.score("dog", "cat", Measure("link-zkl", gamma=4)),
    ),
    (
        "walk",
        {"seed": "dog", "parameters": {"edge_weights": {"HYPERNYM": [2, 0.5]}}},
        "nodes",
        lambda lw: lw.top_nodes("dog", edge_weights={"HYPERNYM": (2, 0.5)}),
    ),
    (
        "score",
        {"a": "dog", "b": "food", "context": ["We eat a dog.", None]},
        "score",
        lambda lw: lw.score("dog", "food", context=("We eat a dog.", None)),
    ),
    ("matrix", {"rows": ["dog", "qqq", "cat"]}, "scores", lambda lw: lw.matrix(["dog", "qqq", "cat"])),
    (
        "matrix",
        {"rows": [S], "columns": TEXTS, "measure": "align"},
        "scores",
        lambda lw: lw.matrix([S], TEXTS, "align"),
    ),
    ("matrix", {"rows": []}, "scores", lambda lw: []),
    ("compare_pairs", {"pairs": [[S, T], ["", T]]}, "scores", lambda lw: [lw.compare(S, T), None]),
    ("rank_many", {"queries": [T, S], "texts": TEXTS}, "hits", lambda lw: lw.index(TEXTS).rank_many([T, S])),
    ("explain_hit", {"query": T, "id": 0, "texts": TEXTS}, None, lambda lw: lw.index(TEXTS).explain(T, 0)),
    ("rank", {"query": T, "texts": TEXTS, "k": 2}, "hits", lambda lw: lw.index(TEXTS).rank(T, 2)),
    ("dedupe", {"texts": TEXTS}, "texts", lambda lw: lw.dedupe(TEXTS)),
]


@pytest.mark.parametrize(
    ("method", "name", "asked", "key", "expected"),
    [*(("GET", *each) for each in SINGLE), *(("POST", *each) for each in SINGLE + IN_A_BODY)],
)
def test_answers_equal_the_clients(http, tiny, method, name, asked, key, expected):
    for _ in ("cold", "warm"):
        answer = http.request(method, f"/{name}", **{"params" if method == "GET" else "json": asked}).json()
        assert (answer[key] if key else answer) == plain(expected(tiny))


@pytest.mark.parametrize("measure", ["related", "similar"])
def test_one_score_equals_its_row_in_a_batch(http, tiny, measure):
    pairs = list(product(["dog", "dogs", "wolf", "hot", "oven", "small"], repeat=2))
    alone = [http.post("/score", json={"a": a, "b": b, "measure": measure}).json()["score"] for a, b in pairs]
    assert alone == tiny.score_pairs(pairs, measure).tolist()


def test_a_bad_row_is_null_with_a_notice(http, tiny):
    answer = http.post("/score_pairs", json={"pairs": [["dog", "qqq"], ["dog", "cat"], [None, "cat"], None]}).json()
    assert answer["scores"] == [None, tiny.score("dog", "cat"), None, None]
    assert [(each["row"], each["scored"]) for each in answer["notices"]] == [(0, False), (2, False), (3, False)]
    assert "'qqq'" in answer["notices"][0]["message"]


def test_completion_info_and_readiness(http, tiny):
    assert http.get("/complete", params={"prefix": "Ho"}).json() == {"words": ["hot", "hot dog"]}
    assert http.get("/complete", params={"prefix": "hot "}).json() == {"words": ["hot dog"]}
    assert http.get("/complete", params={"prefix": ""}).json() == {"words": []}
    assert http.get("/info").json() == plain(tiny.info())
    assert http.get("/ready").json() == {"status": "ready", "snapshot": tiny.snapshot.identity, "database": "none"}


def test_an_error_has_the_clients_message(http, tiny):
    with pytest.raises(UnknownWordError) as raised:
        tiny.score("wolff", "dog")
    response = http.get("/score", params={"a": "wolff", "b": "dog"})
    assert response.status_code == 422
    assert response.json() == {"error": "UnknownWordError", "message": str(raised.value), "suggestions": ["wolf"]}


@pytest.mark.parametrize(
    ("path", "body", "status", "message"),
    [
        ("/score", {"a": "dog"}, 422, "b: Field required"),
        ("/score", pair(mesure="wup"), 422, "mesure"),
        ("/score", pair(measure="nope"), 422, "There is no measure 'nope'"),
        ("/score", pair(measure="align"), 422, "Use it with `compare`"),
        ("/score?measure=wup", pair(), 422, "JSON body"),
        ("/score", pair(measure="lin", parameters={"ic": "counts.dat"}), 422, "'ic' cannot be set"),
        ("/score", pair(measure="hybrid", parameters={"model": "folder"}), 422, "'model' cannot be set"),
        ("/score", pair(measure="link-js", parameters={"max_iterations": 10**9}), 422, "cannot be set"),
        ("/walk", {"seed": "dog", "parameters": {"return_probability": 1e-9}}, 422, "at least 0.05"),
        ("/score", pair(measure="li", parameters={"alpha": 10**400}), 422, "parameters"),
        ("/walk", {"seed": "dog", "parameters": {"k": 10**9}}, 422, "no parameter 'k'"),
        ("/walk", {"seed": "dog", "model": "folder"}, 422, "one of link, gloss, joined"),
        ("/rank", {"query": S, "texts": "texts.csv"}, 422, "texts"),
        ("/rank", {"query": S}, 422, "holds no index"),
        ("/score_pairs", {"pairs": [["a", "b"], ["a", "b", "c"]]}, 422, "pairs[1]"),
        ("/score", pair(a="a" * 201), 413, "200 characters"),
        ("/compare", {"s": S, "t": "a " * 5001}, 413, "10,000 characters"),
        ("/compare_pairs", {"pairs": [[S, T], [S, "a " * 5001]]}, 413, "pairs[1][1]"),
        ("/compare_pairs", {"pairs": [["a " * 5000] * 2] * 41}, 413, "pairs of characters"),
        ("/score_pairs", {"pairs": [["a", "b"]] * 50_001}, 413, "50,000"),
        ("/score_pairs", {"pairs": [["a", "b"]] * 101, "measure": "joined-zkl"}, 413, "at most 100 pairs"),
        ("/matrix", {"rows": ["dog"] * 501}, 413, "250,000 cells"),
        ("/neighbors", {"word": "dog", "measure": "link-js", "vocabulary": ["a"] * 201}, 413, "200 vocabulary"),
        ("/paths", pair(), 503, "only scores"),
        ("/info", {}, 405, "POST"),
        *((f"/{name}", {}, 404, name) for name in ("cypher", "add", "load", "export", "evaluate", "docs")),
    ],
)
def test_refusals(http, path, body, status, message):
    response = http.post(path, json=body)
    assert response.status_code == status
    assert message in response.json()["message"]


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff", b"[" * 10_000, b'{"a": "\\ud800", "b": "dog"}'])
def test_a_body_that_is_no_json_object(http, body):
    response = http.post("/score", content=body)
    assert (response.status_code, response.json()["error"]) == (422, "InputError")


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: %d\r\n\r\n" % (LARGEST_BODY + 1),
        b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s" % (2 * LARGEST_BODY, b" " * (LARGEST_BODY + 1)),
    ],
    ids=["declared", "chunked"],
)
def test_a_large_body_is_refused_before_it_ends(http, rest):
    with socket.create_connection(("127.0.0.1", http.base_url.port), 30) as connection:
        connection.sendall(b"POST /score_pairs HTTP/1.1\r\nHost: localhost\r\n" + rest)
        with HTTPResponse(connection) as response:
            response.begin()
            assert (response.status, orjson.loads(response.read())["error"]) == (413, "LimitError")


def test_an_address_that_is_too_long_is_refused(http):
    with socket.create_connection(("127.0.0.1", http.base_url.port), 30) as connection:
        connection.sendall(b"GET /fuzzy?phrase=%s HTTP/1.1\r\nHost: localhost\r\n\r\n" % (b"a" * 70_000))
        with HTTPResponse(connection) as response:
            response.begin()
            assert response.status == 400


def test_measures_offer_no_parameter_that_names_a_file(http):
    offered = {each["name"]: each for each in http.get("/measures").json()["measures"]}
    assert (offered["lin"]["parameters"], offered["hybrid"]["parameters"]) == ({"smoothing": 1.0}, {"usage": 1.0})
    assert offered["link-zkl"]["limits"]["pairs"] == 100
    # Only a number can be taken for harmless. Any other new parameter must be listed here, or be private.
    others = {
        key for each in offered.values() for key, v in each["parameters"].items() if not isinstance(v, int | float)
    }
    assert others == {"nodes", "normalisation", "edge_weights"}


def test_each_call_takes_the_clients_arguments_and_defaults(http):
    schemas = http.get("/openapi.json").json()["components"]["schemas"]
    for name, call in CALLS.items():
        if "POST" in call.verbs:
            fields = schemas[name.title().replace("_", "") + "Request"]["properties"]
            for key, argument in inspect.signature(call.method).parameters.items():
                if key not in ("self", "report", "parameters"):
                    assert fields[key].get("default") == (
                        None if argument.default is argument.empty else argument.default
                    )


def test_a_body_is_json_whatever_its_declared_type(http, tiny):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    assert http.post("/score", content=orjson.dumps(pair()), headers=form).json()["score"] == tiny.score("dog", "cat")


@pytest.mark.parametrize("query", ["a=dog&a=cat&b=cat", "a=dog&b=cat&mesure=wup", "a=dog&b=cat&parameters=1"])
def test_a_query_string_with_a_repeated_or_unknown_name(http, query):
    assert http.get(f"/score?{query}").json()["error"] == "InputError"


@pytest.mark.parametrize(
    "sent",
    [b"", b"GET /ping HTTP/1.1\r\nHost: loc", b"POST /score HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"],
    ids=["nothing", "headers", "body"],
)
def test_a_half_sent_request_times_out(http, monkeypatch, sent):
    monkeypatch.setattr(uvicorn_server, "REQUEST_SECONDS", 0.2)
    with socket.create_connection(("127.0.0.1", http.base_url.port), 10) as connection:
        connection.sendall(sent)
        assert connection.recv(100) == b""


def test_work_stops_when_its_client_leaves_and_not_before(http, monkeypatch):
    words, read = [], Composer.read

    def slowly(self, word):
        words.append(word)
        time.sleep(0.02)
        return read(self, word)

    monkeypatch.setattr(Composer, "read", slowly)
    monkeypatch.setattr(uvicorn_server, "REQUEST_SECONDS", 0.2)
    body = orjson.dumps({"pairs": [[f"dog{n}", "cat"] for n in range(2000)]})
    with socket.create_connection(("127.0.0.1", http.base_url.port), 10) as connection:
        connection.sendall(
            b"POST /score_pairs HTTP/1.1\r\nHost: localhost\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
        )
        deadline = time.monotonic() + 10
        while len(words) < 25:  # past the time that a request has to arrive in
            assert time.monotonic() < deadline
            time.sleep(0.02)
    time.sleep(0.5)
    count = len(words)
    time.sleep(0.3)
    assert len(words) == count < 2000


def test_the_host_header_and_other_sites(http):
    ours, others = ["localhost", "LOCALHOST:80", "[::1]:8000"], ["example.test", "localhost.example.test", "[", ""]
    statuses = [http.get("/", headers={"Host": host}).status_code for host in ours + others]
    assert statuses == [200] * 3 + [400] * 4
    assert http.get("/info", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert http.get("/", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 200


def test_an_allowed_host_may_be_given_with_its_port(tiny):
    with serving(tiny, None, ["Proxy.test:8443", "["]) as http:
        hosts = ["proxy.test:8443", "proxy.test", "other.test:8443", "[", ""]
        assert [http.get("/", headers={"Host": host}).status_code for host in hosts] == [200, 200, 400, 400, 400]


def test_the_token(tiny):
    with serving(tiny, "secret", None) as http:
        for given in (b"", b"Bearer", b"Bearer secre", b"Bearer secrets", b"Basic secret", b"Bearer \xe9"):
            assert http.get("/ping", headers={"Authorization": given}).status_code == 401
        right = {"Authorization": "Bearer secret", "Host": "service:8000"}
        assert http.get("/ping", headers=right).json() == {"status": "ok"}
        assert http.get("/openapi.json", headers=right).json()["paths"]["/score"]["post"]["security"] == [{"token": []}]
        assert [http.get(path).status_code for path in ("/", "/static/main.js", "/health")] == [200] * 3


@pytest.mark.parametrize("pairs", [[["held", "cat"]] * 1000, [["held" * 50] * 2] * 100], ids=["many", "long"])
def test_running_batches_do_not_hold_up_small_requests(http, monkeypatch, pairs):
    begun, release, read = threading.Event(), threading.Event(), Composer.read

    def held(self, word):
        if word.startswith("held"):
            begun.set()
            release.wait(60)
        return read(self, word)

    monkeypatch.setattr(Composer, "read", held)
    with ThreadPoolExecutor(12) as pool:
        batches = [pool.submit(http.post, "/score_pairs", json={"pairs": pairs}) for _ in range(12)]
        assert begun.wait(60)
        assert http.get("/score", params={"a": "mouse", "b": "tail"}).status_code == 200
        assert http.post("/score_pairs", json={"pairs": [["dog", "cat"]]}).status_code == 200
        assert http.get("/ready").status_code == 200
        assert not any(batch.done() for batch in batches)
        release.set()
        assert {batch.result().status_code for batch in batches} == {200}


def test_a_new_export_is_picked_up(tiny_graph, tiny_wordnet, tmp_path):
    Snapshot.write(read_wordnet(tiny_wordnet), tmp_path)
    with serving(Lexwalk(snapshot=tmp_path)) as http:
        assert http.get("/fuzzy", params={"phrase": "hot"}).status_code == 422
        identity = Snapshot.write(tiny_graph, tmp_path).identity
        assert http.get("/fuzzy", params={"phrase": "hot"}).json()["category"] == "temperature"
        (tmp_path / "snapshot.json").write_text("{")
        assert http.get("/ready").json()["snapshot"] == identity


def test_the_command(tiny):
    command = [sys.executable, "-m", "lexwalk", "serve", "--port", "0", "--snapshot", tiny.snapshot.folder]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        remarks = (line for line in server.stderr if not line.startswith(("Compiling ", "Building the index ")))
        try:
            with connect(re.findall(r"http://127\.0\.0\.1:(\d+)/", next(remarks))[0]) as http:
                assert http.get("/score", params=pair()).json()["score"] == tiny.score("dog", "cat")
                assert http.get("/health", headers={"Host": "example.test"}).status_code == 400
        finally:
            server.terminate()
        assert list(remarks) == []


def test_the_command_refuses_before_it_listens(http, tiny, monkeypatch):
    def run(*arguments):
        result = CliRunner().invoke(app, ["serve", "--snapshot", str(tiny.snapshot.folder), *arguments])
        assert result.exit_code == 1
        return result.stderr

    monkeypatch.delenv("LEXWALK_TOKEN", raising=False)
    assert "Choose another --port" in run("--port", str(http.base_url.port))
    monkeypatch.setattr(socket, "create_server", lambda *_, **__: pytest.fail("It must not listen."))
    assert "Set LEXWALK_TOKEN" in run("--host", "0.0.0.0")
    assert "Set LEXWALK_TOKEN" in run("--host", "", "--token", "")


def test_offensive_neighbours_come_only_on_request(tmp_path):
    graph = read_source(write_wordnet(tmp_path, WITH_OFFENSIVE), Settings.read().cache)
    with serving(Lexwalk(snapshot=Snapshot.write(graph, tmp_path / "snapshot").folder)) as http:

        def words(**more):
            answer = http.get("/neighbors", params={"word": "wolf", "k": 100, **more}).json()
            return {each["word"] for each in answer["neighbors"]}

        assert "muttface" in words(offensive=True) - words()
