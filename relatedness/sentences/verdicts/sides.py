"""One text of a pair, as a verdict sees it: which of its words must have a counterpart, and what is negated."""

from collections.abc import Callable, Container, Sequence
from functools import cached_property

from lexwalk.relatedness.reading.function_words import INDEFINITES, Kind
from lexwalk.relatedness.reading.heads import NONE
from lexwalk.relatedness.reading.moods import COMMAND, QUESTION, STATEMENT
from lexwalk.relatedness.reading.negation import Negation
from lexwalk.relatedness.reading.syntax import AGENT, PATIENT
from lexwalk.relatedness.sentences.alignment import Span
from lexwalk.relatedness.sentences.analysis import Analysis
from lexwalk.relatedness.sentences.word_types import Word

_OPTIONAL = frozenset(["and", "but", "that", "which", "who", "some", "any", "to", "at", "on", "in", "by"])
"""Whether these count depends on their place."""
_PURE_NEGATIONS = frozenset(["not", "no", "without", "neither", "nor", "fail"])
_TIMES = frozenset(["date", "time", "weekday", "month"])
_UNIVERSALS = frozenset(["all", "every", "each", "any"])
_CONDITIONS = frozenset(["if", "when", "whenever", "unless", "until"])


class Side:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.tokens, self.words = analysis, analysis.sentence.tokens, analysis.plain
        self.parse, self._negators = analysis.parse, {each.at for each in analysis.negations}
        self.needed = [
            at
            for at, word in enumerate(self.words)
            if (word.kind != Kind.GRAMMAR or at in self.parse.main_verbs)
            and not (word.form in _OPTIONAL and self._is_optional(at))
            and not (word.lemma in _PURE_NEGATIONS and at in self._negators)
        ]
        """The places of the words that carry meaning of their own."""
        self.foci = [(each, self._focus(each)) for each in analysis.negations]

    def _is_optional(self, at: int) -> bool:
        form, head = self.words[at].form, self.parse.heads[at]
        after = self.tokens[at + 1].tag if at + 1 < len(self.tokens) and not self.tokens[at + 1].mark else ""
        if form in ("at", "on", "in"):
            return head != NONE and self.words[head].axis in _TIMES
        if form == "by":  # The parse has made its noun the agent.
            return head != NONE and self.parse.roles[head] == AGENT
        if form == "to":
            return head == NONE and after[:2] in ("VB", "RB", "NN")
        if form in ("which", "who"):  # in a relative clause
            return at > 0 and self.words[at - 1].kind in (Kind.NOUN, Kind.NAME, Kind.MODIFIER, Kind.PRONOUN)
        if form == "some":  # "Some tests passed" says less than "Tests passed".
            is_subject = at == 0 or self.parse.roles[head] == AGENT
            return head != NONE and not (is_subject and self.is_plural(head) and not self.is_progressive)
        if form == "any":
            return self.is_denied(at)
        return True

    @cached_property
    def phrases(self) -> list[tuple[tuple[int, ...], Word]]:
        places = (phrase.places for phrase in self.analysis.sentence.phrases)
        return list(zip(places, self.analysis.words[len(self.tokens) :], strict=True))

    @cached_property
    def downward(self) -> set[int]:
        """Where a narrower word says less: "no puppies" follows from "no dogs"."""
        found = set(filter(self.is_condition, range(len(self.words))))
        for at, word in enumerate(self.words):
            if word.form in _UNIVERSALS and at in self.needed:
                found ^= set(range(at + 1, max(self.parse.heads[at], at) + 1))
        for each in self.analysis.negations:
            found ^= set(range(each.at + 1, each.stop))
        return found

    @property
    def is_progressive(self) -> bool:
        """Whether it describes a scene. There "men are fighting" means some men, and not men as a rule."""
        return any(self.tokens[at].tag == "VBG" for at in self.parse.main_verbs) or any(
            token.form == "being" for token in self.tokens
        )

    def is_indefinite(self, at: int) -> bool:
        """Whether a word is said of "a man" or "two dogs", which need not be the same ones in another text."""
        subject = next((place for place in range(at, -1, -1) if self.parse.roles[place] == AGENT), NONE)
        return self.has_verb and subject != NONE and max(self.article_of(subject), self.count_of(subject)) != NONE

    def is_condition(self, at: int) -> bool:
        return self.parse.conjunctions[at] in _CONDITIONS

    def is_denied(self, at: int) -> bool:
        return any(each.at < at < each.stop for each in self.analysis.negations)

    def _focus(self, negation: Negation) -> int:
        """The word that a negation denies first. In "not always" and "do not have to" it is no content word."""
        at, heads = negation.at, self.parse.heads
        if self.words[at].form in INDEFINITES:
            return at
        within = [place for place in self.needed if at < place < negation.stop]
        if self.tokens[at].form == "not" and self.analysis.moods[at] == QUESTION:  # The subject comes between.
            within = [place for place in within if place in self.parse.main_verbs] or within
        first = next(iter(within), negation.focus)
        # "no brown dog" denies the dog, wherever its adjectives stand.
        modifies = self.words[first].kind <= Kind.SYMBOL and heads[first] > first and not self.parse.roles[first]
        return heads[first] if modifies else first

    def modified(self, at: int) -> int:
        """The noun that a word is said of: by standing in its phrase, or by "of" or "'s". Otherwise -1."""
        head, role = self.parse.heads[at], self.parse.roles[at]
        if head == NONE or role not in ("", "of") or self.tokens[at].tag == "RB" or self.words[at].kind == Kind.LINK:
            return NONE
        return head if head > at or not self.tokens[at].mark else NONE

    def preposition(self, at: int) -> int:
        """The needed one that governs a word's phrase, or -1."""
        for _ in self.words:
            if at == NONE or at in self._prepositions:
                break
            at = self.modified(at)
        return self._prepositions.get(at, NONE)

    @cached_property
    def _prepositions(self) -> dict[int, int]:
        found = {self.parse.heads[at]: at for at in self.needed if self.words[at].kind == Kind.LINK}
        found.pop(NONE, None)
        for at, role in enumerate(self.parse.roles):  # Each item of a list is under the preposition of the first.
            earlier = (place for head, place in reversed(found.items()) if head < at and self.parse.roles[head] == role)
            if role not in ("", "of", AGENT, PATIENT) and at not in found:
                found[at] = next(earlier, NONE)
        return found

    def conjunction(self, at: int) -> int:
        """The one that opens a word's clause, or -1."""
        form = self.parse.conjunctions[at]
        return next((place for place in range(at, -1, -1) if self.tokens[place].form == form), NONE) if form else NONE

    def is_argument(self, at: int) -> bool:
        """Whether a noun is a subject or an object. A text with no verb has none."""
        noun = self.words[at].kind <= Kind.PRONOUN and self.words[at].kind not in (Kind.VERB, Kind.MODIFIER)
        return noun and self.has_verb and self.modified(at) == NONE and self.parse.roles[at] in ("", AGENT, PATIENT)

    @cached_property
    def has_verb(self) -> bool:
        return self.analysis.moods[0] != STATEMENT | COMMAND or any(
            role in (AGENT, PATIENT) and head != NONE and self.tokens[head].text.islower()
            for role, head in zip(self.parse.roles, self.parse.heads, strict=True)
        )

    def is_infinitive(self, at: int) -> bool:
        return at > 0 and self.tokens[at - 1].tag == "TO"

    def are_adjacent(self, first: int, second: int) -> bool:
        return second == first + 1 and not self.tokens[second].mark

    def _dependant(self, head: int, test: Callable[[Word], bool]) -> int:
        return next((at for at in range(head) if self.parse.heads[at] == head and test(self.words[at])), NONE)

    def count_of(self, noun: int) -> int:
        return self._dependant(noun, lambda word: word.kind == Kind.NUMBER and word.axis == "count")

    def article_of(self, noun: int) -> int:
        return self._dependant(noun, lambda word: word.form in ("a", "an"))

    def has_article(self, noun: int) -> bool:
        return self._dependant(noun, lambda word: word.form in ("a", "an", "the")) != NONE

    def is_plural(self, noun: int) -> bool:
        return self.tokens[noun].form != self.tokens[noun].lemma or self.words[noun].plural

    def is_generic(self, noun: int) -> bool:
        """Whether a noun's number says nothing: in a compound, or after "every" or "no"."""
        in_compound = self.parse.heads[noun] > noun and not self.parse.roles[noun]
        return in_compound or self._dependant(noun, lambda word: word.form in ("every", "each", "no", "any")) != NONE

    def group(self, at: int, among: Container[int]) -> tuple[int, ...]:
        """A word with those others of its phrase."""
        return next(
            (tuple(each for each in places if each in among) for places, _ in self.phrases if at in places), (at,)
        )

    def negators_of(self, places: Container[int]) -> tuple[int, ...]:
        return tuple(negation.at for negation, focus in self.foci if focus in places)

    def runs(self, places: Sequence[int]) -> list[tuple[int, ...]]:
        """These words in stretches that no other needed word parts, each with its negation."""
        found: list[tuple[int, ...]] = []
        for at in places:
            joins = found and not any(found[-1][-1] < other < at for other in self.needed) and not self.tokens[at].mark
            found.append((*(found.pop() if joins else ()), *self.negators_of([at]), at))
        return found

    def governs_clause(self, run: Sequence[int], paired: Container[int]) -> bool:
        """Whether a verb among these words takes a paired verb as its complement: "wants to go", "said it left"."""
        verb = max(at for at in run if at in self.parse.main_verbs)
        later = next((at for at in self.parse.main_verbs if at > verb), NONE)
        between = self.tokens[verb + 1 : later + 1] if later in paired else []
        separate = any(token.tag == "CC" or token.mark for token in between)
        return (
            bool(between)
            and not separate
            and bool((self.parse.tenses[verb] and self.tokens[verb].tag != "VBG") or between[0].form == "to")
        )

    def sentence_of(self, at: int) -> tuple[int, ...]:
        """The first and the last word of the sentence around a word."""
        starts = [place for place, token in enumerate(self.tokens) if not place or set(token.mark) & set(".?!")]
        return max(start for start in starts if start <= at), min(
            [*(s for s in starts if s > at), len(self.tokens)]
        ) - 1

    def verb_group(self, at: int) -> tuple[int, ...]:
        """The verb nearest to a word, with the auxiliaries just before it. Failing that, the sentence."""
        verbs = [place for place, token in enumerate(self.tokens) if token.tag[:2] in ("VB", "MD")]
        if not verbs:
            return self.sentence_of(at)
        first = last = min(verbs, key=lambda place: abs(place - at))
        while first - 1 in verbs or (first - 2 in verbs and self.tokens[first - 1].tag == "RB"):
            first -= 1
        while last + 1 in verbs or (last + 2 in verbs and self.tokens[last + 1].tag == "RB"):
            last += 1
        return first, last

    def brackets(self) -> list[tuple[int, str]]:
        return [(at, mark) for at, token in enumerate(self.tokens) for mark in token.mark if mark in "()[]"]

    def span(self, places: tuple[int, ...]) -> Span | None:
        """With the rest of a word that a contraction splits, so that "n't" is shown as "isn't"."""
        if not places:
            return None
        first, last = min(places), max(places)
        start, end = min(self.tokens[at].start for at in places), max(self.tokens[at].end for at in places)
        if first and self.tokens[first].form == "not" and self.tokens[first - 1].end == start:
            start = self.tokens[first - 1].start
        if last + 1 < len(self.tokens) and self.tokens[last + 1].form == "not" and self.tokens[last + 1].start == end:
            end = self.tokens[last + 1].end
        return Span(self.analysis.text[start:end], start, end)
