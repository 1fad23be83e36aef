"""Whether a verb that is passive in only one of two texts says the same in both."""

from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.reading.syntax import AGENT, PATIENT
from lexwalk.relatedness.sentences.verdicts.pairing import Pairing, main_word

_ERGATIVE = frozenset(
    "ship open close start stop begin finish complete end break change update install restart reboot load freeze clear "
    "renew increase decrease reduce double melt burn sink tear crack shatter improve resume pause launch print".split()
)
"""Their subject with no object is what their passive is said of."""


def voices_agree(pairing: Pairing, i: int, j: int) -> bool:
    """ "The order shipped" is "was shipped", and so is the note "Order cancelled". "I paid" is not "I was paid"."""
    turn = int(i in pairing.a.parse.passives)
    (active, passive, pairs), verb = pairing.seen_from(turn), (i, j)[turn]
    token, roles = active.tokens[verb], active.parse.roles
    if token.tag[:2] != "VB":
        return True
    has_object = any(roles[at] == PATIENT for at in active.dependants[verb])
    if not has_object and active.is_infinitive(verb):  # "to pay" and "to be paid"
        return False
    for at in active.dependants[verb]:
        mate_role = passive.parse.roles[main_word(passive, pairs[at].of(1 - turn))] if at in pairs else ""
        if {roles[at], mate_role} != {AGENT, PATIENT}:
            continue
        word = active.words[at]
        can_act = pairing.relations.can_act(word)
        is_note = word.kind != Kind.PRONOUN and not active.has_article(at)
        if has_object or can_act or token.tag not in ("VBD", "VBN") or not (is_note or token.lemma in _ERGATIVE):
            return False
    return True
