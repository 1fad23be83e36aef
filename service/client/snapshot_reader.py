"""The snapshot's help in planning an addition. The loader may not import the measures, so it is handed this."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from lexwalk.errors import InputError, UnknownWordError
from lexwalk.graph import Graph
from lexwalk.loader.edits.planned_senses import Meaning
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.text.forms import fold, run_together


class SnapshotReader:
    """The `Reader` of loader/edits/planned_senses.py."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._lexicon = snapshot, snapshot.view(Lexicon)
        self._names = snapshot.graph.nodes["Synset"]["name"]
        self._part: tuple[Graph, Snapshot] | None = None

    def synset(self, text: str) -> str | None:
        # Every notation for a synset has a number. An id need not.
        if not any(map(str.isdigit, text)) and text not in self._lexicon.vocabulary.synsets_by_id:
            return None
        try:
            (label, row, _), *others = self._lexicon.read(text).starts
        except InputError:
            return None
        return self._names[row] if label == "Synset" and not others else None

    def lemmas(self, form: str, pos: str) -> list[str]:
        spelt = self._lexicon.vocabulary.spellings.get(run_together(form), ())
        return [*(lemma for lemma in spelt if lemma != form), *self.bases(form, pos)]

    def bases(self, form: str, pos: str) -> list[str]:
        return self._lexicon.vocabulary.morphology.bases(form, pos)

    def closest(self, candidates: Sequence[str], hints: Meaning) -> str:
        from lexwalk.relatedness.words.related import Related

        rows, related = self._lexicon.vocabulary.synsets_by_name, Related(self._snapshot)
        if shared := [name for name in candidates if name in hints]:
            return max(shared, key=hints.__getitem__)
        if not (candidates := [name for name in candidates if name in rows]) or not hints.keys() & rows.keys():
            raise InputError(
                "Both words must be in the graph already for one to choose the other's sense. Name a synset."
            )
        hint = self._lexicon.read({name: weight for name, weight in hints.items() if name in rows})
        return candidates[
            int(related.matrix([hint], [self._lexicon.synset(rows[name]) for name in candidates]).argmax())
        ]

    def cosines(self, graph: Graph, senses: Sequence[str], words: Sequence[str], coarseness: float) -> np.ndarray:
        from lexwalk.relatedness.walks.lift import Lift

        if not senses:
            return np.empty(0)
        snapshot = self._snapshot_of(graph)
        lexicon = snapshot.view(Lexicon)
        rows = {name: row for row, name in enumerate(dict.fromkeys(senses))}
        columns = {word: len(rows) + column for column, word in enumerate(dict.fromkeys(words))}
        readings = [lexicon.synset(lexicon.vocabulary.synsets_by_name[name]) for name in rows]
        readings += [lexicon.find(word) or lexicon.read(word) for word in columns]
        left, right = np.array([rows[name] for name in senses]), np.array([columns[word] for word in words])
        lift = snapshot.view(Lift)
        if coarseness == 1:  # Full vectors are too large to hold all at once.
            return lift.products(readings, left, right)
        return lift.vectors(readings, coarseness).cosines(left, right)

    def _snapshot_of(self, graph: Graph) -> Snapshot:
        if graph is self._snapshot.graph:
            return self._snapshot
        if not (self._part and self._part[0] is graph):
            # Its files are mapped and its indexes built in memory, so the folder can go at once.
            with TemporaryDirectory(prefix="lexwalk-", ignore_cleanup_errors=True) as folder:
                self._part = graph, Snapshot(Snapshot.write(graph, Path(folder)).folder)
        return self._part[1]

    def unknown(self, text: str) -> InputError:
        try:
            self._lexicon.read(text)
        except UnknownWordError as error:
            return error
        except InputError:
            pass
        return InputError(
            f"{fold(text)!r} is not in the graph or in these rows. Add a row for it, or use another word."
        )
