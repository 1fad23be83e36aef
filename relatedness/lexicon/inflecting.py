"""Puts a lemma in the inflection of another word: "purchase" as "bought" is "purchased"."""

import re
from collections import defaultdict

from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index
from lexwalk.text.forms import run_together

_RAREST = 0.01
"""A form that is rarer than this, for each use of its lemma, is a slip: "furnitures", "costed"."""
_PARTICIPLE = re.compile(r"(?<!a)ne?$|u(?:m|n[gk])$")
"""Of two irregular past forms, this is the participle: "taken", "gone", "drunk"."""
_SEPARATOR = re.compile(r"([_-])")


@index("inflected-forms", 1)
def _columns(snapshot: Snapshot) -> Columns:
    bases, shares = snapshot.view(Vocabulary).morphology.bases, snapshot.view(frequencies)
    forms = defaultdict(list)
    for form, share in shares.items():
        for pos in "nva":
            for base in bases(form, pos):
                if share >= _RAREST * shares.get(base, 0):
                    forms[f"{base}#{pos}"].append(form)
    return {"forms": [forms]}


class Inflector:
    """It gives only forms that people write. Get it with `snapshot.view(Inflector)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._forms: dict[str, list[str]] = snapshot.view(_columns)["forms"][0]
        self._bases = snapshot.view(Vocabulary).morphology.bases

    def like(self, lemma: str, pos: str, form: str, base: str, *, is_coined: bool = False) -> list[str]:
        """The forms of `lemma` that are to it as `form` is to `base`. All are folded, and may be phrases.

        No frequency list has a user's own word, so one that `is_coined` gets a regular plural.
        """
        if run_together(form) == run_together(base):
            # WordNet has "bigger" as a lemma, in a cluster with "large".
            is_mismatch = pos == "a" and bool(self._bases(form, pos)) != bool(self._bases(lemma, pos))
            return [] if is_mismatch else [lemma]
        changed = [(a, b) for a, b in zip(_SEPARATOR.split(form), _SEPARATOR.split(base), strict=False) if a != b]
        form, base = changed[0] if changed else (form, base)
        parts = _SEPARATOR.split(lemma)
        head = 0 if pos == "v" else parts.index("of") - 2 if "of" in parts[2:] else len(parts) - 1
        found = self._of_kind(parts[head], pos, kind := _kind(form, pos))
        if pos == "n" and not found and self._bases(parts[head], pos):  # "Trousers" is a plural already.
            return [lemma]
        if pos == "n" and not found and is_coined:
            found = [_regular_plural(parts[head])]
        if kind == "past" and _has_two_pasts(found):
            # "Started" is both "began" and "begun", and "took" is only a past tense.
            is_either = not _has_two_pasts(self._of_kind(base, pos, kind))
            roles = [False, True] if is_either else [_is_participle(form)]
            found = [next(each for each in found if _is_participle(each) == role) for role in roles]
        else:
            found = found[:1]
        return ["".join([*parts[:head], each, *parts[head + 1 :]]) for each in found]

    def _of_kind(self, lemma: str, pos: str, kind: str) -> list[str]:
        """Commonest first."""
        return [form for form in self._forms.get(f"{lemma}#{pos}", ()) if _kind(form, pos) == kind]


def _kind(form: str, pos: str) -> str:
    if pos == "v":
        return "-ing" if form.endswith("ing") else "-s" if form.endswith("s") else "past"
    return "plural" if pos == "n" else "superlative" if form.endswith("st") else "comparative"


def _regular_plural(noun: str) -> str:
    return f"{noun}es" if noun.endswith(("s", "x", "z", "ch", "sh")) else re.sub(r"(?<=[^aeiou])y$", "ie", noun) + "s"


def _is_participle(form: str) -> bool:
    return bool(_PARTICIPLE.search(form))


def _has_two_pasts(forms: list[str]) -> bool:
    return len(set(map(_is_participle, forms))) == 2
