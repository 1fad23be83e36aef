"""Words that are known only by their usage links, such as "app" and "usb". They have no senses."""

import numpy as np

from lexwalk.relatedness.lexicon.readings import Reading, Start
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import AS_POS, SENSE, USED_WITH
from lexwalk.text.forms import Morphology, fold, run_together

_INFLECTED = "nv"


class UsageWords:
    """The Tokens that have a USED_WITH edge and no sense. Get it with `snapshot.view(UsageWords)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        graph = snapshot.graph
        links, names = graph.table(USED_WITH), graph.nodes["Token"]["name"]
        is_usage_word = np.zeros(len(names), bool)
        is_usage_word[links["start"]] = is_usage_word[links["end"]] = True
        as_pos = graph.table(AS_POS)
        is_usage_word[as_pos["start"][np.isin(as_pos["end"], graph.table(SENSE)["start"])]] = False
        self.rows = {fold(names[row]): row for row in np.flatnonzero(is_usage_word).tolist()}
        """The Token row of each folded word."""
        self._morphology = Morphology({f"{form}#{pos}" for form in self.rows for pos in _INFLECTED}, {})

    def find(self, form: str) -> Reading | None:
        """Read a folded form as written, without its hyphens, or as a regular inflection."""
        bases = (base for pos in _INFLECTED for base in self._morphology.bases(form, pos))
        for spelling in (form, form.replace("-", "_"), form.replace("_", "-"), run_together(form), *bases):
            if spelling in self.rows:
                return Reading(form, (Start("Token", self.rows[spelling], 1.0),), (), ())
        return None
