"""Ties each concept to WordNet, where the evidence in its vocabulary is clear.

A concept's options are the senses of its labels, or failing those the senses of its name's head, of which it is a
kind. Each gets log-odds from the walk's cosine with the words around the concept, and from the evidence in _WEIGHTS.
"None of these" is an option too.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from lexwalk.loader.edits.labels import is_list, names_in, split_bracket, split_head
from lexwalk.loader.edits.vocabularies.stored import KIND_OF, SAME
from lexwalk.loader.edits.wordnet_words import WordNetWords
from lexwalk.loader.sources.vocabularies.concepts import Concept
from lexwalk.text.forms import fold

_WEIGHTS = {"fit": 2.5, "prior": 0.4, "labels": 1.5, "ancestor": 1.5, "field": 0.8, "other label": -3.0, "name": -1.0}
"""Of a sense's log-odds: the log of its fit; the log of its share of the word; further labels that it has; whether a
hypernym bears the name of one of the concept's ancestors; the log of its lexicographer file's share among the
concept's relatives; whether the preferred label lacks it; and whether it is a named individual."""
_CONTEXT = {"own": 3.0, "parents": 2.0, "ancestors": 1.0, "siblings": 1.5, "children": 1.0, "topic": 0.7}
"""What each group of words counts for in the fit."""
_NONE = {SAME: -1.5, KIND_OF: 0.0}
"""The log-odds of "none of these". They are 1 less if there is one option: a word of one sense seldom lacks one."""
_SURE, _RULED_OUT = {SAME: 0.8, KIND_OF: 0.95}, 0.1
_MOST_RELATIVES, _MOST_WORDS, _MOST_LEVELS, _TOPIC_WORDS = 8, 16, 4, 12
_IMITATION = re.compile(r"(toy|play|model|artificial|fake|false|faux|imitation|pseudo)\b", re.IGNORECASE)
"""A toy car is no car."""


@dataclass(eq=False)
class Choice:
    """The senses that a concept might be tied to."""

    concept: Concept
    relation: str
    evidence: dict[str, dict[str, float]]
    """For each sense."""
    chances: dict[str, float] = field(default_factory=dict)
    """Likeliest first. What they leave of 1 is the chance of none."""
    is_taken: bool = False
    """Whether another concept is the same as the likeliest sense."""

    @property
    def best(self) -> str:
        return next(iter(self.chances))

    @property
    def is_sure(self) -> bool:
        return self.chances[self.best] >= _SURE[self.relation] and not self.is_taken

    @property
    def is_ruled_out(self) -> bool:
        return sum(self.chances.values()) < _RULED_OUT

    def weigh(self) -> None:
        odds = {
            sense: math.exp(sum(_WEIGHTS[key] * value for key, value in evidence.items()))
            for sense, evidence in self.evidence.items()
        }
        total = sum(odds.values()) + math.exp(_NONE[self.relation] - (len(odds) == 1))
        self.chances = {sense: odds[sense] / total for sense in sorted(odds, key=lambda sense: -odds[sense])}


def is_kind_by_name(concept: Concept, parent: Concept) -> bool:
    """Whether their names have one head, as "Spiral galaxies" and "Galaxies" do."""
    names = [_name(concept), _name(parent)]
    own, theirs = (fold(split_head(name)[0]).rpartition("_")[2].removesuffix("s") for name in names)
    return own == theirs and not any(map(is_list, names))


def _name(concept: Concept) -> str:
    return split_bracket(concept.labels[0])[0][0]


