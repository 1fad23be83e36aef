"""The runner of queries, against a real Neo4j."""

import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from lexwalk import DatabaseError, InputError
from lexwalk.queries.runner import QueryTimeoutError, Runner, query
from lexwalk.settings import Login

ENDLESS = "UNWIND range(1, 100000) AS a UNWIND range(1, 100000) AS b WITH a WHERE a + b < 0 RETURN count(*)"


@pytest.fixture
def runner(editable):
    return editable._store.runner()


def failure(call, kind=DatabaseError):
    with pytest.raises(kind) as caught:
        call()
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_results_are_plain_values(runner):
    (row,) = runner.run(
        "MATCH path = (word:Token {name: $word})-[edge]->() "
        "RETURN word, edge, path, date('2020-02-03') AS day, point({x: 1, y: 2}) AS place",
        {"word": "cat"},
    )
    assert row["word"] == {"labels": ["Token"], "properties": {"name": "cat"}}
    assert row["edge"] == {"type": "AS_POS", "start": "cat", "end": "cat#n", "properties": {"weight": 1.0}}
    assert row["path"][:2] == [row["word"], row["edge"]]
    assert (row["day"], row["place"]) == ("2020-02-03", [1.0, 2.0])


def test_a_write_needs_asking_for(runner):
    assert "--write" in failure(lambda: runner.run("CREATE (:Note)"))
    failure(lambda: runner.run("CREATE USER guest SET PASSWORD 'long enough'"))
    failure(lambda: runner.run("CREATE INDEX FOR (note:Note) ON note.text"))
    assert runner.run("MATCH (note:Note) RETURN note") == []


def test_a_transaction_is_all_or_nothing(runner):
    with pytest.raises(DatabaseError, match="already exists"), runner.transaction() as transaction:
        transaction.run("CREATE (:Note)")
        transaction.run("CREATE (:Token {name: 'dog'})")
    assert runner.run("MATCH (note:Note) RETURN note") == []


def test_a_bad_query_gives_one_line(runner):
    assert "syntax error" in failure(lambda: runner.run("MATCH (n RETURN n"))
    assert "cannot be sent" in failure(lambda: runner.run("RETURN $x", {"x": object()}), InputError)
    assert "cannot be sent" in failure(lambda: runner.run("RETURN $x", {"x": 2**70}), InputError)
    assert "timed out after 0.2 s" in failure(lambda: runner.run(ENDLESS, timeout=0.2), QueryTimeoutError)
    assert runner.run("RETURN 1 AS one") == [{"one": 1}]


@pytest.mark.parametrize(
    ("change", "said"), [({"password": "wrong"}, "refused the password"), ({"database": "absent"}, "no database")]
)
def test_a_wrong_login_gives_one_line(runner, change, said):
    with closing(Runner(replace(runner.login, **change))) as wrong:
        assert said in failure(wrong.bookmark)


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_server_that_is_down_gives_one_line_and_no_log(scheme, capfd):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with closing(Runner(Login(f"{scheme}://127.0.0.1:{deaf.getsockname()[1]}"))) as down:
            assert "is down" in failure(down.bookmark)
    assert capfd.readouterr().err == ""


def test_a_password_in_the_address_is_not_shown():
    assert "secret" not in failure(lambda: Runner(Login("bolt://me:secret@127.0.0.1")))


def test_a_server_that_dies_midway_gives_one_line(own, second_server):
    runner = own._store.runner()
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(runner.run, ENDLESS)
        while len(runner.run("SHOW TRANSACTIONS")) < 2:
            time.sleep(0.1)
        second_server.stop(gently=False)
        assert "stopped answering" in failure(running.result)


@pytest.mark.parametrize(
    "name",
    [
        "a b",
        "a`b",
        'it\'s "{x}" $y',
        "x`]->() DETACH DELETE start //",
        r"a\u0060b",
        r"\u005Cu0060",
        "a\\",
        "NULL",
        "é\n",
    ],
)
def test_any_name_of_a_type_or_label_stays_text(runner, name):
    made = runner.run(query("internal/create_nodes", labels=[name]), {"rows": [{}, {}]}, write=True)[0]["ids"]
    runner.run(query("internal/create_edges", types=[name]), {"rows": [[*made, {"odd": True}]]}, write=True)
    found = runner.run("MATCH (node)-[edge {odd: true}]->() RETURN labels(node) AS labels, type(edge) AS type")
    assert found == [{"labels": [name], "type": name}]


@pytest.mark.parametrize(
    "given", [{"hops": 0}, {"hops": 31}, {"hops": "2"}, {"hops": True}, {"types": []}, {"types": [1]}]
)
def test_a_bad_substitution_is_refused(given):
    with pytest.raises(InputError):
        query("internal/create_edges", **given)
