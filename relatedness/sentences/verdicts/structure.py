"""Whether paired words play the same part in both texts.

Words in the same order are taken to have the same parts. A word that has moved must keep its preposition and the word
that it modifies, and two words may change places only if something else tells their parts.
"""

from itertools import accumulate, combinations, pairwise

from lexwalk.relatedness.reading.function_words import VALUES, Kind
from lexwalk.relatedness.reading.heads import NONE
from lexwalk.relatedness.reading.moods import STATEMENT
from lexwalk.relatedness.reading.tenses import PRESENT
from lexwalk.relatedness.sentences.verdicts.pairing import Pair, Pairing, main_word
from lexwalk.relatedness.sentences.verdicts.sides import ADVERBIAL, Side
from lexwalk.relatedness.sentences.verdicts.voices import voices_agree

_FOCUSING = frozenset("only just even also first then almost nearly too very light dark pale".split())
"""They bear on the word after them."""
_CONTAINERS = frozenset("bottle cup glass box can bag jar pack bowl tin case carton mug pot tube tank basket".split())
_LIST_REACH = 4
_MOST_MOVED = 60
"""Past this many moved words, they are taken to differ."""


def misplaced(pairing: Pairing) -> Pair | None:
    """A pair of words that differ in their part, if any. Either text's parse may show it."""
    if pair := _first_misplaced(pairing):
        return pair
    in_order = all(one.second < other.second for one, other in pairwise(pairing.pairs))
    pair = None if in_order else _first_misplaced(pairing.mirrored())
    return pairing.of_second[pair.first[0]] if pair else None


def _first_misplaced(pairing: Pairing) -> Pair | None:
    a, b = pairing.a, pairing.b
    pairs = [(main_word(a, pair.first), main_word(b, pair.second), pair) for pair in pairing.pairs]
    for i, j, pair in pairs if a.parse.passives or b.parse.passives else ():
        if (i in a.parse.passives) != (j in b.parse.passives) and not voices_agree(pairing, i, j):
            return pair
    if parted := _regrouped(a, b, pairs):
        return parted
    order = [pair.second[0] for _, _, pair in pairs]
    latest, earliest = list(accumulate(order, max)), list(accumulate(reversed(order), min))[::-1]
    moved = [each for at, each in enumerate(pairs) if latest[at] != earliest[at]]
    if len(moved) > _MOST_MOVED:
        return moved[0][2]
    verbs = [(i, j) for i, j, _ in pairs if i in a.verbs and j in b.verbs]
    for i, j, pair in moved:
        is_adverbial = a.words[i].axis in ADVERBIAL or "RB" in (a.tokens[i].tag, b.tokens[j].tag)
        if (is_adverbial and _changes_verb(verbs, i, j)) or not _keeps_its_governor(pairing, i, j):
            return pair
    swapped = ((i, j, k, m, pair) for (i, j, pair), (k, m, _) in combinations(moved, 2) if j > m)
    return next((pair for i, j, k, m, pair in swapped if not _may_swap(pairing, i, j, k, m)), None)


def _regrouped(a: Side, b: Side, pairs: list[tuple[int, int, Pair]]) -> Pair | None:
    """The first word that one text parts from the word before it, where that changes what goes with what."""
    stops: dict[int, Pair] = {}
    for (i, j, _), (k, m, pair) in pairwise(pairs):
        for turn, (own, first, second, other, left, right) in enumerate(((a, i, k, b, j, m), (b, j, m, a, i, k))):
            if first < second and other.are_adjacent(left, right) and not own.are_adjacent(first, second):
                between = own.tokens[first + 1 : second + 1]
                is_compound = other.words[left].kind <= Kind.NAME and other.words[right].kind <= Kind.NAME
                if is_compound and any(token.form == "and" for token in between):  # "table and lamp"
                    return pair
                if any(token.mark for token in between):
                    if left in other.verbs and other.tokens[left].tag in ("VB", "VBP"):  # "let's eat, grandma"
                        return pair
                    stops.setdefault(turn, pair)
    return stops[0] if len(stops) == 2 else None  # A stop has moved, and was not just left out.


def _changes_verb(verbs: list[tuple[int, int]], i: int, j: int) -> bool:
    """Whether an adverb has moved to another clause: "I said on Monday that I paid", "I said that I paid on Monday"."""
    passed = sum((k < i) != (m < j) for k, m in verbs)
    return passed > 1 or (passed == 1 and any(k < i and m < j for k, m in verbs))


def _keeps_its_governor(pairing: Pairing, i: int, j: int) -> bool:
    """Whether a word is under the same conjunction and preposition, and modifies the same word."""
    a, b, word = pairing.a, pairing.b, pairing.a.words[i]
    if word.form in _FOCUSING:
        return _correspond(pairing, a.next_needed(i), b.next_needed(j))
    if word.kind in (Kind.LINK, Kind.JOINER):
        return True
    follows_a_word = i - 1 in pairing.of_first and a.are_adjacent(i - 1, i) and b.are_adjacent(j - 1, j)
    if word.kind == Kind.CODE and follows_a_word and _correspond(pairing, i - 1, j - 1):
        return True  # It has moved with its noun: "Galaxy S23".
    if word.kind == Kind.NUMBER and _leaves_its_item(pairing, i, j):
        return False
    labels = _label(a, i), _label(b, j)
    if NONE not in labels and _clash(pairing, *labels):
        return False
    is_verb = i in a.verbs or j in b.verbs
    if _clash(pairing, a.conjunction(i), b.conjunction(j)) or (
        not is_verb and _clash(pairing, a.preposition(i), b.preposition(j))
    ):
        return False
    x, y = (NONE, NONE) if word.axis in ADVERBIAL else (a.modified(i), b.modified(j))
    if NONE in (x, y):  # A modifier may also stand apart, as in "Oats, organic", but it is no subject or object.
        return x == y or not (a.is_argument(i) or b.is_argument(j)) or word.kind == Kind.NUMBER
    if (
        a.words[x].lemma in _CONTAINERS
        and word.kind == Kind.NOUN
        and {a.parse.roles[i], b.parse.roles[j]} == {"of", ""}
        and (x < i) != (y < j)
    ):
        return False  # "a wine bottle" may be empty.
    # "dark" is said of the chocolate in "a dark chocolate bar" as in "a bar of dark chocolate".
    inner = (
        own.parse.heads[max(pair.of(turn))] == head > max(pair.of(turn)) > at
        for turn, own, at, head, pair in ((0, a, i, x, pairing.of_second.get(y)), (1, b, j, y, pairing.of_first.get(x)))
        if pair
    )
    return not _clash(pairing, x, y) or any(inner)


