"""Other ways to write a word, seldom in WordNet: "bar stool" for "barstool", "moulding" for "molding"."""

import re
from collections.abc import Iterator

from Stemmer import Stemmer

from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.everyday_senses import EverydaySenses
from lexwalk.relatedness.words.familiarity import Familiarity
from lexwalk.relatedness.words.neighbors import as_part_of_speech, scores_with
from lexwalk.relatedness.words.related import Related
from lexwalk.text.forms import fold, run_together

_AMERICAN = {"ou(?=[rl])": "o", "(?<=[iy])s(?=e|ing|at)": "z", "(?<=[bt])re(?=s?$)": "er", "(?<=e)ll(?=e|ing)": "l"}
"""What American spelling puts for each British one."""
_LEAST_LINK = 0.6
"""Of two spellings. Words that only look like such a pair, as "four" and "for" do, are not used alike."""
_SHORTEST_PART = 3
_COMMON = 3.4
"""On the Zipf scale. A compound's parts are at least this common."""
_SETTLED = 4.2
"""On the Zipf scale. People know how to write a compound that is this common."""
_LEAST_FOR_EACH, _LEAST_FOR_BOTH = 0.24, 0.6
"""The relatedness of a compound to each of its parts, and the sum for both. A wardrobe is no "ward robe"."""


def american(form: str) -> str:
    """What a British and an American spelling have in common.

    >>> american("moulding"), american("organiser"), american("centres"), american("panelled")
    ('molding', 'organizer', 'centers', 'paneled')
    """
    for british, replacement in _AMERICAN.items():
        form = re.sub(british, replacement, form)
    return form


class OtherSpellings:
    """Get it with `snapshot.view(OtherSpellings)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._lexicon = snapshot, snapshot.view(Lexicon)
        self._everyday, self._familiarity = snapshot.view(EverydaySenses), snapshot.view(Familiarity)
        self._tokens, self._stem = snapshot.graph.nodes["Token"]["name"], Stemmer("english", 0).stemWord

    def of(self, word: Reading) -> Iterator[str]:
        """In the word's own inflection, since only the spelling differs."""
        form = fold(word.text)
        if not form.isalpha():
            yield from self._closed(run_together(form))
        elif not word.note and not self._familiarity.is_persons_name(word):
            yield from self._regional(word, form)
            yield from self._opened(word, form)

    def _regional(self, word: Reading, form: str) -> Iterator[str]:
        linked = (self._tokens[token] for token, link in self._everyday.linked(word).items() if link >= _LEAST_LINK)
        return (other for other in linked if other != form and american(other) == american(form))

    def _closed(self, form: str) -> Iterator[str]:
        """A phrase as one word, if people write that and mean the same."""
        if (word := self._lexicon.usage_word(form)) and any(self._opened(word, form)):
            yield form

    def _opened(self, word: Reading, form: str) -> Iterator[str]:
        """A compound as two words, if it means what they do."""
        if self._familiarity.zipf(word) >= _SETTLED:
            return
        # What a stemmer cuts off is a suffix: "conduction" has no ion.
        for cut in range(_SHORTEST_PART, min(len(form) - _SHORTEST_PART + 1, len(self._stem(form)))):
            first, head = self._lexicon.find(form[:cut]), self._lexicon.find(form[cut:])
            if not (first and head and as_part_of_speech(self._snapshot, head, "n")):
                continue
            if any(self._snapshot.view(Offensive).unmarked(part) != part for part in (first, head)):  # "Peacock".
                continue
            if min(map(self._familiarity.zipf, (first, head))) >= _COMMON:
                scores = scores_with(self._snapshot.view(Related), word, [first, head])
                if scores.min() >= _LEAST_FOR_EACH and scores.sum() >= _LEAST_FOR_BOTH:
                    yield f"{form[:cut]} {form[cut:]}"
