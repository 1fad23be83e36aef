"""A review table that is added back: its decisions become part of the vocabulary, which is then planned again."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from decimal import Decimal
from functools import partial
from typing import Any

from lexwalk.errors import InputError
from lexwalk.loader.edits.additions import Addition, Planned, Target
from lexwalk.loader.edits.claims import Element, Layers
from lexwalk.loader.edits.vocabularies.plan import VocabularyPlan
from lexwalk.loader.edits.vocabularies.stored import KIND_OF, SAME, StoredVocabularies, Tie
from lexwalk.loader.sources.reports import Problems

_NONE, _AUTO = "none", "auto"

Row = dict[str, str]


def is_review(columns: Collection[Any]) -> bool:
    return {"id", "tie"} <= set(map(_plain, columns))


def review_addition(cells: Mapping[str, Mapping[Any, Any]], problems: Problems) -> Addition:
    """`cells` are the rows by their places. One with no `sense` is still undecided."""
    rows = {place: {_plain(key): _text(cell) for key, cell in row.items()} for place, row in cells.items()}
    decided = {place: row for place, row in rows.items() if row.get("sense")}
    if not decided:
        problems.check()
        raise InputError("No row of the review table is decided. In `sense`, write 1, 2, 3, a synset's name, or none.")
    return Addition(len(decided), partial(_plan, decided, problems), "decision", amends=True)


def _plan(rows: dict[str, Row], problems: Problems, target: Target) -> Planned:
    stored, decisions = StoredVocabularies(target.held), dict[str, dict[str, Tie | None]]()
    first: dict[tuple[str, str], tuple[str, Tie | None]] = {}
    for place, row in rows.items():
        with problems.at(place):
            row["id"] = _id_as_written(row, stored)
            source = _source(row, stored)
            if source not in decisions:
                decisions[source] = stored.decisions(source)
            if row["sense"].lower() == _AUTO:
                decisions[source].pop(row["id"], None)
            else:
                tie = decisions[source][row["id"]] = _tie(row, target)
                other_place, other_tie = first.setdefault((source, row["id"]), (place, tie))
                if other_tie != tie:
                    raise InputError(f"{other_place} decides otherwise on this concept. Keep one of the two rows.")
    problems.check()
    claims: dict[Element, Layers] = defaultdict(dict)
    whole = Planned(claims, sources=list(decisions))
    for source, decided in decisions.items():
        concepts = list(stored.concepts[source].values())
        planned = VocabularyPlan(target._replace(source=source), stored, concepts, decided).planned()
        for element, layers in planned.claims.items():
            claims[element] |= layers
        whole.ties += planned.ties
        whole.review += planned.review
    return whole


def _id_as_written(row: Row, stored: StoredVocabularies) -> str:
    """A spreadsheet turns the ids 007 and 1.10 into 7 and 1.1, which may be another's. The term tells."""
    id, concepts = row.get("id", ""), stored.concepts.get(row.get("vocabulary", ""), {})
    if _number(id) is None or (id in concepts and concepts[id].labels[0] == row.get("term")):
        return id
    named = (each.id for each in concepts.values() if each.labels[0] == row.get("term"))
    return next((each for each in named if _number(each) == _number(id)), id)


def _number(text: str) -> Decimal | None:
    return Decimal(text.replace(",", ".")) if re.fullmatch(r"[0-9]+([.,][0-9]+)?", text) else None


def _source(row: Row, stored: StoredVocabularies) -> str:
    sources = list(stored.names.get(row.get("id", ""), ()))
    if not sources:
        raise InputError(
            f"No added vocabulary has the id {row.get('id', '')!r:.80}. Add its file first, or drop the row."
        )
    if row.get("vocabulary") in sources:
        return row["vocabulary"]
    if len(sources) > 1:
        raise InputError(f"Several vocabularies have this id. In `vocabulary`, name one of: {', '.join(sources)}.")
    return sources[0]


def _tie(row: Row, target: Target) -> Tie | None:
    if row["sense"].lower() == _NONE:
        return None
    if (relation := _plain(row.get("tie", ""))) not in (SAME, KIND_OF):
        raise InputError(f"The tie must be `{SAME}` or `{KIND_OF}`, not {relation!r:.80}.")
    written = row.get(f"option {_plain(row['sense']).removeprefix('option ')}", row["sense"]).partition(": ")[0]
    if not (sense := target.reader.synset(written)) or Element("Synset", (sense,)) in target.held:
        raise InputError(
            f"{row['sense']!r:.80} is neither an option's number nor a synset of WordNet. "
            "`lexwalk senses WORD` lists a word's synsets."
        )
    return Tie(relation, sense)


def _plain(name: Any) -> str:
    return " ".join(str(name).lower().replace("_", " ").split())


def _text(cell: Any) -> str:
    """A data frame holds, and writes, a column of numbers and blanks as floats."""
    return re.sub(r"^(\d+)\.0$", r"\1", str(cell).strip())
