"""A shallow parse in one pass: what each word depends on, who does what to whom, and what is negated."""

from collections.abc import Sequence
from typing import NamedTuple

from lexwalk.relatedness.reading.tokens import Token

AGENT, PATIENT = "agent", "patient"
"""The other roles are named by their preposition. "Ann's" has the role "of"."""

_NEGATORS = frozenset(["not", "no", "never", "nobody", "nothing", "none", "nowhere", "neither", "nor", "without"])

_NEGATING_VERBS = frozenset(["fail", "refuse", "decline", "unable"])
_NEAR_NEGATORS = frozenset(["hardly", "scarcely"])
"""They negate a verb. Before an adjective, they are hedges."""
_MAY_NEGATE = _NEGATORS | _NEGATING_VERBS | _NEAR_NEGATORS | {"lack"}
_NO_NEGATION = frozenset([("not", "only"), ("not", "just"), ("no", "doubt"), ("no", "matter"), ("no", "")])
_TAG_SUBJECTS = frozenset("i you he she it we they there".split())
_CLAUSE_STARTS = frozenset(
    ["but", "because", "while", "although", "though", "if", "unless", "when", "whereas", "whether", "so", "until"]
)
_MUTUAL = frozenset("with near beside between like as next close similar meet marry resemble equal".split())
"""Swapping the two sides of these changes nothing."""
_NOUNS = frozenset(["NN", "NNS", "NNP", "NNPS", "FW", "PRP"])
_MODIFIERS = frozenset(["JJ", "JJR", "JJS", "CD", "DT", "PRP$"])
_FINITE = frozenset(["VBZ", "VBP", "VBD", "MD"])


class Parse:
    """For each token, the place of the word that it depends on, or -1, and its role, or "" if it has none."""

    def __init__(self, tokens: Sequence[Token], tags: Sequence[str]) -> None:
        self.heads, self.roles = [-1] * len(tokens), [""] * len(tokens)
        self._tokens, self._tags = tokens, tags
        self._start_clause()
        at = 0
        while at < len(tokens):
            token, tag = tokens[at], tags[at]
            if token.mark:
                self._preposition = ""
                if token.mark.strip(",()"):
                    self._start_clause()
            if tag in _NOUNS or tag in _MODIFIERS:
                at = self._noun_phrase(at)
                continue
            if token.form in _CLAUSE_STARTS:
                self._start_clause()
            elif tag[:2] == "VB" or tag == "MD":
                self._verb_word(at)
            elif tag in ("IN", "TO") and token.form != "that":
                mutual = at and tokens[at - 1].form in _MUTUAL
                if token.form != "of" or not self._preposition:
                    self._preposition = "with" if mutual else token.form
            elif tag == "RB":
                self.heads[at] = self._verb
            at += 1

    def _start_clause(self) -> None:
        self._subjects: list[int] = []
        self._verb = self._noun = self._object = -1
        self._preposition = self._auxiliary = ""
        self._passive = self._finite = False

    def _noun_phrase(self, start: int) -> int:
        """Read a run of modifiers and nouns, and return where it stops."""
        tokens, tags = self._tokens, self._tags
        head, stop = start if tags[start] in _NOUNS else -1, start + 1
        while stop < len(tokens) and tags[start] != "PRP":
            tag = tags[stop]
            if tokens[stop].mark and (head >= 0 or tokens[stop].mark != ","):
                break
            if tag in _NOUNS and tag != "PRP":
                head = stop
            elif head >= 0 or not (
                tag in ("JJ", "JJR", "JJS", "CD", "RB", "VBG", "VBN")
                or (tag == "CC" and tags[stop - 1] == "JJ" and tags[stop + 1 : stop + 2] == ["JJ"])
            ):
                break
            stop += 1
        if head < 0 and (tags[stop - 1] == "CD" or tokens[stop - 1].form == "her"):
            head = stop - 1
        if head < 0:  # as in "the soup is hot"
            self.heads[start:stop] = [self._subjects[-1] if self._subjects else self._noun] * (stop - start)
            return stop
        self.heads[start:head] = [head] * (head - start)
        after = tags[stop] if stop < len(tokens) and not tokens[stop].mark else ""
        if after == "POS":
            self.roles[head] = "of"
        else:
            self._place(head, start > 0 and tags[start - 1] == "CC", after in _FINITE)
        return stop

    def _place(self, head: int, joined: bool, before_verb: bool) -> None:
        """Give a noun its role."""
        if before_verb and self._finite and not self._preposition:
            self._start_clause()
        verb, role = self._verb, self._preposition
        self.heads[head] = self._noun if role == "of" or (role and verb < 0) else verb
        if role:
            role = AGENT if role == "by" and self._passive else role
        elif joined and self._noun >= 0 and self._noun not in self._subjects:
            role, self.heads[head] = self.roles[self._noun], self.heads[self._noun]
        elif verb >= 0:
            if self._object >= 0 and self._object == self._noun:  # as in "gave Ann a book"
                self.roles[self._object] = "to"
            role, self._object = "" if self._tokens[verb].lemma in _MUTUAL else PATIENT, head
        elif not (self._finite and self._subjects):
            role = AGENT
            self._subjects.append(head)
        self.roles[head] = "" if role in _MUTUAL else role
        self._noun, self._preposition = head, ""
        self._auxiliary = self._auxiliary if head in self._subjects and len(self._subjects) == 1 else ""

    def _verb_word(self, at: int) -> None:
        token, tag = self._tokens[at], self._tags[at]
        self._finite, self._preposition = self._finite or tag in _FINITE, ""
        if not token.pos or (token.lemma == "get" and self._tags[at + 1 : at + 2] == ["VBN"]):
            self._auxiliary = token.lemma
            if token.lemma == "have" and self._tags[at + 1 : at + 2] in (["DT"], ["CD"], ["NNS"], ["JJ"]):
                self._verb, self._passive, self._object = at, False, -1
            return
        by = at + 1 < len(self._tokens) and self._tokens[at + 1].form == "by" and self._auxiliary != "have"
        self._passive = tag in ("VBN", "VBD") and (self._auxiliary in ("be", "get") or (by and tag == "VBN"))
        for subject in self._subjects:
            if self.heads[subject] < 0:
                self.heads[subject], self.roles[subject] = at, PATIENT if self._passive else AGENT
        self._verb, self._object, self._auxiliary = at, -1, ""


