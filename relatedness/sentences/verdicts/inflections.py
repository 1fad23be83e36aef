"""How two uses of one word, or of two synonyms, can still differ: in number, degree, case or form."""

from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.reading.heads import NONE
from lexwalk.relatedness.reading.moods import COMMAND, QUESTION
from lexwalk.relatedness.reading.syntax import AGENT
from lexwalk.relatedness.sentences.verdicts.sides import Side

_DEGREES = {"JJR": "comparative", "RBR": "comparative", "JJS": "superlative", "RBS": "superlative"}
_CHANGED_BY_RE = frozenset("sign cover create form press serve sent lease store count sort solve treat pair".split())
"""To re-sign is not to resign."""
_STATES_AND_COMMANDS = frozenset("complete open clear empty clean free reset set mute secure correct".split())
"""Compare "Upload complete" with "Complete upload"."""


def inflection(a: Side, i: int, b: Side, j: int) -> str:
    """The kind of difference, or ""."""
    x, y = a.tokens[i], b.tokens[j]
    if kind := _marked_in_one(a, i, b, j) or _marked_in_one(b, j, a, i):
        return kind
    if x.form == y.form:
        return ""
    if a.words[i].kind == Kind.MODAL:
        if {x.form, y.form} == {"can", "could"}:
            asks = QUESTION in (a.analysis.moods[i], b.analysis.moods[j])
            return "" if asks or " " in x.text + y.text else "tense"
        denied = a.form_at(i + 1) == "not" or b.form_at(j + 1) == "not"
        return "modality" if denied and x.form[0] != y.form[0] else ""  # "may not" is not "cannot".
    if _DEGREES.get(x.tag) != _DEGREES.get(y.tag):
        return "degree"
    if x.pos == y.pos == "n":
        unmarked = any(side.count_of(at) != NONE or side.is_generic(at) for side, at in ((a, i), (b, j)))
        return "plural" if a.is_plural(i) != b.is_plural(j) and not unmarked else ""
    if {x.pos, y.pos} == {"n", "v"} and {x.tag, y.tag} & {"VBD", "VBN", "VBG"}:  # "butter" and "buttering"
        return "word"
    attributive = not (i in a.verbs or j in b.verbs)
    return "roles" if attributive and {x.tag, y.tag} == {"VBG", "VBN"} else ""


def _marked_in_one(own: Side, at: int, other: Side, mate: int) -> str:
    """The kind of difference that the first use shows and the second lacks."""
    x, y = own.tokens[at], other.tokens[mate]
    if x.text != y.text:
        if x.form == y.form and _is_a_name(own, at) and _is_a_common_word(other, mate):
            return "name"
        if x.form.endswith(("self", "selves")) and y.form in ("him", "her", "it", "them"):
            return "roles"
        if x.form[:3] == "re-" and y.form[:3] != "re-" and x.lemma.removeprefix("re").lstrip("-") in _CHANGED_BY_RE:
            return "word"
        if not at and x.tag == "VBG" and y.tag != "VBG" and other.analysis.moods[mate] & COMMAND:
            return "mood"
    if x.form in ("few", "little") and own.form_at(at - 1) == "a" and other.form_at(mate - 1) not in ("a", "the"):
        return "quantifier"
    if x.form in _STATES_AND_COMMANDS and not at and mate and other.modified(mate) < mate and y.tag != "VB":
        return "mood"
    if own.form_at(at - 1) == "being" and other.form_at(mate - 1) in ("is", "are", "was", "were") and y.tag == "VBN":
        has_agent = any(other.parse.roles[place] == AGENT for place in other.dependants[mate])
        return "" if has_agent else "tense"  # What is being deleted is not deleted yet.
    return ""


def _is_a_name(side: Side, at: int) -> bool:
    """By its capitals: "IT", or "Turkey" within a sentence that is no title."""
    token = side.tokens[at]
    if not token.text[0].isupper() or side.words[at].kind > Kind.PRONOUN or not side.has_lower_case_words:
        return False
    return (token.text.isupper() and len(token.text) > 1 and not token.pos) or (
        bool(at and not token.mark and token.pos) and token.text.istitle()
    )


def _is_a_common_word(side: Side, at: int) -> bool:
    """A text with no capitals at all tells nothing."""
    token, word = side.tokens[at], side.words[at]
    if word.kind == Kind.PRONOUN:
        return not token.text.isupper()
    return token.text.islower() and word.kind != Kind.NAME and bool(word.reading) and not side.analysis.text.islower()
