"""How well known a word is, and whether it is a person's name."""

import math
import re

import numpy as np

from lexwalk.relatedness.lexicon.frequencies import frequencies
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.everyday_senses import EverydaySenses
from lexwalk.schema import DEFINED_WITH, ILLUSTRATED_WITH, relation
from lexwalk.text.forms import fold, run_together
from lexwalk.text.given_names import GIVEN_NAMES

WELL_KNOWN, UNKNOWN = 4.5, 1.5
"""On the Zipf scale, where 3 is one use in a million words and 4 is ten."""
_ABBREVIATION = 4
"""The most letters of one."""
_PARTS = re.compile(r"[_-]")


class Familiarity:
    """Get it with `snapshot.view(Familiarity)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._lexicon, self._everyday = snapshot.view(Lexicon), snapshot.view(EverydaySenses)
        self._frequencies, graph = snapshot.view(frequencies), snapshot.graph
        in_glosses = np.concatenate([graph.table(kind)["end"] for kind in (DEFINED_WITH, ILLUSTRATED_WITH)])
        self._uses = np.bincount(in_glosses, minlength=graph.count("TokenPOS")) / 4 + self._lexicon.vocabulary.count
        self._tokens, kinds = graph.nodes["Token"]["name"], graph.nodes["Synset"]["lexname"]
        instances = graph.table(relation("INSTANCE_HYPERNYM"))["start"].tolist()
        self.people = {synset for synset in instances if kinds[synset] == "noun.person"}
        """The synsets that are one person each."""

    def zipf(self, word: Reading) -> float:
        """How often the word is written. The user's own words are well known, whatever their frequency."""
        if word.foreign or self._is_users(word):
            return WELL_KNOWN
        form = fold(word.text)
        if len(parts := _PARTS.split(form)) == 1:
            return self._counted(form)
        # Phrases are in no frequency list. WordNet's corpus and glosses are a small sample of them.
        sampled = 2 + math.log10(0.5 + sum(self._uses[row] for row in self._lexicon.words(word)))
        return min(max(sampled, self._counted(run_together(form))), *map(self._counted, parts))

    def is_plain(self, lemma: str, synset: int) -> bool:
        """Whether a lemma is made of words in use, and is not a Latin name or a formula for what has a common name."""
        written = self._lexicon.graph.nodes["Synset"]["lemmas"][synset]
        is_latin = any(each.islower() for each in written) and lemma not in written and len(lemma) > _ABBREVIATION
        return not is_latin and all(part.isalpha() and part in self._frequencies for part in _PARTS.split(lemma))

    def is_persons_name(self, word: Reading) -> bool:
        """Whether it mostly names a person. A word with no senses does if most words that it is used with do."""
        if word.synsets or self._is_users(word):
            return self._share_of_people(word) > 0.5
        others = [self._tokens[other] for other in self._everyday.linked(word)]
        known = [(name, reading) for name in others if (reading := self._lexicon.find(name))]
        people = [name in GIVEN_NAMES or self._share_of_people(reading) > 0.5 for name, reading in known]
        return fold(word.text) in GIVEN_NAMES or sum(people) > 0.3 * len(people)

    def _share_of_people(self, word: Reading) -> float:
        return sum(weight for synset, weight in zip(word.synsets, word.weights, strict=True) if synset in self.people)

    def _counted(self, form: str) -> float:
        share = self._frequencies.get(form)
        return math.log10(share) + 9 if share else UNKNOWN

    def _is_users(self, word: Reading) -> bool:
        everyday = self._everyday
        if word.synsets:
            return bool(everyday.users_senses(word))
        return any(everyday.links(token).is_users.any() for token in everyday.tokens(word))
