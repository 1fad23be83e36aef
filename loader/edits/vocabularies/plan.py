"""The nodes and edges that a vocabulary claims.

Every concept gets a Synset with its id. One that is the same as a synset of WordNet only points to that synset, which
gets its words and links. So the two act as one, and WordNet's concept has no twin to share its walk with.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from lexwalk.errors import InputError
from lexwalk.loader.edits.additions import Addition, Planned, Target, TiedConcept
from lexwalk.loader.edits.draft import SAME_AS, Draft
from lexwalk.loader.edits.labels import is_list, names_in, parts_of, split_head
from lexwalk.loader.edits.term_rows import LONGEST_NAME
from lexwalk.loader.edits.vocabularies.stored import SAME, StoredVocabularies, Tie, properties_of
from lexwalk.loader.edits.vocabularies.ties import Choice, TieFinder, is_kind_by_name
from lexwalk.loader.edits.wordnet_words import WordNetWords
from lexwalk.loader.sources.reports import Notes, Problems
from lexwalk.loader.sources.vocabularies.concepts import BROADER, Concept, ConceptLink, Vocabulary
from lexwalk.marks import IMPORTED
from lexwalk.schema import RESERVED_TYPES, relation
from lexwalk.text.forms import fold

OPTIONS = ("option 1", "option 2", "option 3")
"""The review table's columns for the likeliest senses."""

_WITHIN_WORDNET = 0.3
"""The weight of a link between two of WordNet's synsets. At 1 it crowds out what each shares with other words."""
_OF_NAME = 3.0
"""The weight of a word of a concept's name, beside 1 for one of its definition or its other labels."""
_COMMON = 5.0
"""The sum of sense weights from which a word outweighs an abbreviation or a plural that looks like it."""


def vocabulary_addition(vocabulary: Vocabulary, problems: Problems) -> Addition:
    notes, by_id = vocabulary.notes, dict[str, Concept]()
    for concept in vocabulary.concepts:
        if concept.id in by_id:
            problems.add(concept.place, f"{by_id[concept.id].place} has the id {concept.id} too. Give each its own.")
        elif "\0" in "".join([concept.id, concept.definition, *concept.labels]):
            problems.add(concept.place, "It holds a character that is not text. Remove it.")
        elif labels := _usable_labels(concept, notes):
            definition, links = " ".join(concept.definition.split()), sorted(set(concept.links))
            by_id[concept.id] = replace(concept, labels=labels, definition=definition, links=links)
        else:
            notes.add(f"{concept.place}: it has no name, and was left out.", "concepts with no name were left out")
    problems.check()
    if not by_id:
        raise InputError("The file has no concept with a name. To take a vocabulary out, use `remove`.")
    concepts = list(by_id.values())
    return Addition(
        len(concepts),
        partial(_plan_file, concepts, notes),
        "concept",
        earlier_version=lambda held: StoredVocabularies(held).earlier_version(concepts),
    )


def _usable_labels(concept: Concept, notes: Notes) -> list[str]:
    labels = dict.fromkeys(" ".join(label.split()) for label in concept.labels if fold(label))
    for label in labels:
        if len(label) > LONGEST_NAME:
            notes.add(f"{concept.place}: {label!r:.40}... is too long for a word.", "labels were too long for words")
    return [label for label in labels if len(label) <= LONGEST_NAME]


def _plan_file(concepts: list[Concept], notes: Notes, target: Target) -> Planned:
    stored = StoredVocabularies(target.held)
    planned = VocabularyPlan(target, stored, concepts, stored.decisions(target.earlier or target.source)).planned()
    notes.update(planned.notes)
    return replace(planned, notes=notes)


