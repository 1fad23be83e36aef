"""The user's own database, which NEO4J_URI names."""

from collections.abc import Iterable
from pathlib import Path

from lexwalk.loader.writing.batches import Batch, graph_batches
from lexwalk.loader.writing.database import Carried, Database, Load
from lexwalk.loader.writing.dump import Dump
from lexwalk.loader.writing.foreign_nodes import ForeignData, check_replaceable, replace_graph
from lexwalk.progress import stage
from lexwalk.queries.exporter import export
from lexwalk.queries.runner import Runner
from lexwalk.queries.state import read_state


class OwnDatabase(Database):
    def connect(self) -> Runner:
        assert self._settings.login
        self._runner = self._runner or Runner(self._settings.login)
        return self._runner

    def holds_graph(self) -> bool:
        state = read_state(self.connect())
        return bool(state and state.finished)

    def load(self, load: Load) -> Path | None:
        if not self.holds_graph():
            check_replaceable(self.connect(), ForeignData())  # at once, and not only after the slow reading
        graph = load.graph()
        foreign = ForeignData(our_names=(name for table in graph.nodes.values() for name in table["name"]))
        backup = self._replace(graph_batches(graph, load.record(graph)), foreign, load.carried)
        with stage("Exporting the snapshot"):
            self._publish(export(self.connect()), 0)
        return backup

    def restore(self, dump: Dump) -> Path | None:
        return self._replace(dump, ForeignData(dump))

    def _replace(self, batches: Iterable[Batch], foreign: ForeignData, carried: Carried | None = None) -> Path | None:
        check_replaceable(self.connect(), foreign)
        backup = self._back_up(whole=False) if self.holds_graph() else None
        if backup:
            check_replaceable(self.connect(), foreign)  # Others may have written meanwhile.
        with stage("Writing the graph to your database"):
            replace_graph(self.connect(), batches, foreign, carried)
        return backup
