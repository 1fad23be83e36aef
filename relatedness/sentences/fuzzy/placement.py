"""Where in a sentence a new fuzzy word goes."""

import re
from collections.abc import Collection, Sequence

from lexwalk.relatedness.reading.degrees import Degree
from lexwalk.relatedness.reading.fuzzy_fit import PEOPLE, Association
from lexwalk.relatedness.reading.heads import modified_noun
from lexwalk.relatedness.reading.negation import negations
from lexwalk.relatedness.reading.reader import Sentence, Token
from lexwalk.relatedness.snapshot.snapshot import Snapshot

_LIVING = frozenset(["person", "animal"])
_SUITABLE = {
    "size": frozenset("artifact object animal plant food body group event quantity possession".split()),
    "temperature": frozenset("food substance phenomenon".split()),
    "age": _LIVING | {"artifact", "plant"},
    "goodness": frozenset("artifact food communication act event cognition".split()),
    "price": frozenset("artifact food".split()),
    "speed": frozenset("artifact act animal".split()),
    "difficulty": frozenset("communication act cognition".split()),
    "importance": frozenset("communication act event cognition".split()),
}
"""The kinds of noun to prefer."""
_CAN_BE_HOT = frozenset("food substance phenomenon artifact object time location body animal".split())
_DETERMINERS = ("DT", "PRP$", "POS", "CD")
_BEFORE_ADJECTIVES = frozenset(
    "first second third last next other same only own whole many few several much more most less such".split()
)
_PRONOUN = re.compile("(?:some|any|every|no)(?:thing|one|body)|today|tomorrow|yesterday|tonight")
_ORDER = ("goodness", "size", "age", "temperature")
"""Of adjectives in English: "a lovely big old cold house"."""


class Nouns:
    """Chooses the noun for an adjective."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._association, self._lemmas = snapshot.view(Association), snapshot.graph.nodes["Synset"]["lemmas"]

    def is_living(self, noun: Token) -> bool:
        named = noun.tag[:3] == "NNP" and not noun.reading
        return named or noun.form in PEOPLE or self._association.share(noun, _LIVING) > 0.5

    def best(
        self,
        sentence: Sentence,
        degrees: list[Degree],
        category: str,
        allowed: set[int],
        preferred: Collection[str],
        *,
        named: bool,
    ) -> int | None:
        """The first of the nouns that suit the category best. One that the user `named` need not suit it."""
        tokens, merits = sentence.tokens, {}
        fixed = {place for phrase in sentence.phrases if phrase.pos != "n" for place in phrase.places}
        fixed |= {place for each in degrees if each.grades[0].pos != "n" for place in range(each.at, each.stop)}
        for at in sorted(allowed):
            noun = tokens[at]
            if (named and noun.pos == "n") or (at not in fixed and self._can_take(tokens, at, category)):
                start = _phrase_start(tokens, at)
                counted = noun.tag == "NNS" or (start > 0 and tokens[start - 1].tag in _DETERMINERS)
                suits = self._association.share(noun, _SUITABLE.get(category, ())) > 0.5
                merits[at] = 2 * (counted or category != "size") + suits + 1.5 * (noun.lemma in preferred)
        return max(merits, key=merits.__getitem__, default=None)

    def _can_take(self, tokens: Sequence[Token], at: int, category: str) -> bool:
        noun = tokens[at]
        if noun.tag not in ("NN", "NNS") or modified_noun(tokens, at) != at or _PRONOUN.fullmatch(noun.form):
            return False
        if not at and noun.tag == "NN" and noun.reading and noun.text.istitle():
            # Only its capital could have shown that "John" is a name.
            names = sum(noun.text in self._lemmas[synset] for synset in noun.reading.synsets)
            if 2 * names >= len(noun.reading.synsets):
                return False
        if category in ("satisfaction", "price", "difficulty"):
            return (self._association.share(noun, {"person"}) > 0.5) == (category == "satisfaction")
        return category != "temperature" or self._association.share(noun, _CAN_BE_HOT) > 0.25


def adjective_place(tokens: Sequence[Token], degrees: list[Degree], category: str, noun: int) -> int:
    """Before the noun's adjectives, but for those that English puts first."""
    earlier = _ORDER[: _ORDER.index(category)] if category in _ORDER else ()
    own = [each for each in degrees if each.target == noun and each.stop <= noun and each.grades[0].pos == "a"]
    first = min([_phrase_start(tokens, noun), *(each.start for each in own if not each.negated)])
    return max([first, *(each.stop for each in own if each.category in earlier)])


def _phrase_start(tokens: Sequence[Token], head: int) -> int:
    """The first of a noun's adjectives and compound nouns."""
    start = head
    while start and not tokens[start].mark:
        before, earlier = tokens[start - 1], tokens[start - 2].tag if start > 1 else ""
        describes = before.tag in ("JJ", "NN", "NNP") and before.form not in _BEFORE_ADJECTIVES
        after_article = earlier in ("DT", "PRP$") and before.tag in ("VBG", "VBN", "RB")
        if not (describes or after_article):
            break
        start -= 1
    return start


def _negated(tokens: Sequence[Token]) -> set[int]:
    """Where an adverb would clash with a negation, as in "nobody rarely smokes". Just after "not", it replaces that."""
    found = set()
    for at, _, stop in negations(tokens, [token.tag for token in tokens]):
        is_plain = at > 0 and tokens[at].form == "not" and at + 1 < stop and tokens[at + 1].tag != "PRP"
        found |= set(range(at - 1, stop)) - ({at + 1} if is_plain else set())
    return found


def adverb_place(sentence: Sentence, degrees: list[Degree], category: str, allowed: set[int]) -> int | None:
    """Membership goes before an adjective, or else a verb. Any other goes before a verb, or after "is"."""
    tokens = sentence.tokens
    places = sorted(allowed - _negated(tokens))
    verbs = [at for at in places if tokens[at].tag[:2] == "VB" and tokens[at].pos == "v"]
    verbs = [at for at in verbs if not at or tokens[at - 1].tag not in ("DT", "PRP$", "IN")]
    if category == "membership":
        taken = {place for each in degrees if each.modifiers for place in range(each.start, each.stop)}
        taken |= {place for phrase in sentence.phrases if phrase.pos != "v" for place in phrase.places}
        plain = [at for at in places if tokens[at].tag == "JJ" and tokens[at].form not in _BEFORE_ADJECTIVES]
        return next((at for at in (*plain, *verbs) if at not in taken), None)
    having = [at for at in places if at and tokens[at].lemma in ("have", "do") and tokens[at].tag[:2] == "VB"]
    after_be = [
        at
        for at in places
        if at > 1 and tokens[at].form != "not" and not tokens[at].mark
        if tokens[at - 1 - (tokens[at - 1].form == "not")].lemma == "be"
    ]
    return next(iter(verbs or after_be or having), None)