def _leaves_its_item(pairing: Pairing, i: int, j: int) -> bool:
    """Whether "and" parts a value from the noun that it followed, as "daily" from "aspirin daily"."""
    noun = pairing.of_first.get(i - 1)
    if not noun or pairing.a.words[i - 1].kind > Kind.NAME or pairing.a.tokens[i].mark:
        return False
    start, stop = sorted((noun.second[0], j))
    return any(token.form == "and" for token in pairing.b.tokens[start:stop])


def _may_swap(pairing: Pairing, i: int, j: int, k: int, m: int) -> bool:
    """Whether it changes nothing that `i` comes before `k` in the first text, and `j` after `m` in the second."""
    a, b = pairing.a, pairing.b
    x, y = a.words[i], a.words[k]
    if any(word.kind == Kind.SYMBOL and word.axis != "emoji" for word in (x, y)):
        return False
    if x.kind == y.kind == Kind.JOINER:
        return False
    if _are_listed(a, i, k) and _are_listed(b, m, j):
        return True
    if _are_exchanged(pairing, i, j, k, m):
        return False
    if a.conjunction(i) != a.conjunction(k):
        return True
    if x.kind in VALUES and x.axis == y.axis:  # Each needs a preposition or a noun of its own, and must keep it.
        anchors = [(side.preposition(at), side.modified(at)) for side, at in ((a, i), (a, k), (b, j), (b, m))]
        kept = (
            _correspond(pairing, p, q) for p, q in zip(anchors[0] + anchors[1], anchors[2] + anchors[3], strict=True)
        )
        return anchors[0] != anchors[1] and anchors[2] != anchors[3] and all(kept)
    if i in a.verbs and k in a.verbs:  # Steps and events are told in their order.
        return a.analysis.moods[i] == STATEMENT and bool(a.parse.tenses[i] & PRESENT) and not a.is_infinitive(k)
    if x.kind <= Kind.NAME and y.kind <= Kind.NAME:
        turned = (a.modified(i) == k and b.modified(m) == j) or (a.modified(k) == i and b.modified(j) == m)
        if turned or (a.are_adjacent(i, k) and b.are_adjacent(m, j) and x.kind == y.kind):  # "milk chocolate"
            return False
    first, second = a.preposition(i), a.preposition(k)
    if first != NONE or second != NONE:  # Two phrases with one preposition are told apart by their order.
        return first == second or NONE in (first, second) or a.words[first].form != a.words[second].form
    parts = [(p, q) for p, q in ((i, j), (k, m)) if a.is_argument(p) or b.is_argument(q)]
    if len(parts) + (i in a.verbs) + (k in a.verbs) < 2:
        return True
    return all(
        a.parse.roles[p] == b.parse.roles[q] and _correspond(pairing, a.parse.heads[p], b.parse.heads[q])
        for p, q in parts
    )


def _are_exchanged(pairing: Pairing, i: int, j: int, k: int, m: int) -> bool:
    """Whether two words took each other's place around the same preposition, words or dash: "male to female"."""
    a, b = pairing.a, pairing.b
    between = (at for at in range(i + 1, k) if at not in a.phrase_at)
    links = (pairing.of_first.get(at) for at in between if a.words[at].kind == Kind.LINK or a.words[at].form == "so")
    if any(link and m < link.second[0] < j for link in links):
        return True
    first, second = (
        "".join(f"{token.mark} {token.form} " for token in side.tokens[start + 1 : stop]) + side.tokens[stop].mark
        for side, start, stop in ((a, i, k), (b, m, j))
    )
    if first != second or first == ",":
        return False
    return bool(first) or all(token.text.istitle() for token in (a.tokens[i], a.tokens[k], b.tokens[j], b.tokens[m]))


def _label(side: Side, at: int) -> int:
    """The word before the colon in "user: Ann Lee", or -1."""
    start = next((place for place in range(at, 0, -1) if side.tokens[place].mark), 0)
    return start - 1 if side.tokens[start].mark == ":" else NONE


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
    parts = {(side.parse.heads[at], side.parse.roles[at], at in side.verbs) for at in heads}
    joined = any(token.form in ("and", "or", "nor") for token in side.tokens[first : second + _LIST_REACH])
    return (
        joined
        and not _has_ordered_list(side)
        and len(parts) == 1
        and not parts.pop()[2]
        and (heads[0] != heads[1])
        and side.words[first].kind < Kind.NUMBER
    )


def _has_ordered_list(side: Side) -> bool:
    """As in "sort by name and date" and "the width and height are 5 and 10"."""
    return any(
        (first.lemma in ("sort", "order", "group") and second.form == "by")
        or "respectively" in (second.form, third.form)
        or (second.form == "and" and first.kind == third.kind == Kind.NUMBER)
        for first, second, third in zip(side.words, side.words[1:], side.words[2:], strict=False)
    )
