"""A shallow parse in one pass: what each word depends on, who does what to whom, and when."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from lexwalk.relatedness.reading.heads import NONE, NOUN_TAGS, REACH, noun_phrase
from lexwalk.relatedness.reading.tenses import FINITE_TAGS, PAST, PRESENT, RESULT, tense
from lexwalk.text.tokens import Token
from lexwalk.text.word_lists import CLAUSE_STARTS, RELATIVE_PRONOUNS

AGENT, PATIENT = "agent", "patient"
"""The other roles are named by their preposition. "Ann's" has the role "of"."""

_MUTUAL = frozenset("with near beside between like as next close similar meet marry resemble equal".split())
"""Swapping the two sides of these changes nothing."""
_NOUN_PHRASE_TAGS = NOUN_TAGS | {"JJ", "JJR", "JJS", "CD", "DT", "PRP$"}
_TIME_ORDER = frozenset(["before", "after", "since", "once"])
"""Prepositions that can also open a clause."""


@dataclass(slots=True)
class Parse:
    """Lists with an item for each token, and then places."""

    heads: list[int]
    """The word that it depends on. For a preposition, that is its object."""
    roles: list[str]
    """Of a noun that heads its phrase."""
    conjunctions: list[str]
    """The word that opens its clause, such as "if"."""
    tenses: list[int]
    """A predicate's own. Any other word has all those of the text."""
    subjects: dict[int, int]
    """The last subject of each verb or auxiliary."""
    main_verbs: list[int]
    """With "have" and "do", where they are no auxiliaries."""
    passives: list[int]
    interchangeable: list[int]
    """Nouns whose role says nothing, as on either side of "married"."""


def parse(tokens: Sequence[Token], tags: Sequence[str]) -> Parse:
    found = _Parser(tokens, tags).found
    # With no finite verb, as in "Payment declined", a participle tells the time.
    every = reduce(or_, set(found.tenses)) or (
        PAST | RESULT if any(tags[at] in ("VBN", "VBD") for at in found.main_verbs) else PRESENT
    )
    found.tenses = [each or every for each in found.tenses]
    return found


def subject_of(tokens: Sequence[Token], verb: int) -> int:
    """Of one verb, from the words around it alone."""
    start = max(verb - REACH, 0)
    near = tokens[start : verb + REACH]
    subject = _Parser(near, [token.tag for token in near]).found.subjects.get(verb - start, NONE)
    return NONE if subject == NONE else start + subject


