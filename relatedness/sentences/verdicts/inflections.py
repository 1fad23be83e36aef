"""How two uses of one word, or of two synonyms, can still differ: in number, degree, aspect, article, case or form."""

from itertools import takewhile

from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.reading.heads import NONE
from lexwalk.relatedness.reading.moods import COMMAND, QUESTION
from lexwalk.relatedness.reading.syntax import AGENT, PATIENT
from lexwalk.relatedness.sentences.verdicts.sides import Side

_DEGREES = {"JJR": "comparative", "RBR": "comparative", "JJS": "superlative", "RBS": "superlative"}
_POSSESSIVES = frozenset("my mine your yours his hers its our ours their theirs".split())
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
        if x.lemma == y.lemma and _capitals_tell(own, at, other, mate):
            return "name"
        if x.form.endswith(("self", "selves")) and y.form in ("him", "her", "it", "them"):
            return "roles"
        if (
            x.form in _POSSESSIVES and y.form not in _POSSESSIVES and y.form != "her"
        ):  # "send my money", "send me money"
            return "roles"
        if x.form == "can" and "able" in x.text and ("allowed" in y.text or "permitted" in y.text):
            return "modality"
        if x.form[:3] == "re-" and y.form[:3] != "re-" and x.lemma.removeprefix("re").lstrip("-") in _CHANGED_BY_RE:
            return "word"
        if not at and x.tag == "VBG" and y.tag != "VBG" and other.analysis.moods[mate] & COMMAND:
            return "mood"
    if x.form in ("few", "little") and own.form_at(at - 1) == "a" and other.modified(mate) > mate:
        is_bare = not mate or other.tokens[mate - 1].tag not in ("DT", "PRP$", "CD", "JJ")
        return "quantifier" if is_bare else ""
    if own.form_at(at - 1) == "any" and other.form_at(mate - 1) == "the":
        return "quantifier"
    if x.form == "how" and _asks_a_degree(own, at) and not _asks_a_degree(other, mate):
        return "roles"
    if x.form in _STATES_AND_COMMANDS and not at and mate and other.modified(mate) < mate and y.tag != "VB":
        return "mood"
    if own.form_at(at - 1) == "being" and other.form_at(mate - 1) in ("is", "are", "was", "were") and y.tag == "VBN":
        has_agent = any(other.parse.roles[place] == AGENT for place in other.dependants[mate])
        return "" if has_agent else "tense"  # What is being deleted is not deleted yet.
    if x.pos == "v":
        return "tense" if _aspect_tells(own, at, other, mate) else ""
    if x.pos == "n":
        return "quantifier" if _article_tells(own, at, other, mate) else ""
    if x.form == "within" and y.form == "in" and own.words[own.parse.heads[at]].axis == "duration":
        return "roles"
    return ""


def _aspect_tells(own: Side, at: int, other: Side, mate: int) -> bool:
    """Whether the first use of a verb has an aspect that changes what happened, and the second lacks it."""
    mine, theirs, tag = _auxiliaries(own, at), _auxiliaries(other, mate), own.tokens[at].tag
    if mine == theirs:
        return False
    if tag == "VBG" and other.tokens[mate].tag in ("VBD", "VBN"):  # Who was drowning need not have drowned.
        return not mine.isdisjoint(("was", "were")) and not theirs
    if "have" in mine and mine & theirs & {"will", "would"}:
        return "have" not in theirs
    if mine.isdisjoint(("has", "have")) or not theirs.isdisjoint(("has", "have")):
        return False
    if "been" in mine and "had" in theirs:
        return True
    return any(  # Who has worked here for ten years still does.
        own.parse.roles[place] == "for" and own.words[place].axis == "duration" for place in own.dependants[at]
    )


def _auxiliaries(side: Side, verb: int) -> set[str]:
    before = takewhile(
        lambda token: token.tag[:2] in ("VB", "MD", "RB"), reversed(side.tokens[max(verb - 4, 0) : verb])
    )
    return {token.form for token in before if token.tag[:2] != "RB"}


def _article_tells(own: Side, at: int, other: Side, mate: int) -> bool:
    """Whether a noun has "a" and its mate "the", where that picks one out: "delete a file", "is a cause"."""
    role = own.parse.roles[at]
    is_object_of_command = role == PATIENT and own.analysis.moods[at] == COMMAND
    if (role and not is_object_of_command) or (article := own.article_of(at)) == NONE:
        return False
    is_predicate = article > 1 and own.tokens[article - 1].lemma == "be" and own.form_at(article - 2) != "there"
    return (is_object_of_command or is_predicate) and other.article_of(mate) == NONE and other.has_article(mate)


def _asks_a_degree(side: Side, how: int) -> bool:
    return any(token.tag in ("JJ", "RB") for token in side.tokens[how + 1 : how + 2])


def _capitals_tell(own: Side, at: int, other: Side, mate: int) -> bool:
    """Whether the first use is a name and the second a common word: "IT" and "it", or "Turkey" and "turkey".

    A title's capitals tell nothing, nor does the lower case of a text that has no capitals at all.
    """
    name, word = own.tokens[at], other.words[mate]
    if name.tag[:3] != "NNP" or other.tokens[mate].tag[:3] == "NNP":
        return False
    if word.kind == Kind.PRONOUN:
        return True
    in_lower_case = other.tokens[mate].text.islower() and not other.analysis.text.islower()
    return name.text.istitle() and in_lower_case and bool(word.reading)
