"""When "can", "could", "may" and "might" can stand for one another."""

from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.reading.heads import NONE
from lexwalk.relatedness.reading.moods import QUESTION
from lexwalk.relatedness.sentences.verdicts.pairing import Pairing
from lexwalk.relatedness.sentences.verdicts.sides import Side

_OF_POSSIBILITY = frozenset(["can", "could", "may", "might"])


def other_modal(pairing: Pairing, i: int, j: int) -> str:
    """The kind of difference between two paired words, or "". Each modal has several meanings, and they share few."""
    a, b = pairing.a, pairing.b
    forms = {a.form_at(i), b.form_at(j)}
    if len(forms) == 1 or forms == {"can", "could"} or not forms <= _OF_POSSIBILITY:
        return ""
    if "can" in forms:
        return "" if _is_about_permission(a, i) and _is_about_permission(b, j) else "modality"
    # Of a thing, all three tell what is possible. A person who may leave is allowed to, and one who could was able to.
    subject = a.parse.subjects.get(i, NONE)
    is_a_guess = a.form_at(i + 1) in ("be", "have") and "could" not in forms
    return "modality" if subject != NONE and pairing.relations.can_act(a.words[subject]) and not is_a_guess else ""


def _is_about_permission(side: Side, modal: int) -> bool:
    """As in "May I pay?" and "You can pay", but not "I can swim" or "You may be ill"."""
    if side.analysis.moods[modal] == QUESTION:
        return side.words[min(modal + 1, len(side.words) - 1)].kind == Kind.PRONOUN
    return side.form_at(modal - 1) == "you" and side.form_at(modal + 1) not in ("be", "have")
