"""Whether paired words play the same part in both texts.

Words in the same order need no parse to vouch for them. A word that has moved must keep its preposition and the word
that it modifies, and two words may change places only if something else tells their parts.
"""

from itertools import accumulate, combinations

from lexwalk.relatedness.reading.function_words import VALUES, Kind
from lexwalk.relatedness.reading.heads import NONE
from lexwalk.relatedness.reading.moods import STATEMENT
from lexwalk.relatedness.reading.syntax import AGENT, PATIENT
from lexwalk.relatedness.reading.tenses import PRESENT
from lexwalk.relatedness.sentences.verdicts.pairing import Pair, Pairing, Places
from lexwalk.relatedness.sentences.verdicts.sides import Side

_FOCUSING = frozenset(["only", "just", "even", "also", "first", "then", "almost", "nearly", "too", "very"])
_ADVERBIAL = frozenset(["date", "time", "weekday", "month", "period", "occurrences"])
_LIVING = frozenset(["noun.person", "noun.animal", "noun.group", "noun.Tops"])
_LIST_REACH = 4
_MOST_MOVED = 60
"""Past this many moved words, they are taken to differ."""


def main_word(side: Side, places: Places) -> int:
    """Of a phrase: a verb's first word, and otherwise the last."""
    return places[0] if side.words[places[0]].kind == Kind.VERB else places[-1]


def misplaced(pairing: Pairing) -> Pair | None:
    """The first pair of words that differ in their part, if any."""
    a, b = pairing.a, pairing.b
    pairs = [(main_word(a, pair.first), main_word(b, pair.second), pair) for pair in pairing.pairs]
    for i, j, pair in pairs:
        if (i in a.parse.passives) != (j in b.parse.passives) and not _voices_agree(pairing, i, j):
            return pair
    order = [pair.second[0] for _, _, pair in pairs]
    latest, earliest = list(accumulate(order, max)), list(accumulate(reversed(order), min))[::-1]
    moved = [each for at, each in enumerate(pairs) if latest[at] != earliest[at]]
    if len(moved) > _MOST_MOVED:
        return moved[0][2]
    for i, j, pair in moved:
        if not _keeps_its_governor(pairing, i, j):
            return pair
    swapped = ((i, j, k, m, pair) for (i, j, pair), (k, m, _) in combinations(moved, 2) if j > m)
    return next((pair for i, j, k, m, pair in swapped if not _may_swap(pairing, i, j, k, m)), None)


def _voices_agree(pairing: Pairing, i: int, j: int) -> bool:
    """Of a verb that is passive in one text only. "The order shipped" is "was shipped", but "I paid" is not."""
    a, b = pairing.a, pairing.b
    active, verb = (b, j) if i in a.parse.passives else (a, i)
    if active.tokens[verb].tag[:2] != "VB":
        return True
    has_object = any(
        head == verb and role == PATIENT for head, role in zip(active.parse.heads, active.parse.roles, strict=True)
    )
    for pair in pairing.pairs:
        k, m = main_word(a, pair.first), main_word(b, pair.second)
        if (a.parse.heads[k] == i or b.parse.heads[m] == j) and {a.parse.roles[k], b.parse.roles[m]} == {
            AGENT,
            PATIENT,
        }:
            word = a.words[k]
            can_act = (
                word.kind == Kind.NAME
                or (word.kind == Kind.PRONOUN and word.lemma != "it")
                or not _LIVING.isdisjoint(pairing.relations.fields(word))
            )
            if has_object or can_act or active.tokens[verb].tag not in ("VBD", "VBN"):
                return False
    return True


