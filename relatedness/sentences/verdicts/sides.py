"""One text of a pair, as a verdict sees it: which of its words must have a counterpart, and what is negated."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from functools import cached_property

from lexwalk.relatedness.reading.function_words import INDEFINITES, Kind
from lexwalk.relatedness.reading.heads import NONE
from lexwalk.relatedness.reading.moods import COMMAND, QUESTION, STATEMENT
from lexwalk.relatedness.reading.negation import Negation
from lexwalk.relatedness.reading.syntax import AGENT, PATIENT
from lexwalk.relatedness.sentences.analysis import Analysis
from lexwalk.relatedness.sentences.verdicts.needed import needed_words
from lexwalk.relatedness.sentences.word_types import Word

Places = tuple[int, ...]

ADVERBIAL = frozenset("date time weekday month period occurrences week year today yesterday tomorrow".split())
"""The axes of values and nouns that tell when or how often."""
_UNIVERSALS = frozenset(["all", "every", "each", "any"])
_CONDITIONS = frozenset(["if", "when", "whenever", "unless", "until"])


class Side:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.tokens, self.words = analysis, analysis.sentence.tokens, analysis.plain
        self.parse, self.verbs = analysis.parse, set(analysis.parse.main_verbs)
        self.needed = needed_words(analysis)
        """The places of the words that carry meaning of their own, in order."""
        self.foci = [(each, self._focus(each)) for each in analysis.negations]
        self._negators: dict[int, list[int]] = {}
        for negation, focus in self.foci:
            self._negators.setdefault(focus, []).append(negation.at)

    @cached_property
    def phrases(self) -> list[tuple[Places, Word]]:
        places = (phrase.places for phrase in self.analysis.sentence.phrases)
        return list(zip(places, self.analysis.words[len(self.tokens) :], strict=True))

    @cached_property
    def downward(self) -> set[int]:
        """Where a narrower word says less: "no puppies" follows from "no dogs"."""
        found = set(filter(self.is_condition, range(len(self.words))))
        for at, word in enumerate(self.words):
            if word.form in _UNIVERSALS and self.next_needed(at - 1) == at:
                found ^= set(range(at + 1, max(self.parse.heads[at], at) + 1))
        for each in self.analysis.negations:
            found ^= set(range(each.at + 1, each.stop))
        return found

    def is_indefinite(self, at: int) -> bool:
        """Whether a word is said of "a man" or "two dogs", which need not be the same ones in another text."""
        subject = next((place for place in range(at, -1, -1) if self.parse.roles[place] == AGENT), NONE)
        return self.has_verb and subject != NONE and max(self.article_of(subject), self.count_of(subject)) != NONE

    def is_condition(self, at: int) -> bool:
        return self.parse.conjunctions[at] in _CONDITIONS

    def is_denied(self, at: int) -> bool:
        return any(each.at < at < each.stop for each in self.analysis.negations)

    def negates_a_negation(self, negators: Places) -> bool:
        """Whether the scope of one of these runs into another, as in "I won't say she didn't"."""
        stops = (each.stop for each in self.analysis.negations if each.at in negators)
        return any(self.form_at(stop) == "not" and not self.tokens[stop].mark for stop in stops)

    def _focus(self, negation: Negation) -> int:
        """The word that a negation denies first. In "not always" and "do not have to" it is no content word."""
        at, heads = negation.at, self.parse.heads
        if self.words[at].form in INDEFINITES:
            return at
        within = self.needed[bisect(self.needed, at) : bisect(self.needed, negation.stop - 1)]
        if self.tokens[at].form == "not" and self.analysis.moods[at] == QUESTION:  # The subject comes between.
            within = [place for place in within if place in self.verbs] or within
        first = next(iter(within), negation.focus)
        # "no brown dog" denies the dog, wherever its adjectives stand.
        modifies = self.words[first].kind <= Kind.SYMBOL and heads[first] > first and not self.parse.roles[first]
        return heads[first] if modifies and self.tokens[first].tag != "RB" else first

    def next_needed(self, at: int) -> int:
        place = bisect(self.needed, at)
        return self.needed[place] if place < len(self.needed) else NONE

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
        noun = noun and self.words[at].axis not in ADVERBIAL
        return noun and self.has_verb and self.modified(at) == NONE and self.parse.roles[at] in ("", AGENT, PATIENT)

    @cached_property
    def has_verb(self) -> bool:
        return self.analysis.moods[0] != STATEMENT | COMMAND or any(
            role in (AGENT, PATIENT) and head != NONE and self.tokens[head].text.islower()
            for role, head in zip(self.parse.roles, self.parse.heads, strict=True)
        )

    def form_at(self, at: int) -> str:
        """Empty outside the text."""
        return self.tokens[at].form if 0 <= at < len(self.tokens) else ""

    def is_infinitive(self, at: int) -> bool:
        return at > 0 and self.tokens[at - 1].tag == "TO"

    def are_adjacent(self, first: int, second: int) -> bool:
        return second == first + 1 and not self.tokens[second].mark

    @cached_property
    def dependants(self) -> dict[int, list[int]]:
        found = defaultdict(list)
        for at, head in enumerate(self.parse.heads):
            found[head].append(at)
        return found

    def _dependant(self, head: int, test: Callable[[Word], bool]) -> int:
        return next((at for at in self.dependants[head] if at < head and test(self.words[at])), NONE)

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
        is_owner = self.analysis.text.startswith(("'", "\u2019"), self.tokens[noun].end)  # "the teachers' room"
        in_compound = self.parse.heads[noun] > noun and not self.parse.roles[noun] and not is_owner
        return in_compound or self._dependant(noun, lambda word: word.form in ("every", "each", "no", "any")) != NONE

    @cached_property
    def phrase_at(self) -> dict[int, tuple[Places, Word]]:
        return {at: phrase for phrase in self.phrases for at in phrase[0]}

    def group(self, at: int, among: Container[int]) -> Places:
        """A word with those others of its phrase."""
        return tuple(each for each in self.phrase_at[at][0] if each in among) if at in self.phrase_at else (at,)

    def negators_of(self, places: Iterable[int]) -> Places:
        return tuple(negator for at in places for negator in self._negators.get(at, ()))

    def runs(self, places: Sequence[int]) -> list[Places]:
        """These words in stretches that no other needed word parts, each with its negation."""
        found: list[Places] = []
        for at in places:
            joins = found and self.next_needed(found[-1][-1]) == at and not self.tokens[at].mark
            found.append((*(found.pop() if joins else ()), *self.negators_of([at]), at))
        return found

    def governs_clause(self, run: Sequence[int], paired: Container[int]) -> bool:
        """Whether a verb among these words takes a paired verb as its complement: "wants to go", "said it left"."""
        verb = max(at for at in run if at in self.verbs)
        later = next((at for at in self.parse.main_verbs if at > verb), NONE)
        between = self.tokens[verb + 1 : later + 1] if later in paired else []
        separate = any(token.tag == "CC" or token.mark for token in between)
        return (
            bool(between)
            and not separate
            and bool((self.parse.tenses[verb] and self.tokens[verb].tag != "VBG") or between[0].form == "to")
        )
