"""Runs batches on an existing Dask cluster. Its workers need lexwalk and the snapshot, and share no files with us."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from operator import attrgetter, call
from typing import Any, TypeVar

from lexwalk.errors import InputError, LexwalkError, require

T = TypeVar("T")

_PATIENCE = 20
"""Seconds to wait for the scheduler, and then for its first worker."""


class ClusterError(LexwalkError):
    """A Dask cluster could not be reached, or could not finish the work."""


class Cluster:
    def __init__(self, dask: Any) -> None:
        self._dask = dask
        self.threads: int = max(1, sum(dask.nthreads().values()))

    def map(self, work: Callable[[Any], Any], tasks: Iterable[tuple[T, Any]]) -> Iterator[tuple[T, Any]]:
        """For each `(kept, sent)`, in order, give `(kept, work(sent))`. Only a few tasks are out at a time.

        The input travels within its task, so the scheduler can run it again if its worker dies. `work` may hold an
        index, so it travels to each worker once, and what it fits there serves all the batches.
        """
        shared = self._dask.submit(pickle.loads, pickle.dumps(work), pure=False)
        pending: deque[tuple[T, Any]] = deque()
        for kept, sent in tasks:
            pending.append((kept, self._dask.submit(call, shared, sent, pure=False)))
            if len(pending) > 2 * self.threads:
                yield _finished(*pending.popleft())
        while pending:
            yield _finished(*pending.popleft())


@contextmanager
def connect(address: str, client: Any) -> Iterator[Cluster]:
    """Connect to a scheduler, and check that each worker has the lexwalk client's snapshot."""
    distributed = require("distributed", "dask")
    if not address.strip():
        raise InputError("The scheduler's address is blank. Give one such as tcp://127.0.0.1:8786.")
    try:
        dask = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ClusterError(
            f"No Dask scheduler answers at {address}: {error}. Start one with `dask scheduler`."
        ) from None
    with dask:
        try:
            dask.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise ClusterError(f"The scheduler has no workers. Start some with `dask worker {address}`.") from None
        for worker, answer in dask.run(attrgetter("snapshot.identity"), client, on_error="return").items():
            # A worker that has just died is the scheduler's to replace.
            if isinstance(answer, Exception) and not isinstance(answer, OSError):
                raise ClusterError(f"The worker at {worker} was refused. {answer}")
        yield Cluster(dask)


def _finished(kept: T, future: Any) -> tuple[T, Any]:
    try:
        return kept, future.result()
    except LexwalkError:
        raise
    except Exception as error:  # Dask has many ways to fail, with no common base.
        raise ClusterError(f"The cluster could not score a batch: {error!r}. See the logs of its workers.") from error
