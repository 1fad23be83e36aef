"""Runs Cypher: as a read unless told otherwise, with plain values for results and one line for a failure."""

import logging
import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexwalk.checks import whole
from lexwalk.errors import DatabaseError, InputError
from lexwalk.progress import say
from lexwalk.queries.changes import GraphChanges
from lexwalk.settings import Login

if TYPE_CHECKING:
    import neo4j

MAX_HOPS = 30
TIMEOUT = 120.0
LONGEST_EDIT = 3 * 3600.0
"""In seconds, as the timeout is."""

Parameters = Mapping[str, Any] | None
Row = dict[str, Any]
Run = Callable[[str, Parameters], list[Any]]
"""Runs a statement, and gives its records."""

_MARKED = re.compile(r"/\*(hops|types|labels)\*/[\w|:]+")
_RETRY_PAUSES = (1, 2, 4)

# With no handler, Python would print the driver's own account of each failure.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class QueryTimeoutError(DatabaseError):
    """The database ended a query that ran past its time."""


class TransientError(DatabaseError):
    """The query had no effect, and may work if it is run again."""


def query(
    name: str, *, hops: int | None = None, types: Iterable[str] | None = None, labels: Iterable[str] | None = None
) -> str:
    """The text of NAME.cypher, with these in place of its marked defaults, such as `/*hops*/6`.

    Cypher takes none of the three as a parameter. Nothing else is ever put into a query's text.
    """
    given = {}
    if hops is not None:
        given["hops"] = str(whole("The hop limit", hops, 1, MAX_HOPS))
    if types is not None:
        given["types"] = "|".join(map(quote, [types] if isinstance(types, str) else types))
        if not given["types"]:
            raise InputError("Name at least one relation type, such as HYPERNYM.")
    if labels is not None:
        given["labels"] = "".join(f":{quote(label)}" for label in labels)
    return _MARKED.sub(lambda marked: given.get(marked[1], marked[0]), _read(name))


@lru_cache(256)
def _read(name: str) -> str:
    return (Path(__file__).parent / f"{name}.cypher").read_text("utf-8")


def quote(name: str) -> str:
    """A label or an edge type as Cypher writes it. Any text stays text."""
    if not isinstance(name, str) or not name or "\0" in name:
        raise InputError(f"A relation type or label is some text with no NUL in it, not {name!r}.")
    if re.fullmatch(r"[A-Z][A-Z_]*", name):
        return name
    # Cypher decodes \u0060 to a backtick before it parses, so a backslash is escaped too.
    return "`" + name.replace("`", "``").replace("\\", "\\u005C") + "`"


class Transaction:
    """The statements of one write. All of them take effect, or none."""

    def __init__(self, transaction: "neo4j.Transaction") -> None:
        self._transaction, self._is_described = transaction, False
        self.has_written = self.may_postpone = False
        self.claims: Any = None
        """What added sources claim, if that is known. To read it takes a scan of every edge."""
        self.postponed: Any = None
        """Work whose `write` is left to the transaction's owner, for after the commit."""
        self.changes: list[GraphChanges] | None = []
        """All that the writes did to the graph, in order. None once there is a write that was not `described`."""

    def run(self, text: str, parameters: Parameters = None) -> list[Row]:
        return _plain_rows(self.records(text, parameters))

    def records(self, text: str, parameters: Parameters = None) -> list["neo4j.Record"]:
        """A statement's rows as the driver gives them, which is faster for long lists."""
        if self.postponed and not self._is_described:  # This statement may depend on that work.
            postponed, self.postponed = self.postponed, None
            with self.described({}):
                postponed.write(self.records)
        result = _send(self._transaction, text, parameters)
        records = list(result)
        if result.consume().counters.contains_updates:
            self.has_written = True
            if not self._is_described:
                self.changes = self.claims = None
        return records

    @contextmanager
    def described(self, changes: GraphChanges) -> Iterator[None]:
        """Declare all that the block's statements do to the graph, so that the snapshot needs no export."""
        earlier, self.changes, self._is_described = self.changes, None, True
        try:
            yield
        finally:
            self._is_described = False
        self.changes = None if earlier is None else [*earlier, changes]


