"""What the user's terms mean for the graph: the nodes and edges that each source then claims."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from itertools import chain

from lexwalk.errors import InputError
from lexwalk.loader.edits.additions import Addition, Planned, Target
from lexwalk.loader.edits.claims import ORIGINAL, Element
from lexwalk.loader.edits.draft import SAME_AS, Draft
from lexwalk.loader.edits.labels import parts_of
from lexwalk.loader.edits.planned_scales import PlannedScales
from lexwalk.loader.edits.planned_senses import Meaning
from lexwalk.loader.edits.term_rows import Term
from lexwalk.loader.edits.wordnet_words import WordNetWords
from lexwalk.loader.sources.reports import Notes, Problems
from lexwalk.schema import GRADED_AS
from lexwalk.text.forms import fold

_MOST_CLUES = 6
_COARSENESS = 3
"""Rows are many, and shorter walks tell a word's senses apart well enough."""
_FIT = 8.0
"""The power of a sense's fit with its row, beside 1 for its weight in the word."""


def terms_addition(terms: Sequence[Term], problems: Problems, notes: Notes, unit: str = "row") -> Addition:
    """`problems` are those of the rows that could not be read. They are raised with those that planning finds."""
    words = {fold(word) for term in terms for word in term.words}
    return Addition(len(terms), partial(_plan, terms, problems, notes), unit, words)


def _plan(terms: Sequence[Term], problems: Problems, notes: Notes, target: Target) -> Planned:
    plan = _TermPlan(target, terms, problems)
    problems.check()
    plan.finish()
    notes.update(plan.notes)
    return Planned(plan.claims, notes, list(dict.fromkeys(plan.sources.values())))


