"""The marks on a snapshot's senses, whichever format it was exported from."""

from lexwalk.graph import Table
from lexwalk.marks import FIRST_FORMAT, SYNONYM_GROUP, with_marks
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import FORMAT, SENSE
from lexwalk.text.forms import fold


def marked_senses(snapshot: Snapshot) -> Table:
    """The SENSE table. That of a format without marks is given the default ones."""
    is_unmarked = snapshot.origin.get("format", FORMAT) < FIRST_FORMAT
    return (with_marks(snapshot.graph) if is_unmarked else snapshot.graph).table(SENSE)


def synonym_groups(snapshot: Snapshot) -> dict[tuple[str, int], str]:
    """The group of each sense that has one, by folded lemma and synset row."""
    senses, lemmas = snapshot.view(marked_senses), snapshot.graph.nodes["TokenPOS"]["lemma"]
    return {
        (fold(lemmas[senses["start"][row]]), int(senses["end"][row])): group
        for row, group in enumerate(senses[SYNONYM_GROUP])
        if group
    }
