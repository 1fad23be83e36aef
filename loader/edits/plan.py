"""What the user's terms mean for the graph: the nodes and edges that each source then claims."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count
from typing import Any

from lexwalk.degrees import CLASSES, LEVELS, level
from lexwalk.errors import InputError
from lexwalk.graph import Graph, GraphBuilder
from lexwalk.loader.edits.base_graph import BaseGraph
from lexwalk.loader.edits.claims import ORIGINAL, Claims, Element, Layers
from lexwalk.loader.edits.planned_senses import Meaning, PlannedSenses, Reader
from lexwalk.loader.edits.term_rows import Term
from lexwalk.loader.sources.gloss_edges import link_glosses
from lexwalk.loader.sources.sense_weights import sense_weight
from lexwalk.schema import AS_POS, GRADED_AS, PARTS_OF_SPEECH, PINNED_TO, RELATIONS, SENSE, EdgeKind, relation
from lexwalk.text.forms import fold

NEW_SENSE_SHARE = 0.5
"""What a new sense takes of a word that has others."""
UNWALKED = 1e-4
"""The weight of such a sense. A pin gives it its share, so that WordNet's definitions keep their old reading."""


class Plan:
    """Reads terms against the graph as it stands without their sources, so that a second time changes nothing."""

    def __init__(self, graph: Graph, held: Claims, terms: Sequence[tuple[str, Term]], reader: Reader) -> None:
        """Each term comes with its source."""
        self.claims: dict[Element, Layers] = defaultdict(dict)
        self.notes: list[str] = []
        self._base, self._reader = BaseGraph(graph, held, {source for source, _ in terms}), reader
        self._source = ""
        self._words = PlannedSenses(self._base, reader)
        self._wholly_pinned: set[str] = set()
        self._meanings: dict[str, Meaning] = {}
        self._each(terms, self._check)
        # A row may use what a later one defines.
        self._each([(source, term) for source, term in terms if term.definition], self._define)
        self._each([(source, term) for source, term in terms if term.sense], self._pin)
        rest = self._equate_known([(source, term) for source, term in terms if not (term.definition or term.sense)])
        self._each([(source, term) for source, term in rest if term.links], self._equate)
        self._each(self._equate_known([(source, term) for source, term in rest if not term.links]), self._equate)
        self._each(terms, self._relate)
        self._each(terms, self._grade)
        self._claim_pins()
        self._link_glosses()

    def _each(self, terms: Sequence[tuple[str, Term]], work: Callable[[Term], None]) -> None:
        for self._source, term in terms:
            with at_place(term.place):
                work(term)

    def _check(self, term: Term) -> None:
        if (term.definition or term.sense or term.values) and self._reader.synset(term.word):
            raise InputError(f"{term.word} names a sense. Give a word as the term, and the sense in `sense`.")

    def _define(self, term: Term) -> None:
        form, pos = fold(term.word), term.pos or ("a" if term.values else "n")
        names = (f"{form}.{pos}.{number:02}" for number in count(len(self._base.senses(f"{form}#{pos}")) + 1))
        free = (name for name in names if name not in self._words.synsets and not self._base.was_synset(name))
        # Its earlier name is kept, since other edges may lead there.
        name = self._base.take_earlier_synset(self._source, form, pos) or next(free)
        lemmas = list(dict.fromkeys(word.replace(" ", "_") for word in (term.word, *term.synonyms)))
        synset = {"pos": pos, "lemmas": lemmas, "definition": term.definition, "examples": term.examples}
        self._words.synsets[name], self._meanings[term.place] = (self._source, synset), {name: 1.0}
        self._claim("Synset", name, **synset)
        for word in lemmas:
            self._give(word, {name: 1.0})

    def _pin(self, term: Term) -> None:
        hints, own = self._words.look_up(term.sense, None), self._words.meaning(term.word, term.pos, pinned=False)
        if own and not self._reader.synset(term.sense):  # "mule" as in "shoe"
            hints = {self._reader.closest(list(own), hints): 1.0}
        name = _likeliest(hints)
        if not self._reader.synset(term.sense):
            self._note(term, f"{term.word!r} is pinned to {self._words.described(name)}.")
        self._meanings[term.place] = {name: 1.0}
        self._give(term.word, {name: 1.0}, wholly=True)
        for word in term.synonyms:
            self._give(word, {name: 1.0})

    def _equate_known(self, terms: list[tuple[str, Term]]) -> list[tuple[str, Term]]:
        """Take the rows that have a known word, which may make others known. Return those that are left."""
        while ready := [(source, term) for source, term in terms if self._anchors(term)]:
            self._each(ready, self._equate)
            terms = [(source, term) for source, term in terms if term.place not in self._meanings]
        return terms

    def _equate(self, term: Term) -> None:
        """A row with neither a definition nor a sense means what its known words mean."""
        anchors = self._anchors(term)
        if not anchors:
            if term.synonyms or term.links:
                self._define(term)
            if not (term.links or term.values):
                self._note(term, f"None of its words is known, so {term.word!r} is related only to its synonyms.")
            return
        known = [meaning for word in (term.word, *term.synonyms) if (meaning := self._words.meaning(word, term.pos))]
        either: Meaning = defaultdict(float)
        for meaning in anchors.values():
            for name, weight in meaning.items():
                either[name] += weight / sum(meaning.values())
        meaning = {name: weight for name, weight in either.items() if all(name in each for each in known)} or either
        self._meanings[term.place] = meaning
        for word in (term.word, *term.synonyms):
            if word not in anchors:
                self._give(word, meaning)

    def _anchors(self, term: Term) -> dict[str, Meaning]:
        """The term if it is known, or else its known synonyms, or else the first of them that is an inflection."""
        exact = {
            word: self._words.named(word) or self._words.meaning(word, term.pos) for word in (term.word, *term.synonyms)
        }
        if exact[term.word]:
            return {term.word: exact[term.word]}
        inflected = ({word: meaning} for word in exact if (meaning := self._words.inflected(word, term.pos)))
        return {word: meaning for word, meaning in exact.items() if meaning} or next(inflected, {})

    def _relate(self, term: Term) -> None:
        if not term.links:
            return
        start = self._choose(term, term.word, self._meanings[term.place])
        for link in term.links:
            pos = self._words.pos(start)
            end = self._choose(term, link.target, self._words.look_up(link.target, pos))
            if start == end:
                raise InputError(f"{link.target!r} is the term's own sense, {end}. Relate it to another.")
            symmetric = link.type in RELATIONS and RELATIONS[link.type].symmetric
            ends = sorted([start, end]) if symmetric else [end, start] if link.inverse else [start, end]
            self._claim(relation(link.type), *ends, weight=1.0)

    def _grade(self, term: Term) -> None:
        if not term.values:
            return
        one_sense = [*self._meanings[term.place]] if term.definition or term.sense else []
        for form in map(fold, (term.word, *term.synonyms)):
            graded = (
                pos for pos in "arnv" for scale in term.values if self._base.grade(f"{form}#{pos}", CLASSES[scale])[0]
            )
            known = chain(graded, (pos for pos in "arnv" if self._words.meaning(form, pos)))
            word = self._word(form, self._words.pos(one_sense[0]) if one_sense else term.pos or next(known, "a"))
            for category, value in term.values.items():
                if not self._base.has("FuzzyCategory", category):
                    raise InputError("This graph has no fuzzy ontology. Run `lexwalk export` to add it.")
                values = {"value": value, "spread": term.spread, "source": term.credit or self._source} | (
                    {"senses": one_sense} if one_sense else {}
                )
                # An earlier value is overridden in place, as a word's class follows its value.
                end, original = self._base.grade(word, CLASSES[category])
                layers = self.claims[Element(GRADED_AS, (word, end or CLASSES[category][LEVELS.index(level(value))]))]
                layers |= ({ORIGINAL: original} if original else {}) | {self._source: values}

    def _give(self, text: str, meaning: Meaning, *, wholly: bool = False) -> None:
        """Let a word have these senses, and be read as them if it has others too."""
        form, total = fold(text), sum(meaning.values())
        has_others = any(self._base.senses(f"{form}#{pos}") for pos in PARTS_OF_SPEECH)
        if wholly and form not in self._wholly_pinned:
            self._wholly_pinned.add(form)
            self._words.pins[form].clear()
        is_pinned = wholly or (form not in self._wholly_pinned and (has_others or self._words.inflected(form, None)))
        for name, weight in sorted(meaning.items(), key=lambda sense: -sense[1]):
            word = self._word(form, self._words.pos(name))
            earlier, planned = self._base.senses(word), self._words.senses[word]
            if not self._base.has(SENSE, word, name, unclaimed=True):
                planned.setdefault(name, UNWALKED if has_others else sense_weight(0, 1, True) * weight / total)
                rank = len(earlier.keys() - {name}) + list(planned).index(name) + 1
                self._claim(SENSE, word, name, weight=planned[name], rank=rank)
            if is_pinned:
                self._words.pins[form][self._source, name] = weight / total

    def _claim_pins(self) -> None:
        for form, pins in self._words.pins.items():
            share = (1.0 if form in self._wholly_pinned else NEW_SENSE_SHARE) / sum(pins.values())
            for (self._source, name), weight in pins.items():
                self._claim(PINNED_TO, f"{form}#{self._words.pos(name)}", name, weight=weight * share)

    def _link_glosses(self) -> None:
        if not self._words.synsets:
            return
        builder = GraphBuilder()
        builder.nodes["Synset"] = {name: synset for name, (_, synset) in self._words.synsets.items()}
        builder.nodes["TokenPOS"] = {word: {} for word in self._words.senses} | self._base.words()
        link_glosses(builder, lambda word: sum((self._base.senses(word) | self._words.senses.get(word, {})).values()))
        for kind, edges in builder.edges.items():
            for (name, word), properties in edges.items():
                self._source = self._words.synsets[name][0]
                # The user means a word that they pinned in their own sense, where the walk would take WordNet's.
                if own := self._words.pinned(word[:-2], word[-1]):
                    for other in own.keys() - {name}:
                        self._claim(relation("ALSO_SEE"), *sorted([name, other]), weight=1.0)
                else:
                    self._claim(kind, name, self._word(word[:-2], word[-1]), weight=1.0, **properties)
        linked = {
            end
            for element in self.claims
            if isinstance(element.kind, EdgeKind) and element.kind != SENSE
            for end in element.names
        }
        for name, (_, synset) in self._words.synsets.items():
            if synset["definition"] and name not in linked:
                self.notes.append(f"The definition of {name} has no known word, so nothing is related to it.")

    def _choose(self, term: Term, text: str, meaning: Meaning) -> str:
        name = _likeliest(meaning)
        if len(meaning) > 1:
            self._note(term, f"{text!r} is taken as {self._words.described(name)}. To choose, name a synset.")
        return name

    def _note(self, term: Term, note: str) -> None:
        self.notes.append(f"{term.place}: {note}")

    def _word(self, form: str, pos: str) -> str:
        name = f"{form}#{pos}"
        self._claim("Token", form)
        self._claim("TokenPOS", name, lemma=form, pos=pos)
        self._claim(AS_POS, form, name, weight=1.0)
        return name

    def _claim(self, kind: str | EdgeKind, *names: str, **properties: Any) -> None:
        """Ask for an element, unless the graph has it from elsewhere than `add`."""
        if not self._base.has(kind, *names, unclaimed=True):
            self.claims[Element(kind, names)][self._source] = properties


@contextmanager
def at_place(place: str) -> Iterator[None]:
    """Say which row an error is about."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error} Nothing was added.") from None


def _likeliest(meaning: Meaning) -> str:
    return max(meaning, key=meaning.__getitem__)
