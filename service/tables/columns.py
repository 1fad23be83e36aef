"""Which of a table's columns a command reads. Where more than one could be meant, the user has to choose."""

from collections.abc import Sequence

from lexwalk.errors import InputError
from lexwalk.service.tables.formats import Column, Source, label

_ITEMS = ("word", "sentence", "text", "term", "question", "phrase", "sent", "w", "s")
_ANSWERS = ("answer", "response", "comment", "feedback", "review", "message")
_TEXTS = ("text", "word", "sentence", "term", "phrase", "question", *_ANSWERS, "query")
_BOOKKEEPING = ("", "id", "idx", "index", "key", "date", "time", "timestamp")


def pair_columns(a: str | int | None = None, b: str | int | None = None) -> list[Column]:
    """The two columns of a file of pairs."""
    return [
        Column(
            chosen,
            (letter, *(item + mark for item in _ITEMS for mark in (digit, letter))),
            option="--column-a and --column-b",
        )
        for chosen, letter, digit in ((a, "a", "1"), (b, "b", "2"))
    ]


def text_column(chosen: str | int | None = None) -> list[Column]:
    """The one column of a file of words or texts."""
    return [Column(chosen, _TEXTS)]


def choose_columns(source: Source, columns: Sequence[Column]) -> list[int | None]:
    """Each column's position: as chosen, else by its usual names, else the only columns of text that are left."""
    found = [None if column.chosen is None else position_of(source, column.chosen) for column in columns]
    for place, column in enumerate(columns):
        if found[place] is None:
            found[place] = _by_usual_name(source, column, [at for at in range(source.width) if at not in found])
    open_places = [place for place, column in enumerate(columns) if found[place] is None and column.required]
    if not open_places:
        return found
    free = [at for at in range(source.width) if at not in found]
    lettered = [at for at in free if _holds_letters(source, at)]
    # Failing ordinary text, take words under a name such as `key`, and last numbers that no name shows to be ids.
    choices = [at for at in lettered if not _is_bookkeeping(source, at)], lettered, [] if source.header else free
    candidates = next((each for each in choices if len(each) >= len(open_places)), None)
    if candidates is None:
        raise InputError(
            f"{source.name} has {_listed(source)}, and this needs {sum(each.required for each in columns)} of text. "
            f"Choose with {columns[open_places[0]].option}, or if it was split in the wrong places, "
            "set --delimiter or --format."
        )
    if len(candidates) > len(open_places):
        raise ambiguous(source, candidates, "the text", columns[open_places[0]].option)
    for place, at in zip(open_places, candidates, strict=True):
        found[place] = at
    return found


def position_of(source: Source, chosen: str | int) -> int:
    """The index of the column that a user gave by name, or by position from 1."""
    header, text = source.header or [], str(chosen)
    named = [at for at, name in enumerate(header) if name == chosen]
    if not named and text.isdecimal() and 1 <= int(text) <= source.width:
        return int(text) - 1
    named = named or [at for at, name in enumerate(header) if label(name) == label(text)]
    if len(named) != 1:
        fault = "more than one" if named else "no"
        raise InputError(
            f"{source.name} has {fault} column {chosen!r}. It has {_listed(source)}. Give a name or a position from 1."
        )
    return named[0]


def ambiguous(source: Source, candidates: Sequence[int], content: str, option: str) -> InputError:
    """The error that names each column that could be meant, by its header or else by its first cell."""
    if source.header:
        shown = [f"{source.header[at]!r:.60}" for at in candidates]
    else:
        shown = [f"{at + 1} ({next(iter(_cells(source, at)), '')!r:.40})" for at in candidates]
    whole_lines = " If each line is one text, pass --format text."
    return InputError(
        f"More than one column of {source.name} could hold {content}: {', '.join(shown):.600}. "
        f"Choose with {option}, by name or by position from 1."
        + whole_lines
        * (option == "--column" and not source.header and not source.typed)
    )


def _by_usual_name(source: Source, column: Column, free: list[int]) -> int | None:
    header, usual = source.header, set(map(label, column.usual))
    named = [at for at in free if label(header[at]) in usual] if header else []
    if not (header and named and column.required):
        return next(iter(named), None)
    # In a survey's export each question heads its answers, so "Why?" is as likely to be meant as "Comment".
    # So is any other column of sentences, such as "Suggestions" beside "Feedback".
    in_survey = all(label(header[at]) in _ANSWERS for at in named)
    rivals = [at for at in free if header[at].rstrip().endswith("?") or (in_survey and _holds_sentences(source, at))]
    texts = [
        at for at in sorted({*named, *(rivals if column.option == "--column" else ())}) if holds_text(source, at)
    ] or named
    if len(texts) > 1:
        raise ambiguous(source, texts, "the text", column.option)
    return texts[0]


def _cells(source: Source, at: int) -> list[object]:
    return [row.cells[at] for row in source.sample if not row.problem and row.cells[at] not in ("", None)]


def _is_bookkeeping(source: Source, at: int) -> bool:
    name = source.header[at].strip().casefold() if source.header else None
    return name is not None and (name in _BOOKKEEPING or name.endswith(("_id", " id")))


def holds_text(source: Source, at: int) -> bool:
    return _holds_letters(source, at) and not _is_bookkeeping(source, at)


def _holds_sentences(source: Source, at: int) -> bool:
    cells = _cells(source, at)
    return 2 * sum(len(str(cell).split()) > 2 for cell in cells) > len(cells)


def _holds_letters(source: Source, at: int) -> bool:
    cells = _cells(source, at)
    texts = sum(isinstance(cell, str) and any(map(str.isalpha, cell)) for cell in cells)
    return bool(cells) and 2 * texts >= len(cells)


def _listed(source: Source) -> str:
    count = f"{source.width} column{'s' * (source.width != 1)}"
    return f"{count} ({', '.join(source.header):.300})" if source.header else f"{count} and no header"