class TieFinder:
    def __init__(self, concepts: Sequence[Concept], wordnet: WordNetWords) -> None:
        self._wordnet = wordnet
        self._by_id = {concept.id: concept for concept in concepts}
        self._children: dict[str, list[Concept]] = defaultdict(list)
        for concept in concepts:
            for parent in concept.parents:
                self._children[parent].append(concept)
        uses = Counter(term for concept in concepts for term in wordnet.terms(concept.labels[0]))
        self._topic = [term for term, count in uses.most_common(_TOPIC_WORDS) if count > 1]

    def choices(self) -> dict[str, Choice]:
        """By id, for each concept that has options."""
        choices = [choice for concept in self._by_id.values() if (choice := self._options(concept))]
        self._add_fits(choices)
        for choice in choices:
            choice.weigh()
        self._add_fields(choices)
        # Concepts that the file tells apart must not become one.
        taken = set()
        for choice in sorted(
            choices, key=lambda each: (each.evidence[each.best]["other label"], -each.chances[each.best])
        ):
            if choice.relation == SAME and choice.is_sure:
                choice.is_taken = choice.best in taken
                taken.add(choice.best)
        return {choice.concept.id: choice for choice in choices}

    def _options(self, concept: Concept) -> Choice | None:
        wordnet, relation = self._wordnet, SAME
        first, *others = names_in(concept.labels)
        # An abbreviation has too many meanings to go by, and a name's end stands for more than it does.
        others = [name for name in others if not (name[1:2].isupper() or fold(first).endswith(fold(name)))]
        by_label = [wordnet.nouns(fold(name)) for name in (first, *others)]
        if not any(by_label):
            head = "" if is_list(first) or _IMITATION.match(first) else self._head(concept)
            if not head or any(is_kind_by_name(concept, parent) for parent in self._relatives(concept.parents)):
                return None
            by_label, relation = [wordnet.nouns(head)], KIND_OF
        above = {sense for each in self._ancestors(concept) for sense in wordnet.nouns(self._head(each))}
        distinct = list({frozenset(senses): senses for senses in by_label if senses}.values())
        evidence = {
            sense: {
                "prior": math.log(senses[sense] / sum(senses.values())),
                "labels": float(sum(sense in each for each in distinct) > 1),
                "ancestor": float(not above.isdisjoint(wordnet.ancestors(sense))),
                "other label": float(sense not in by_label[0]),
                "name": float(wordnet.base.is_instance(sense)),
            }
            for senses in reversed(distinct)
            for sense in senses
            # Only its own name makes a concept an individual: "Plutonian satellites" may list Charon.
            if (relation == SAME and sense in by_label[0]) or not wordnet.base.is_instance(sense)
        }
        return Choice(concept, relation, evidence) if evidence else None

    def _head(self, concept: Concept) -> str:
        """The longest known noun at the end of the name, such as "printer" in "Label printers for shops"."""
        words, nouns = fold(split_head(_name(concept))[0]).split("_"), self._wordnet.nouns
        for start in range(len(words)):
            # A steering wheel lock is no wheel lock.
            cuts_a_compound = 0 < start < len(words) - 1 and nouns("_".join(words[start - 1 : start + 1]))
            if len(ending := "_".join(words[start:])) > 2 and nouns(ending) and not cuts_a_compound:
                return ending
        return ""

    def _add_fits(self, choices: list[Choice]) -> None:
        fits = self._wordnet.fits([(choice.evidence, self._context(choice)) for choice in choices])
        for choice, by_sense in zip(choices, fits, strict=True):
            for sense, fit in by_sense.items():
                choice.evidence[sense]["fit"] = fit

    def _context(self, choice: Choice) -> dict[str, float]:
        """The words around a concept, with their weights."""
        concept, wordnet = choice.concept, self._wordnet
        parents = self._relatives(concept.parents)
        siblings = (each for id in concept.parents for each in self._children[id] if each is not concept)
        related = self._relatives(link.target for link in concept.links if link.target not in concept.parents)
        groups = {
            "parents": parents,
            "ancestors": [each for each in self._ancestors(concept) if each not in parents],
            "siblings": list(islice(siblings, _MOST_RELATIVES)),
            "children": [*self._children[concept.id][:_MOST_RELATIVES], *related],
        }
        texts = {group: [each.labels[0] for each in members] for group, members in groups.items()}
        texts |= {"own": [concept.definition, *concept.labels], "topic": self._topic}
        context: dict[str, float] = defaultdict(float)
        for group, each in texts.items():
            others = wordnet.clues(each, choice.evidence)[:_MOST_WORDS]
            for term in others:
                context[term] += _CONTEXT[group] / (len(others) + 1)
        return context

    def _add_fields(self, choices: list[Choice]) -> None:
        """Weigh again, now that the relatives show whether they are foods, artifacts, states and so on."""
        own = {choice: Counter[str]() for choice in choices}
        families: dict[str | None, Counter[str]] = defaultdict(Counter)
        for choice, fields in own.items():
            for sense, chance in choice.chances.items():
                fields[self._wordnet.base.synset(sense, "lexname")] += chance  # type: ignore[assignment]
            for family in (None, choice.concept.id, *choice.concept.parents):
                families[family].update(fields)
        for choice, fields in own.items():
            near = [families[id] for id in (choice.concept.id, *choice.concept.parents)]
            for sense, evidence in choice.evidence.items():
                name = self._wordnet.base.synset(sense, "lexname")
                overall = (families[None][name] - fields[name] + 1) / (families[None].total() - fields.total() + 5)
                count = sum(family[name] - fields[name] for family in near)
                total = sum(family.total() - fields.total() for family in near)
                evidence["field"] = math.log(5 * (count + 2 * overall) / (total + 2))
            choice.weigh()

    def _relatives(self, ids: Iterable[str]) -> list[Concept]:
        return [self._by_id[id] for id in dict.fromkeys(ids) if id in self._by_id][:_MOST_RELATIVES]

    def _ancestors(self, concept: Concept) -> Iterator[Concept]:
        level = [concept]
        for _ in range(_MOST_LEVELS):
            yield from (level := self._relatives(id for each in level for id in each.parents))