class VocabularyPlan(Draft):
    def __init__(
        self,
        target: Target,
        stored: StoredVocabularies,
        concepts: Sequence[Concept],
        decisions: Mapping[str, Tie | None],
    ) -> None:
        earlier = target.earlier or target.source
        super().__init__(target, {target.source, earlier})
        self._stored, self._earlier, self._decisions = stored, earlier, decisions
        # In order of id, so that the order of a file's statements changes nothing.
        self._concepts = {concept.id: concept for concept in sorted(concepts, key=lambda concept: concept.id)}
        self._wordnet = WordNetWords(target)
        self._choices = TieFinder(list(self._concepts.values()), self._wordnet).choices()
        self._ties = {id: self._tie(id) for id in self._concepts}
        self._meant: dict[str, str] = {}
        """For each id, the synset that acts for it."""
        self._hypernyms: dict[str, list[str]] = defaultdict(list)

    def planned(self) -> Planned:
        for concept in self._concepts.values():
            self._add_concept(concept)
        for concept in self._concepts.values():
            for link in concept.links:
                self._add_link(concept, link)
        self.finish()
        ties = [TiedConcept(id, self._concepts[id].labels[0], *tie) for id, tie in self._ties.items() if tie]
        unsure = [choice for id, choice in self._choices.items() if self._is_open(id)]
        unsure.sort(key=lambda choice: (choice.relation != SAME, -choice.chances[choice.best]))
        return Planned(self.claims, self.notes, ties=ties, review=list(map(self._review_row, unsure)))

    def _tie(self, id: str) -> Tie | None:
        if id in self._decisions:
            return self._decisions[id]
        if other := self._other_source(id):
            return self._stored.tie(other, id)
        choice = self._choices.get(id)
        return Tie(choice.relation, choice.best) if choice and choice.is_sure else None

    def _is_open(self, id: str) -> bool:
        return not (self._ties[id] or id in self._decisions or self._other_source(id))

    def _other_source(self, id: str) -> str | None:
        """Another source that has the concept. Only an id with a prefix or a scheme means the same everywhere."""
        others = (each for each in self._stored.names.get(id, ()) if each not in (self.source, self._earlier))
        return next(others, None) if ":" in id and " " not in id else None

    def _add_concept(self, concept: Concept) -> None:
        written = [*names_in(concept.labels), *concept.labels]
        words = {word: name for name in reversed(written) for word in self._spellings(name)}
        lemmas = list(dict.fromkeys(word.replace(" ", "_") for name in written for word in self._spellings(name)))
        holder = self._other_source(concept.id) or self._earlier
        name = self._stored.names.get(concept.id, {}).get(holder) or self.free_name(fold(lemmas[0]), "n")
        self.synset(
            name,
            pos="n",
            lemmas=lemmas,
            lexname=IMPORTED,
            **properties_of(concept, reviewed=concept.id in self._decisions),
        )
        tie = self._ties[concept.id]
        meant = self._meant[concept.id] = tie.sense if tie and tie.relation == SAME else name
        if tie and tie.relation == SAME:
            self.claim(SAME_AS, name, tie.sense, weight=0.0, tie=tie.relation)
        elif tie:
            self.claim(relation("HYPERNYM"), name, tie.sense, weight=1.0, tie=tie.relation)
            self._hypernyms[name].append(tie.sense)
        for word, label in words.items():
            if meant not in self._wordnet.nouns(fold(label)):
                self.give(word, {meant: 1.0}, pinned=self._takes_a_share(concept, label, word))
        if meant == name:
            preferred, *others = (", ".join(parts_of(label)) for label in concept.labels)
            self.gloss(name, ". ".join(filter(None, [concept.definition, *others])))
            self.gloss(name, preferred, weight=_OF_NAME)

    def _spellings(self, name: str) -> list[str]:
        """The singular, from which a look-up finds the plural. Some plurals are words of their own."""
        if is_list(name) or self._wordnet.base.senses(f"{fold(name)}#n"):
            return [name]
        return [self.words.singular(name), *[name] * split_head(name)[0].endswith("ae")]

    def _takes_a_share(self, concept: Concept, label: str, word: str) -> bool:
        """Whether a known word gives up a share of its meaning. It does not while it may mean the concept already."""
        choice, name = self._choices.get(concept.id), fold(names_in(concept.labels)[0])
        if name != fold(label) and name.endswith(fold(label)):
            return False  # "Planets" is a way to find "Exoplanets" in the file, and no synonym.
        if choice and choice.relation == SAME and self._is_open(concept.id) and not choice.is_ruled_out:
            return choice.evidence.keys().isdisjoint(self._wordnet.nouns(fold(label)))
        is_common = sum(sum(self._wordnet.base.senses(f"{fold(word)}#{pos}").values()) for pos in "nvar") >= _COMMON
        is_look_alike = label.isupper() or word != label  # "Runs" for diarrhoea says nothing of "run".
        return not (is_common and is_look_alike and label != concept.labels[0])

    def _add_link(self, concept: Concept, link: ConceptLink) -> None:
        type = "ALSO_SEE" if link.type in RESERVED_TYPES else link.type
        if not (other := self._meant.get(link.target) or self._in_other_source(link.target)):
            note = f"{concept.place}: its link to {link.target} was left out, as no concept has that id."
            self.notes.add(note, "links to unknown or obsolete ids were left out")
            return
        start, end = (other, self._meant[concept.id]) if link.inverse else (self._meant[concept.id], other)
        if type == BROADER and link.target in self._concepts and is_kind_by_name(concept, self._concepts[link.target]):
            type = "HYPERNYM"
        # WordNet's own hierarchy stays as it is, and the file's must have no loop.
        if type == "HYPERNYM" and (self._wordnet.base.has("Synset", start) or self._is_above(start, end)):
            type = BROADER
        is_known = type in ("HYPERNYM", BROADER) and end in self._wordnet.base.hypernyms(start)
        if start != end and not is_known and not (type in ("HYPERNYM", BROADER) and end in self._hypernyms[start]):
            self._hypernyms[start] += [end] * (type == "HYPERNYM")
            is_within = all(self._wordnet.base.has("Synset", each) for each in (start, end))
            self.relate(type, start, end, _WITHIN_WORDNET if is_within else 1.0)

    def _in_other_source(self, id: str) -> str | None:
        if not (source := self._other_source(id)):
            return None
        tie = self._stored.tie(source, id)
        return tie.sense if tie and tie.relation == SAME else self._stored.names[id][source]

    def _is_above(self, name: str, other: str) -> bool:
        seen, level = set[str](), {other}
        while level and name not in level:
            seen |= level
            level = {up for each in level for up in self._hypernyms[each]} - seen
        return bool(level)

    def _review_row(self, choice: Choice) -> dict[str, str]:
        concept = choice.concept
        parents = "; ".join(self._concepts[id].labels[0] for id in concept.parents if id in self._concepts)
        options = [
            f"{sense}: {self.base.synset(sense, 'definition')}" for sense in list(choice.chances)[: len(OPTIONS)]
        ]
        return {
            "term": concept.labels[0],
            "parent": parents,
            "tie": choice.relation,
            "sense": "",
            **dict.fromkeys(OPTIONS, ""),
            **dict(zip(OPTIONS, options, strict=False)),
            "definition": concept.definition,
            "id": concept.id,
            "vocabulary": self.source,
        }
