"""The English of headlines: what to call a concept, and whether a noun takes an article."""

import re

from lexwalk.queries.paths import Concept, Senses, spaced
from lexwalk.relatedness.lexicon.frequencies import UNCOUNTED, frequencies
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.service.explanations.neighborhoods import Neighborhoods
from lexwalk.text.forms import fold

_LEAST_PLURALS = {
    **dict.fromkeys(["animal", "location", "person"], 0.025),
    **dict.fromkeys(["artifact", "body", "group", "object", "plant", "shape"], 0.08),
    **dict.fromkeys(["communication", "food", "Tops"], 0.14),
}
"""A noun is counted if it has this many plurals in text for each singular: "birds" does, and "breads" does not.

Nouns of WordNet's other lexicographer files, such as substances and times, read well with no article.
"""
_MAIN_SENSE = 0.5
_AS_A_VOWEL = re.compile(r"(?!uni|us[eua]|ut|ur[ia]|eu|ewe|one\b)[aeiou]|hour|heir|hono", re.IGNORECASE)


class Wording:
    def __init__(self, snapshot: Snapshot, hidden: Senses) -> None:
        self._graph, self._synsets, self._hidden = snapshot.graph, snapshot.graph.nodes["Synset"], hidden
        self._around, self._frequencies = snapshot.view(Neighborhoods), snapshot.view(frequencies)
        self._words = snapshot.view(Vocabulary)

    def name(self, node: int) -> str:
        """The word by which a reader would best know a concept."""
        return Concept.at(self._graph, node, self._around.best_known(node)[1], hidden=self._hidden).word

    def full_name(self, node: int) -> str:
        """Its name, or a phrase if the name alone would be read in another sense: "brass instrument", not "brass"."""
        name = self.name(node)
        if node >= self._around.synsets or self._around.share_of(fold(name), node) > _MAIN_SENSE:
            return name
        lemmas = (each for each in self._synsets["lemmas"][node] if (fold(each), node) not in self._hidden)
        return next((spaced(each) for each in lemmas if "_" in each and fold(name) in fold(each)), name)

    def one(self, word: str, node: int) -> str:
        """The word as a sentence has it in this sense: "a bird", "bread", "to fly"."""
        if self._around.pos(node) == "v":
            return f"to {word}"
        return f"{'an' if _AS_A_VOWEL.match(word) else 'a'} {word}" if self._plural(word, node) else word

    def in_general(self, node: int) -> str:
        """A concept as a topic: "birds", "bread", "the sea"."""
        name = self.full_name(node)
        is_place = self._lexname(node) == "object" and not self._around.is_instance(node)
        return f"the {name}" if is_place else self._plural(name, node) or name

    def definition(self, sense: int, through: str = "") -> str:
        """A definition in quotes, up to the end of its first clause, or of the one that has the lemma `through`."""
        text = self._synsets["definition"][sense]
        at = text.lower().find(through[: max(3, len(through) - 2)].replace("_", " "))
        end = text.find(";", at) if at >= 0 else -1
        return f'"{(text[:end] if end > 0 else text).strip()}"'

    def is_a(self, word: str, sense: int, kind: str, above: int) -> str:
        if self._around.pos(sense) == "v":
            return f"to {word} is a way to {kind}"
        if self._around.is_instance(sense):
            return f"{word} is {self.one(kind, above)}"
        return f"{self.one(word, sense)} is a kind of {kind}"

    def are_both(self, a: int, b: int, above: int) -> str:
        name = self.full_name(above)
        if self._around.is_instance(a) or self._around.is_instance(b):
            return f"are both {self._plural(name, above) or f'examples of {name}'}"
        return f"are both {'ways to' if self._around.pos(above) == 'v' else 'kinds of'} {name}"

    def _plural(self, word: str, node: int) -> str:
        """The plural, if the word in this sense is a noun that people count."""
        least = _LEAST_PLURALS.get(self._lexname(node))
        if not least or self._around.is_instance(node) or word not in map(spaced, self._synsets["lemmas"][node]):
            return ""
        if self._lexname(node) == "communication" and self._around.share_of(fold(word), node) < _MAIN_SENSE:
            return ""  # The plurals are another sense's: "rocks" are not music.
        before, _, head = word.rpartition(" ")
        row = self._words.rows.get(f"{fold(head)}#n")
        regular = re.sub(r"(?<=[^aeiou])y$", "ie", head) + ("es" if re.search(r"(s|x|ch|sh)$", head) else "s")
        plural = max([regular, *([] if row is None else self._graph.nodes["TokenPOS"]["forms"][row])], key=self._uses)
        return f"{before} {plural}".strip() if self._uses(plural) >= least * (self._uses(head) or UNCOUNTED) else ""

    def _uses(self, word: str) -> float:
        return self._frequencies.get(fold(word), 0)

    def _lexname(self, node: int) -> str:
        return self._around.lexname(node).removeprefix("noun.")