class Negation(NamedTuple):
    at: int
    focus: int
    """The word that it most directly negates."""
    stop: int
    """Where the words that it negates stop."""


def negations(tokens: Sequence[Token], tags: Sequence[str]) -> list[Negation]:
    found = []
    for at in [at for at, token in enumerate(tokens) if token.lemma in _MAY_NEGATE]:
        if not _negates(tokens, tags, at):
            continue
        stop = _scope(tokens, at)
        # With nothing after it, as in "it was seen by nobody", it negates what came before.
        places = [*range(at + 1, stop), *reversed(range(at))]
        content = (place for place in places if tokens[place].pos and (tags[place] != "RB" or place == stop - 1))
        if places:
            found.append(Negation(at, next(content, places[0]), stop))
    return found


def _negates(tokens: Sequence[Token], tags: Sequence[str], at: int) -> bool:
    token = tokens[at]
    after, after_tag = ("", "") if _ends_phrase(tokens, at) else (tokens[at + 1].form, tags[at + 1])
    if token.lemma in _NEGATING_VERBS:
        return after == "to"
    if token.lemma in _NEAR_NEGATORS:
        return after_tag[:2] == "VB"
    if (
        token.form == "not"
        and after in _TAG_SUBJECTS
        and at
        and tokens[at - 1].mark == ","
        and _ends_phrase(tokens, at + 1)
    ):
        return False  # as in "It is open, isn't it?"
    return (token.form, after) not in _NO_NEGATION


def _ends_phrase(tokens: Sequence[Token], at: int) -> bool:
    return at + 1 == len(tokens) or bool(tokens[at + 1].mark)


def _scope(tokens: Sequence[Token], at: int) -> int:
    for stop in range(at + 1, len(tokens)):
        token = tokens[stop]
        conjunction = token.form == "and" and tokens[stop - 1].tag != "JJ" and tokens[stop - 1].pos
        if token.mark or conjunction or token.form in _CLAUSE_STARTS or token.form in _NEGATORS:
            return stop
    return len(tokens)
