"""Gets the static embedding table into a snapshot."""

from dataclasses import dataclass
from pathlib import Path

from lexwalk.errors import DownloadError
from lexwalk.progress import say
from lexwalk.relatedness.search.static_table import StaticTable, open_table, write_table
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.settings import Settings

_WITHOUT = "`search` uses only the terms and the graph, and finds less."


def static_table(snapshot: Snapshot, settings: Settings) -> StaticTable | None:
    """The snapshot's table. It is fetched if need be, but never for a named snapshot. None, with a remark, for none."""
    return open_table(snapshot.folder) or snapshot.view(_Attempt(settings))


@dataclass(frozen=True)
class _Attempt:
    """As a view it runs once for a snapshot, so that a service without a network does not try at each request."""

    settings: Settings

    def __call__(self, snapshot: Snapshot) -> StaticTable | None:
        if self.settings.snapshot is None:
            return fetched_table(snapshot.folder, self.settings.cache)
        say(f"The snapshot at {snapshot.folder} has no embedding table, so {_WITHOUT} `lexwalk export --to` adds it.")
        return None


def fetched_table(folder: Path, cache: Path) -> StaticTable | None:
    if table := open_table(folder):
        return table
    from lexwalk.loader.sources.word_llama import read_word_llama

    try:
        write_table(folder, *read_word_llama(cache))
    except (DownloadError, OSError) as error:
        say(f"{folder} gets no embedding table, so {_WITHOUT} {error}")
    return open_table(folder)