class Runner:
    """A pool of connections to one database. Threads can share it."""

    def __init__(
        self,
        login: Login,
        login_source: str = "NEO4J_USERNAME and NEO4J_PASSWORD",
        on_halt: Callable[[], None] = lambda: None,
    ) -> None:
        """`on_halt` is called when the server turns out to run with a database that has halted or did not start."""
        import neo4j

        from lexwalk.queries.temporal import keep_temporals_exact

        self.login, self._login_source, self._on_halt = login, login_source, on_halt
        self._address = re.sub(r"//.*@", "//", login.uri)
        try:
            self._driver = neo4j.GraphDatabase.driver(
                login.uri,
                auth=(login.username, login.password),
                connection_timeout=5,
                connection_acquisition_timeout=15,
                liveness_check_timeout=5,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (neo4j.exceptions.DriverError, ValueError) as error:
            raise DatabaseError(
                f"{self._address} is not a Neo4j address. Set NEO4J_URI to one like bolt://localhost:7687, "
                "and give the login in NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        keep_temporals_exact(self._driver)

    def run(
        self, text: str, parameters: Parameters = None, *, write: bool = False, timeout: float = TIMEOUT
    ) -> list[Row]:
        """A query's rows, as values that JSON can hold."""
        return _plain_rows(self.records(text, parameters, write=write, timeout=timeout))

    def records(
        self, text: str, parameters: Parameters = None, *, write: bool = False, timeout: float = TIMEOUT
    ) -> list["neo4j.Record"]:
        """A query's rows as the driver gives them, which is faster for long lists."""
        import neo4j

        with self._session(write, timeout) as session:
            return list(_send(session, neo4j.Query(text, timeout=timeout), parameters))

    def write_batch(self, text: str, parameters: Parameters = None) -> list[Row]:
        """One step of a long write. It is run again after a passing failure, and says so."""
        for pause in _RETRY_PAUSES:
            try:
                with self.transaction() as transaction:
                    return transaction.run(text, parameters)
            except TransientError as error:
                say(f"{error} Trying again in {pause} s.")
                time.sleep(pause)
        with self.transaction() as transaction:
            return transaction.run(text, parameters)

    @contextmanager
    def transaction(self, timeout: float = 600) -> Iterator[Transaction]:
        """A write that is committed if the block ends without an error."""
        with self._session(True, timeout) as session, session.begin_transaction(timeout=timeout) as transaction:
            yield Transaction(transaction)

    def bookmark(self) -> str:
        """Names the database and its last transaction, so it changes with each commit."""
        with self._session(False, TIMEOUT) as session:
            session.run("RETURN 1").consume()
            return " ".join(sorted(session.last_bookmarks().raw_values))

    def relation_types(self) -> list[str]:
        """Every edge type in use."""
        return [row["type"] for row in self.run(query("internal/edge_types"))]

    def close(self) -> None:
        self._driver.close()

    @contextmanager
    def _session(self, write: bool, timeout: float) -> Iterator["neo4j.Session"]:
        import neo4j

        mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
        try:
            # In a cluster, the bookmarks keep a read from going to a member that lacks the last write.
            bookmarks = self._driver.execute_query_bookmark_manager
            with self._driver.session(
                database=self.login.database, default_access_mode=mode, bookmark_manager=bookmarks
            ) as session:
                yield session
        except neo4j.exceptions.Neo4jError as error:
            raise self._refusal(error, timeout) from error
        except neo4j.exceptions.DriverError as error:
            raise self._lost(error) from error

    def _lost(self, error: "neo4j.exceptions.DriverError") -> DatabaseError:
        from neo4j.exceptions import ConfigurationError, IncompleteCommit

        server = f"Neo4j at {self._address}"
        if isinstance(error, ConfigurationError):  # The driver can only turn notifications off from 5.7 on.
            return DatabaseError(f"{server} is of a version that lexwalk cannot use. It needs Neo4j 5.7 or later.")
        if isinstance(error, IncompleteCommit):
            return DatabaseError(
                f"{server} stopped answering during a commit, so the write is either whole or absent. "
                "See `lexwalk db status`, and check before you repeat it."
            )
        tls = ", or its certificate is not trusted" * ("+s://" in self._address)
        return (TransientError if error.is_retryable() else DatabaseError)(
            f"{server} is down, or stopped answering{tls}. See `lexwalk db status`, and try again."
        )

    def _refusal(self, error: "neo4j.exceptions.Neo4jError", timeout: float) -> DatabaseError:
        code, reason = (error.code or "").rpartition(".")[2], (error.message or "").strip().partition("\n")[0]
        if code in ("Unauthorized", "AuthenticationRateLimit"):
            return DatabaseError(
                f"Neo4j at {self._address} refused the password of user {self.login.username}. "
                f"Check {self._login_source}."
            )
        if code == "DatabaseNotFound":
            return DatabaseError(
                f"Neo4j at {self._address} has no database {self.login.database!r}. Set NEO4J_DATABASE to its name. "
                "On Aura that may be the instance's id: see the file of credentials that Aura gave you."
            )
        if "logical size limit" in reason:
            return DatabaseError(
                f"Neo4j at {self._address} is full: {reason} Aura's free tier is too small for WordNet. "
                "Use a larger instance, or unset NEO4J_URI for the managed database."
            )
        if code.startswith("TransactionTimedOut"):
            return QueryTimeoutError(f"The query timed out after {timeout:g} s. Narrow it, or add a LIMIT.")
        if code == "TransactionLogError" or "needs to be restarted" in reason:
            self._on_halt()
            return DatabaseError(
                f"Neo4j at {self._address} has halted, as it does when its disk is full. Earlier writes are safe. "
                "Free some space, restart the server if it is your own, and try again."
            )
        if code == "DatabaseUnavailable":
            self._on_halt()
            return TransientError(
                f"Neo4j at {self._address} has not opened its database. Check the disk, and the server's debug.log."
            )
        if code == "AccessMode":
            return DatabaseError("This query writes. To allow that, give --write, or write=True in Python.")
        if code == "SyntaxError":
            return DatabaseError(f"The Cypher has a syntax error: {reason}")
        return (TransientError if error.is_retryable() else DatabaseError)(f"Neo4j refused the query: {reason}")


def _send(channel: Any, text: Any, parameters: Parameters) -> "neo4j.Result":
    try:
        return channel.run(text, dict(parameters or {}))
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(
            f"The query cannot be sent ({error}). Give Cypher as text, and parameters as a mapping of plain values."
        ) from error


def _plain_rows(records: Iterable["neo4j.Record"]) -> list[Row]:
    return [dict(zip(record.keys(), map(_plain, record), strict=True)) for record in records]


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, (str, int, float)):
        return value
    if isinstance(value, list):
        return list(map(_plain, value))
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return _plain_structure(value)


def _plain_structure(value: Any) -> Any:
    from neo4j import graph, spatial

    if isinstance(value, graph.Node):
        return {"labels": sorted(value.labels), "properties": _plain(dict(value))}
    if isinstance(value, graph.Relationship):
        start, end = (None if node is None else _plain(node.get("name")) for node in value.nodes)
        return {"type": value.type, "start": start, "end": end, "properties": _plain(dict(value))}
    if isinstance(value, graph.Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return _plain([value.start_node, *(each for step in steps for each in step)])
    return list(value) if isinstance(value, (spatial.Point, bytes, bytearray)) else str(value)
