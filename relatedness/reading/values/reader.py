"""Finds the values in a sentence."""

from collections.abc import Iterator

from lexwalk.relatedness.reading.values.amounts import MULTIPLIERS, PARTS, SIGNS, ordinal
from lexwalk.relatedness.reading.values.bounds import bounded
from lexwalk.relatedness.reading.values.codes import code, cuts_a_code, has_digit, joined, label
from lexwalk.relatedness.reading.values.dates import DATE_WORDS, moment
from lexwalk.relatedness.reading.values.periods import PERIOD_WORDS, Periods
from lexwalk.relatedness.reading.values.quantities import CURRENCY_CODES, Quantities
from lexwalk.relatedness.reading.values.symbols import OPERATOR_WORDS, symbol
from lexwalk.relatedness.reading.values.units import Units
from lexwalk.relatedness.reading.values.value import Line, Value
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.text.numbers import ORDINALS
from lexwalk.text.tokeniser import is_verbatim
from lexwalk.text.tokens import Sentence, Token

__all__ = ["Value", "ValueReader"]

_FIRST_WORDS = (
    DATE_WORDS | PERIOD_WORDS | OPERATOR_WORDS | CURRENCY_CODES | {*ORDINALS, *SIGNS, "half", "half-hour", "quarter"}
)
_BEFORE_DOLLARS = frozenset(["US", "AU", "CA"])
_AFTER_ARTICLES = frozenset([*MULTIPLIERS, *PARTS])
_BOUNDS = frozenset(["<", ">", "<=", ">=", "≤", "≥", "~", "≈", "#"])


class ValueReader:
    """Get it with `snapshot.view(ValueReader)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._units = Units(snapshot)
        self._quantities = Quantities(self._units)
        self._periods = Periods(self._units, self._quantities)

    def read(self, sentence: Sentence) -> list[Value]:
        """The values, in order. They never overlap, and every number and symbol is in one."""
        tokens = sentence.tokens
        starts = [
            at
            for at, token in enumerate(tokens)
            if token.form in _FIRST_WORDS
            or token.tag in ("CD", "SYM")
            or token.text in _BEFORE_DOLLARS
            or (
                (len(token.text) == 1 or token.form == "an" or not token.form.isalpha()) and self._may_start(tokens, at)
            )
        ]
        if "/" in sentence.text:  # tablets/day
            starts = sorted(
                {*starts, *(at for at, token in enumerate(tokens) if sentence.text[token.start - 1] == "/")}
            )
        if not starts:
            return []
        line = Line(sentence)
        values: list[Value] = []
        for at in starts:
            free = values[-1].stop if values else 0
            if at >= free and (value := self._value(line, at, free)):
                # A sign such as ">=" was a value of its own until a number turned up after it.
                if values and free == value.start and line.forms[free - 1] in _BOUNDS and _takes_bounds(value):
                    sign = values.pop()
                    value = bounded(line, value, sign.start)
                    values += [sign] * (value.start == free)
                elif _takes_bounds(value):
                    value = bounded(line, value, free)
                values.append(value)
        return values

    def _may_start(self, tokens: list[Token], at: int) -> bool:
        text, form = tokens[at].text, tokens[at].form
        if form in ("a", "an") and at + 1 < len(tokens):
            after = tokens[at + 1]
            if after.form in _AFTER_ARTICLES or after.tag == "CD" or self._units.spelled(after.form):
                return True
            if after.tag[:2] in ("NN", "JJ") and not after.mark and not (at and tokens[at - 1].pos == "n"):
                return text == "A" and (at > 0 or after.text == "$")
        return (len(text) == 1 and (form != "i" or at > 0)) or has_digit(form)

    def _value(self, line: Line, at: int, free: int) -> Value | None:
        if line.tags[at] == "CD" and is_verbatim(line.texts[at]):
            return code(line, at)
        if has_digit(line.forms[at]) and at > free and joined(line, at) and line.forms[at - 1] not in ("under", "over"):
            while at > free and joined(line, at):
                at -= 1
            return code(line, at)
        for value in self._numbers(line, at, free):
            if value and not (any(map(has_digit, line.forms[at : value.stop + 1])) and cuts_a_code(line, value.stop)):
                return value
        inside_words = joined(line, at) and line.tags[at] != "CD" and not has_digit(line.forms[at])
        return symbol(line, at) or (None if inside_words else code(line, at)) or label(line, at)

    def _numbers(self, line: Line, at: int, free: int) -> Iterator[Value | None]:
        yield moment(line, at)
        yield self._periods.read(line, at, free)
        yield ordinal(line, at) or self._quantities.read(line, at)


def _takes_bounds(value: Value) -> bool:
    return value.kind == "number" or (
        value.kind == "code" and value.key.removeprefix("code ").lstrip("v")[:1].isdecimal()
    )