def _keeps_its_governor(pairing: Pairing, i: int, j: int) -> bool:
    """Whether a word is under the same conjunction and preposition, and modifies the same word."""
    a, b, word = pairing.a, pairing.b, pairing.a.words[i]
    if word.form in _FOCUSING:
        return _correspond(pairing, _next_needed(a, i), _next_needed(b, j))
    if word.kind in (Kind.LINK, Kind.JOINER):
        return True
    is_verb = i in a.parse.main_verbs or j in b.parse.main_verbs
    if _clash(pairing, a.conjunction(i), b.conjunction(j)) or (
        not is_verb and _clash(pairing, a.preposition(i), b.preposition(j))
    ):
        return False
    x, y = (NONE, NONE) if word.axis in _ADVERBIAL else (a.modified(i), b.modified(j))
    if NONE in (x, y):  # A modifier may also stand apart, as in "Oats, organic", but it is no subject or object.
        return x == y or not (a.is_argument(i) or b.is_argument(j)) or word.kind == Kind.NUMBER
    # "dark" is said of the chocolate in "a dark chocolate bar" as in "a bar of dark chocolate".
    inner = (
        own.parse.heads[max(pair.of(turn))] == head > max(pair.of(turn)) > at
        for turn, own, at, head, pair in ((0, a, i, x, pairing.of_second.get(y)), (1, b, j, y, pairing.of_first.get(x)))
        if pair
    )
    return not _clash(pairing, x, y) or any(inner)


def _may_swap(pairing: Pairing, i: int, j: int, k: int, m: int) -> bool:
    """Whether it changes nothing that `i` comes before `k` in the first text, and `j` after `m` in the second."""
    a, b = pairing.a, pairing.b
    x, y = a.words[i], a.words[k]
    if any(word.kind == Kind.SYMBOL and word.axis != "emoji" for word in (x, y)):
        return False
    if a.conjunction(i) != a.conjunction(k) or (_are_listed(a, i, k) and _are_listed(b, m, j)):
        return True
    if x.kind in VALUES and x.axis == y.axis:  # Each needs a preposition or a noun of its own.
        anchors = [(side.preposition(at), side.modified(at)) for side, at in ((a, i), (a, k), (b, j), (b, m))]
        return anchors[0] != anchors[1] and anchors[2] != anchors[3]
    if i in a.parse.main_verbs and k in a.parse.main_verbs:  # Steps and events are told in their order.
        return a.analysis.moods[i] == STATEMENT and bool(a.parse.tenses[i] & PRESENT) and not a.is_infinitive(k)
    if x.kind <= Kind.NAME and y.kind <= Kind.NAME:
        turned = (a.modified(i) == k and b.modified(m) == j) or (a.modified(k) == i and b.modified(j) == m)
        if turned or (a.are_adjacent(i, k) and b.are_adjacent(m, j) and x.kind == y.kind):  # "milk chocolate"
            return False
    first, second = a.preposition(i), a.preposition(k)
    if first != NONE or second != NONE:  # Two phrases with one preposition are told apart by their order.
        return first == second or NONE in (first, second) or a.words[first].form != a.words[second].form
    parts = [(p, q) for p, q in ((i, j), (k, m)) if a.is_argument(p) or b.is_argument(q)]
    if len(parts) + (i in a.parse.main_verbs) + (k in a.parse.main_verbs) < 2:
        return True
    return all(
        a.parse.roles[p] == b.parse.roles[q] and _correspond(pairing, a.parse.heads[p], b.parse.heads[q])
        for p, q in parts
    )


def _next_needed(side: Side, at: int) -> int:
    return next((place for place in side.needed if place > at), NONE)


def _correspond(pairing: Pairing, i: int, j: int) -> bool:
    """Whether two words are paired, or both have no counterpart."""
    return pairing.of_first.get(i) is pairing.of_second.get(j)


def _clash(pairing: Pairing, i: int, j: int) -> bool:
    """Whether two governors are surely different. One with no counterpart is a difference of its own, or implied."""
    unpaired = (i != NONE and i not in pairing.of_first) or (j != NONE and j not in pairing.of_second)
    return not unpaired and not _correspond(pairing, i, j)


def _are_listed(side: Side, first: int, second: int) -> bool:
    """Whether two words are in items of a list that "and" or "or" joins, and have the same part there."""
    heads = [
        at if side.modified(at) == NONE or side.words[at].kind == Kind.MODIFIER else side.modified(at)
        for at in (first, second)
    ]
    parts = {(side.parse.heads[at], side.parse.roles[at], at in side.parse.main_verbs) for at in heads}
    joined = any(token.tag == "CC" for token in side.tokens[first : second + _LIST_REACH])
    return (
        joined
        and len(parts) == 1
        and not parts.pop()[2]
        and (heads[0] != heads[1])
        and side.words[first].kind < Kind.NUMBER
    )