class _TermPlan(Draft):
    def __init__(self, target: Target, terms: Sequence[Term], problems: Problems) -> None:
        self.sources = {term: target.source or term.own_source for term in terms}
        super().__init__(target, {target.source, *self.sources.values()} - {ORIGINAL})
        self._scales = PlannedScales(target, terms, set(self.sources.values()), self.notes)
        self._target, self._reader, self._problems = target, target.reader, problems
        self._meanings: dict[Term, Meaning] = {}
        self._ends: dict[Term, list[tuple[str, Meaning]]] = {}
        """The term and then the targets of each row that has relations."""
        self._targets = {fold(link.target) for term in terms for link in term.links}
        self._each(terms, self._check)
        # A row may use what a later one defines.
        self._each([term for term in terms if term.definition and not term.sense], self._define)
        self._each([term for term in terms if term.sense], self._pin)
        rest = self._equate_known([term for term in terms if not (term.definition or term.sense)])
        self._each([term for term in rest if term.links], self._equate)
        self._each(self._equate_known([term for term in rest if not term.links]), self._equate)
        self._each([term for term in terms if term.links], self._look_up_ends)
        self._weigh_ends()
        self._each(self._ends, self._relate)
        self._each([term for term in terms if term.values], self._grade)

    def _each(self, terms: Iterable[Term], work: Callable[[Term], None]) -> None:
        for term in terms:
            if term.place not in self._problems:
                self.source = self.sources[term]
                with self._problems.at(term.place):
                    work(term)

    def _check(self, term: Term) -> None:
        if term.is_bare and self._targets.isdisjoint(map(fold, term.words)):
            raise InputError(
                f"It says nothing about {term.word!r}, and no row refers to it. "
                "Give a definition, synonyms, a sense, relations or a value."
            )
        if (term.definition or term.sense or term.values) and self._reader.synset(term.word):
            raise InputError(f"{term.word} names a sense. Give a word as the term, and the sense in `sense`.")

    def _define(self, term: Term) -> None:
        name = self._new_synset(term, term.pos or ("a" if term.values else "n"))
        # With no definition, a phrase is known by the words of its name.
        parts = [part for word in term.words if " " in word for part in parts_of(word)]
        self.gloss(name, term.definition or ", ".join(parts), term.examples)
        self._mean(term, {name: 1.0}, term.words)

    def _new_synset(self, term: Term, pos: str) -> str:
        form = fold(term.word)
        # Its earlier name is kept, since other edges may lead there.
        name = self.base.take_earlier_synset(self.source, form, pos) or self.free_name(form, pos)
        lemmas = list(dict.fromkeys(word.replace(" ", "_") for word in term.words))
        self.synset(name, pos=pos, lemmas=lemmas, definition=term.definition, examples=list(term.examples))
        return name

    def _mean(self, term: Term, meaning: Meaning, words: Iterable[str]) -> None:
        """Give the row's meaning to these words, and to their singulars unless those are other words already."""
        self._meanings[term] = meaning
        is_noun = self.words.pos(_likeliest(meaning)) == "n"
        for word in words:
            self.give(word, meaning)
            if is_noun and (one := self.words.singular(word)) != word and not self.words.meaning(one, None):
                self.give(one, meaning)

    def _pin(self, term: Term) -> None:
        hints, own = self.words.look_up(term.sense, None), self.words.meaning(term.word, term.pos, pinned=False)
        if own and not self._reader.synset(term.sense):  # "mule" as in "shoe"
            hints = {self._reader.closest(list(own), hints): 1.0}
        name = _likeliest(hints)
        if not self._reader.synset(term.sense):
            self._note(term, f"{term.word!r} is pinned to {self.words.described(name)}.", "senses were chosen for pins")
        self.give(term.word, {name: 1.0}, wholly=True)
        self._mean(term, {name: 1.0}, term.words)
        if term.definition:
            self.claim(SAME_AS, self._new_synset(term, self.words.pos(name)), name, weight=0.0)
            self.gloss(name, term.definition, term.examples)

    def _equate_known(self, terms: list[Term]) -> list[Term]:
        """Take the rows that have a known word, which may make others known. Return those that are left."""
        waiting = defaultdict(list)
        for term in terms:
            for word in term.words:
                for form in {fold(word), fold(self.words.singular(word))}:
                    waiting[form].append(term)
        tried: Iterable[Term] = terms
        while ready := [term for term in tried if term not in self._meanings and self._is_anchored(term)]:
            self._each(ready, self._equate)
            tried = dict.fromkeys(
                other for term in ready for word in term.words for other in waiting.pop(fold(word), ())
            )
        return [term for term in terms if term not in self._meanings]

    def _is_anchored(self, term: Term) -> bool:
        with self._problems.at(term.place):
            return bool(self._anchors(term))
        return False

    def _equate(self, term: Term) -> None:
        """A row with neither a definition nor a sense means what its known words mean."""
        anchors = self._anchors(term)
        if not anchors:
            if term.synonyms or term.links or term.is_bare:
                self._define(term)
            if term.synonyms and not (term.links or term.values):
                note = f"None of its words is known, so {term.word!r} is a new concept with no definition."
                self._note(term, note, "rows have no known word")
            return
        known = [meaning for word in term.words if (meaning := self.words.meaning(word, term.pos))]
        either: Meaning = defaultdict(float)
        for meaning in anchors.values():
            for name, weight in meaning.items():
                either[name] += weight / sum(meaning.values())
        meaning = {name: weight for name, weight in either.items() if all(name in each for each in known)} or either
        if meaning is either and len(either) > 1 and (clues := self._clues(term, either)):
            # Its words share no sense, as "notebook" and "laptop" do not, so the one that fits the others is meant.
            meaning = {_likeliest(self._weighed([(either, clues)])[0]): 1.0}
        self._mean(term, meaning, [word for word in term.words if word not in anchors])

    def _anchors(self, term: Term) -> dict[str, Meaning]:
        """The term if it is known, or else its known synonyms, or else the first of them that is an inflection."""
        exact = {word: self.words.named(word) or self.words.meaning(word, term.pos) for word in term.words}
        if exact[term.word]:
            return {term.word: exact[term.word]}
        inflected = ({word: meaning} for word in exact if (meaning := self.words.inflected(word, term.pos)))
        return {word: meaning for word, meaning in exact.items() if meaning} or next(inflected, {})

    def _look_up_ends(self, term: Term) -> None:
        own = self._meanings[term]
        targets = {link.target: self.words.look_up(link.target, self.words.pos(_likeliest(own))) for link in term.links}
        self._ends[term] = [(term.word, own), *targets.items()]

    def _weigh_ends(self) -> None:
        """Weigh the senses of each relation's ends by the rest of their row, or else by rows with the same word."""
        ends = [(term, at, *end) for term, row in self._ends.items() for at, end in enumerate(row) if len(end[1]) > 1]
        clues = [self._clues(term, meaning) for term, _, _, meaning in ends]
        pooled: dict[str, list[str]] = {}
        for (_, _, text, _), own in zip(ends, clues, strict=True):
            pooled[text] = [*pooled.get(text, ()), *own][:_MOST_CLUES]
        questions = [(meaning, own or pooled[text]) for (_, _, text, meaning), own in zip(ends, clues, strict=True)]
        for (term, at, text, _), weighed in zip(ends, self._weighed(questions), strict=True):
            self._ends[term][at] = text, weighed

    def _clues(self, term: Term, meaning: Meaning) -> list[str]:
        if not self._is_wordnets(_likeliest(meaning)):
            return []  # The user's own sense is not to be argued with.
        texts = [*term.words, *(link.target for link in term.links), *term.definition.split()[: 3 * _MOST_CLUES]]
        return self._wordnet.clues(texts, meaning)[:_MOST_CLUES]

    def _weighed(self, questions: list[tuple[Meaning, list[str]]]) -> list[Meaning]:
        """Each meaning with its senses weighed by the clues."""
        asked = [
            ([*filter(self._is_wordnets, meaning)], dict.fromkeys(clues, 1.0)) for meaning, clues in questions if clues
        ]
        fits = self._wordnet.fits(asked, _COARSENESS) if asked else iter(())
        return [self._by_fit(meaning, clues, next(fits)) if clues else meaning for meaning, clues in questions]

    def _by_fit(self, meaning: Meaning, clues: list[str], fits: dict[str, float]) -> Meaning:
        # A sense high in the hierarchy is close to nothing, but "vine" tells which "plant" is meant.
        nouns = filter(None, map(self._wordnet.nouns, clues))
        above = set().union(*(self._wordnet.ancestors(_likeliest(senses)) for senses in nouns))
        return {name: meaning[name] * math.exp(_FIT * (fit + (name in above))) for name, fit in fits.items()}

    def _is_wordnets(self, name: str) -> bool:
        return self.base.has("Synset", name, unclaimed=True)

    @cached_property
    def _wordnet(self) -> WordNetWords:
        return WordNetWords(self._target)

    def _relate(self, term: Term) -> None:
        start, *others = (self._choose(term, text, meaning) for text, meaning in self._ends[term])
        targets = dict(zip(dict.fromkeys(link.target for link in term.links), others, strict=True))
        for link in term.links:
            if start == (end := targets[link.target]):
                raise InputError(f"{link.target!r} is the term's own sense, {end}. Relate it to another.")
            self.relate(link.type, *((end, start) if link.inverse else (start, end)))

    def _grade(self, term: Term) -> None:
        one_sense = [*self._meanings[term]] if term.definition or term.sense else []
        for form in map(fold, term.words):
            classes = [node for scale in term.values for node in self._scales.classes(scale)]
            graded = (pos for pos in "arnv" if self.base.grade(f"{form}#{pos}", classes)[0])
            known = chain(graded, (pos for pos in "arnv" if self.words.meaning(form, pos)))
            word = self.word(form, self.words.pos(one_sense[0]) if one_sense else term.pos or next(known, "a"))
            for category, value in term.values.items():
                for element, properties in self._scales.tree(category):
                    self.claims[element][self.source] = properties
                values = {"value": value, "spread": term.spread, "source": term.credit or self.source} | (
                    {"senses": one_sense} if one_sense else {}
                )
                # An earlier value is overridden in place, as a word's class follows its value.
                end, original = self.base.grade(word, self._scales.classes(category))
                layers = self.claims[Element(GRADED_AS, (word, end or self._scales.class_for(category, value)))]
                layers |= ({ORIGINAL: original} if original else {}) | {self.source: values}

    def _choose(self, term: Term, text: str, meaning: Meaning) -> str:
        name = _likeliest(meaning)
        if len(meaning) > 1:
            note = f"{text!r} is taken as {self.words.described(name)}. To choose, name a synset."
            self._note(term, note, "words with several senses were taken in one")
        return name

    def _note(self, term: Term, note: str, kind: str) -> None:
        self.notes.add(f"{term.place}: {note}", kind)


def _likeliest(meaning: Meaning) -> str:
    return max(meaning, key=meaning.__getitem__)