class _Parser:
    def __init__(self, tokens: Sequence[Token], tags: Sequence[str]) -> None:
        size = len(tokens)
        self.found = Parse([NONE] * size, [""] * size, [""] * size, [0] * size, {}, [], [], [])
        self._tokens, self._tags = tokens, tags
        self._auxiliaries: list[int] = []
        self._start_clause(0)
        self._read()
        self._end_verb_group(len(tokens))

    def _read(self) -> None:
        tokens, tags, at = self._tokens, self._tags, 0
        while at < len(tokens):
            token, tag, stop = tokens[at], tags[at], at + 1
            if token.mark:
                self._preposition = NONE
                if token.mark.strip(",()") or (self._conjunction and self._finite):
                    self._start_clause(at)
            if tag in _NOUN_PHRASE_TAGS or (tag in ("VBN", "VBD") and self._is_attributive(at)):
                stop = self._noun_phrase(at)
            elif token.form in CLAUSE_STARTS or (
                token.form in _TIME_ORDER and tags[at + 1 : at + 2] in (["PRP"], ["VBG"])
            ):
                self._start_clause(at, "" if token.form in ("but", "so") else token.form)
            elif tag[:2] == "VB" or tag == "MD":
                self._verb_word(at)
            elif tag in ("IN", "TO") and token.form != "that":
                self._preposition = at if token.form != "of" or self._preposition == NONE else self._preposition
            elif tag == "RB":
                self.found.heads[at] = self._verb
            if self._conjunction:
                self.found.conjunctions[at:stop] = [self._conjunction] * (stop - at)
            at = stop

    def _is_attributive(self, at: int) -> bool:
        """Of a participle, as in "on cracked skin"."""
        return self._preposition == at - 1 != NONE and self._tags[at + 1 : at + 2] in (["NN"], ["NNS"])

    def _start_clause(self, at: int, conjunction: str = "") -> None:
        self._end_verb_group(at)
        self._subjects: list[int] = []
        self._verb = self._noun = self._object = self._preposition = NONE
        self._conjunction, self._finite = conjunction, False

    def _end_verb_group(self, stop: int) -> None:
        """Auxiliaries with no verb after them are a copula, which gives its tense to the words that follow."""
        if self._auxiliaries:
            start = self._auxiliaries[0]
            self.found.tenses[start:stop] = [tense([self._tokens[at] for at in self._auxiliaries], None)] * (
                stop - start
            )
            self._auxiliaries = []

    def _noun_phrase(self, start: int) -> int:
        """Read a run of modifiers and nouns, and return where it stops."""
        tokens, tags = self._tokens, self._tags
        head = start if tags[start] in NOUN_TAGS else NONE
        head, stop = (head, start + 1) if tags[start] == "PRP" else noun_phrase(tokens, tags, start + 1, head)
        if head == NONE and ("CD" in tags[start:stop] or tokens[stop - 1].form == "her"):
            head = start + tags[start:stop].index("CD") if "CD" in tags[start:stop] else stop - 1
            stop = head + 1
        if head == NONE and tokens[start].form in ("this", "these", "those"):
            head, stop = start, start + 1
        if head == NONE:  # as in "the soup is hot"
            relative = start > 1 and tokens[start - 2].form in RELATIVE_PRONOUNS
            said_of = self._subjects[-1] if self._subjects and not (relative or self._verb != NONE) else self._noun
            self.found.heads[start:stop] = [said_of] * (stop - start)
            return stop
        self.found.heads[start:head] = [head] * (head - start)
        if start > 1 and tags[start - 1] == "POS":
            self.found.heads[start - 2] = head
        after = tags[stop] if stop < len(tokens) and not tokens[stop].mark else ""
        if after == "CD" and tags[head] not in ("CD", "PRP") and noun_phrase(tokens, tags, stop + 1, NONE)[0] == NONE:
            self.found.heads[stop], stop = head, stop + 1  # a label, as in "account 2"
            after = tags[stop] if stop < len(tokens) and not tokens[stop].mark else ""
        if after == "POS":
            self.found.roles[head] = "of"
        else:
            self._place(head, start, after in FINITE_TAGS)
        return stop

    def _place(self, head: int, start: int, before_verb: bool) -> None:
        """Give a noun its role. Its phrase begins at `start`."""
        tokens, preposition = self._tokens, self._preposition
        if before_verb and self._finite and preposition == NONE and self._subjects:
            self._start_clause(start)
        verb, role = self._verb, tokens[preposition].form if preposition != NONE else ""
        self.found.heads[head] = self._noun if role == "of" or (role and verb == NONE) else verb
        if role:
            self.found.heads[preposition] = head
            mutual = role in _MUTUAL or (preposition and tokens[preposition - 1].form in _MUTUAL)
            role = AGENT if role == "by" and verb in self.found.passives else role
        elif start and self._tags[start - 1] == "CC" and self._noun != NONE and self._noun not in self._subjects:
            role, self.found.heads[head] = self.found.roles[self._noun], self.found.heads[self._noun]
            mutual = self._noun in self.found.interchangeable
        elif verb != NONE:
            if self._object == self._noun != NONE and not tokens[start].mark and self._tags[head] != "CD":
                self.found.roles[self._object] = "to"  # as in "gave Ann a book"
            role, self._object, mutual = PATIENT, head, tokens[verb].lemma in _MUTUAL
        else:
            mutual = False
            if not (self._finite and self._subjects):
                role = AGENT
                self._subjects.append(head)
        if mutual:
            self.found.interchangeable.append(head)
        self.found.roles[head], self._noun, self._preposition = role, head, NONE
        if head not in self._subjects and self._auxiliaries and self._tokens[self._auxiliaries[-1]].lemma == "be":
            self._end_verb_group(head + 1)

    def _verb_word(self, at: int) -> None:
        tokens, tags = self._tokens, self._tags
        token, tag, infinitive = tokens[at], tags[at], at > 0 and tags[at - 1] == "TO"
        relative = at > 0 and tokens[at - 1].form in RELATIVE_PRONOUNS
        self.found.subjects[at] = self._subjects[-1] if self._subjects and not relative else self._noun
        if infinitive or (tag in ("VBZ", "VBD") and not token.pos and self._subjects):
            self._end_verb_group(at)
        agrees = tag == "VB" and at - 1 in self._subjects[-1:]  # "I scan" has the tag of "to scan".
        self._finite, self._preposition = self._finite or tag in FINITE_TAGS or agrees, NONE
        if self._is_auxiliary(at):
            self._auxiliaries.append(at)
            return
        auxiliaries = [tokens[each] for each in self._auxiliaries]
        last = auxiliaries[-1].lemma if auxiliaries else ""
        by = at + 1 < len(tokens) and tokens[at + 1].form == "by" and last != "have"
        if tag in ("VBN", "VBD") and (last in ("be", "get") or by):
            self.found.passives.append(at)
        for subject in self._subjects:
            if self.found.heads[subject] == NONE:
                self.found.heads[subject], self.found.roles[subject] = (
                    at,
                    PATIENT if at in self.found.passives else AGENT,
                )
        self.found.tenses[at] = 0 if infinitive or (by and not auxiliaries) else tense(auxiliaries, token)
        self.found.main_verbs.append(at)
        self._verb, self._object, self._auxiliaries = at, NONE, []

    def _is_auxiliary(self, at: int) -> bool:
        token, tags = self._tokens[at], self._tags
        if token.lemma not in ("have", "do"):
            return not token.pos or (token.lemma == "get" and tags[at + 1 : at + 2] == ["VBN"])
        if self._auxiliaries and self._tokens[self._auxiliaries[0]].lemma in ("do", "be"):
            return False  # as in "did not have" and "is having"
        following = next((place for place in range(at + 1, len(tags)) if tags[place] != "RB"), at)
        before_verb = following > at and (tags[following][:2] == "VB" or tags[following] == "MD")
        asks = not self._subjects and not self._auxiliaries and token.form != "having" and tags[at - 1] != "TO"
        return before_verb or asks or (token.lemma == "do" and self._tokens[following - 1].form == "not")
