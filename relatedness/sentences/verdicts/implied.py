"""Words of one text that the other says by its grammar alone."""

from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.reading.heads import NONE
from lexwalk.relatedness.sentences.verdicts.pairing import Pairing, main_word
from lexwalk.relatedness.sentences.verdicts.sides import Side

_PHRASE_REACH = 8


def is_implied(pairing: Pairing, turn: int, at: int) -> bool:
    """Of a word with no counterpart, in the first text for a `turn` of 0 and in the second for 1."""
    own, other, pairs = pairing.seen_from(turn)
    word, head = own.words[at], own.parse.heads[at]
    if word.form in ("can", "could"):  # "could not connect" is "failed to connect".
        return own.form_at(at + 1) == "not" and any(other.words[each.at].lemma == "fail" for each, _ in other.foci)
    if head not in pairs:
        return False
    mate = main_word(other, pairs[head].of(1 - turn))
    if word.form == "my":  # "my order" is "the order", but not "an order". Nor is "my wife" "the wife".
        return other.article_of(mate) == NONE and "noun.person" not in pairing.relations.fields(own.words[head])
    if word.kind == Kind.PRONOUN:
        return _repeats_the_subject(own, at) and not _has_own_subject(other, mate)
    if word.axis == "count" and word.value == 1:
        return other.has_article(mate) and not other.is_plural(mate)
    if word.form == "with" and other.negators_of([mate]):  # "with no sugar" is "without sugar".
        return True
    if word.form == "to":  # as in "gave Ann a book"
        return other.parse.roles[mate] == "to"
    if word.form not in ("for", "with", "in") or at - 1 not in pairs:
        return False
    governor = main_word(other, pairs[at - 1].of(1 - turn))
    if other.modified(mate) == governor > mate:
        # "a recipe for soup" is "a soup recipe", but "a bag with a laptop" is no "laptop bag".
        return word.form != "with" or own.next_needed(at) < head
    # A title lists what comes with a thing: "Mirror, Brass Frame". With no comma it is one thing: "Phone Case".
    listed = any(token.mark for token in other.tokens[governor + 1 : mate + 1])
    return listed and word.form != "for" and other.preposition(mate) == NONE and not (own.has_verb or other.has_verb)


def _repeats_the_subject(side: Side, at: int) -> bool:
    """As the second "I" of "I paid and I left" does."""
    earlier = next((verb for verb in range(at - 1, -1, -1) if verb in side.parse.subjects), NONE)
    subject = side.parse.subjects.get(earlier, NONE)
    return side.form_at(at - 1) in ("and", "but", "then") and side.form_at(subject) == side.form_at(at)


def _has_own_subject(side: Side, verb: int) -> bool:
    """Whether a noun stands between a verb and the conjunction before it."""
    for at in range(verb - 1, max(verb - _PHRASE_REACH, -1), -1):
        if side.tokens[at].tag == "CC":
            return False
        if side.words[at].kind in (Kind.NOUN, Kind.NAME, Kind.PRONOUN):
            break
    return True
