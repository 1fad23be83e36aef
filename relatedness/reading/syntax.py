"""A shallow parse in one pass: what each word depends on, and who does what to whom."""

from collections.abc import Sequence

from lexwalk.text.tokens import Token
from lexwalk.text.word_lists import CLAUSE_STARTS, LINKING_VERBS

NONE = -1
AGENT, PATIENT = "agent", "patient"
"""The other roles are named by their preposition. "Ann's" has the role "of"."""

_MUTUAL = frozenset("with near beside between like as next close similar meet marry resemble equal".split())
"""Swapping the two sides of these changes nothing."""
_JOINERS = frozenset("and or but nor yet to".split())
_NOUNS = frozenset(["NN", "NNS", "NNP", "NNPS", "FW", "PRP"])
_MODIFIERS = frozenset(["JJ", "JJR", "JJS", "CD", "DT", "PRP$"])
_FINITE = frozenset(["VBZ", "VBP", "VBD", "MD"])


class Parse:
    """For each token, the place of the word that it depends on, or -1, and its role, or "" if it has none."""

    def __init__(self, tokens: Sequence[Token], tags: Sequence[str]) -> None:
        self.heads, self.roles = [-1] * len(tokens), [""] * len(tokens)
        self.subjects: dict[int, int] = {}
        """The last subject of each verb or auxiliary."""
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
            if token.form in CLAUSE_STARTS:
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
        head = start if tags[start] in _NOUNS else NONE
        head, stop = (head, start + 1) if tags[start] == "PRP" else _noun_phrase(tokens, tags, start + 1, head)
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
        self.subjects[at] = self._subjects[-1] if self._subjects else self._noun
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


def modified_noun(tokens: Sequence[Token], after: int) -> int:
    """The head of the noun phrase that goes on at `after`: "house" in "big, old dog house"."""
    return _noun_phrase(tokens, [token.tag for token in tokens], after, NONE)[0]


def _noun_phrase(tokens: Sequence[Token], tags: Sequence[str], start: int, head: int) -> tuple[int, int]:
    """The head of a run of modifiers and nouns, given its head so far, and where the run stops."""
    for at in range(start, len(tokens)):
        token, tag = tokens[at], tags[at]
        if token.mark and (head != NONE or token.mark != "," or tag[:2] != "JJ"):
            return head, at
        joins = token.form in _JOINERS and tags[at - 1] != "CD" and "".join(tags[at + 1 : at + 2])[:2] in ("JJ", "RB")
        if (tag in _NOUNS and tag != "PRP") or token.form == "ones":
            head = at
        elif head != NONE or not (joins or tag[:2] in ("JJ", "RB", "CD") or tag in ("VBG", "VBN")):
            return head, at
    return (start if head == NONE and start < len(tokens) and tokens[start].form == "one" else head), len(tokens)


def linking_verb(tokens: Sequence[Token], start: int, word: int) -> int:
    """The verb before a predicate: "is" in "is really old and ugly". The word's modifiers begin at `start`."""
    for at in range(word - 1, -1, -1):
        token = tokens[at]
        if tokens[at + 1].mark not in ("", ","):
            break
        if token.lemma in LINKING_VERBS and token.tag[:2] != "JJ":
            return at
        if at < start and token.tag[:2] not in ("JJ", "RB") and token.tag != "CC":
            break
    return NONE


def modified_by_adverb(tokens: Sequence[Token], start: int, stop: int) -> int:
    """The verb or adjective after an adverb, or else the verb before it."""
    ahead = stop
    while ahead < len(tokens) and not tokens[ahead].mark and tokens[ahead].tag[:2] == "RB":
        ahead += 1
    if ahead < len(tokens) and not tokens[ahead].mark and tokens[ahead].pos in ("v", "a"):
        return ahead
    verbs = [at for at, token in enumerate(tokens) if token.pos == "v"]
    return min(verbs, key=lambda at: (at > start, abs(at - start)), default=NONE)
