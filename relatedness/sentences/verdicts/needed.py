"""Which words of a text need a counterpart in any text that says the same. Most function words need none."""

from collections.abc import Callable

from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.reading.heads import NONE
from lexwalk.relatedness.reading.moods import QUESTION
from lexwalk.relatedness.reading.syntax import AGENT
from lexwalk.relatedness.sentences.analysis import Analysis
from lexwalk.text.word_lists import BE

_PURE_NEGATIONS = frozenset(["not", "no", "without", "neither", "nor", "fail"])
_BEFORE_TIMES = {"at": ("time",), "on": ("date", "weekday"), "in": ("date", "month")}
_BEFORE_EXCEPTIONS = ("all", "every", "any", "no")
"""The starts of the words after which "but" means "except"."""
_CHANGED_BY_TO = frozenset(["be", "remember", "forget", "stop", "quit", "regret", "mean"])
"""After these verbs "to pay" is not "paying"."""


def needed_words(text: Analysis) -> list[int]:
    verbs, negators = set(text.parse.main_verbs), {each.at for each in text.negations}
    return [
        at
        for at, word in enumerate(text.plain)
        if (_RULES[word.form](text, at) if word.form in _RULES else word.kind != Kind.GRAMMAR or at in verbs)
        and not (at in negators and word.lemma in _PURE_NEGATIONS)
    ]


def _next_tag(text: Analysis, at: int) -> str:
    """Empty at the end of a phrase."""
    tokens = text.sentence.tokens
    return tokens[at + 1].tag if at + 1 < len(tokens) and not tokens[at + 1].mark else ""


def _previous(text: Analysis, at: int) -> str:
    """The lemma before a word, and "" at the start of a phrase."""
    tokens = text.sentence.tokens
    return tokens[at - 1].lemma if at and not tokens[at].mark else ""


def _is_no_time_marker(text: Analysis, at: int) -> bool:
    """ "on Monday" is "Monday", but "in 10:30" is not "at 10:30"."""
    time = text.plain[at + 1] if _next_tag(text, at) == "CD" else text.plain[text.parse.heads[at]]
    return not _next_tag(text, at) or time.kind != Kind.NUMBER or time.axis not in _BEFORE_TIMES[text.plain[at].form]


def _marks_no_agent(text: Analysis, at: int) -> bool:
    head = text.parse.heads[at]
    return head == NONE or text.parse.roles[head] != AGENT


def _is_no_plain_infinitive(text: Analysis, at: int) -> bool:
    infinitive = text.parse.heads[at] == NONE and _next_tag(text, at) in ("VB", "VBP", "RB", "NN")
    return not infinitive or _previous(text, at) in _CHANGED_BY_TO


def _is_no_relative(text: Analysis, at: int) -> bool:
    """After a name with no comma it asks: "tell Ann who called"."""
    nouns = (Kind.NOUN, Kind.MODIFIER, Kind.PRONOUN, *[Kind.NAME] * bool(text.sentence.tokens[at].mark))
    return not at or text.plain[at - 1].kind not in nouns or text.plain[at - 1].form in ("me", "us", "him", "them")


def _points(text: Analysis, at: int) -> bool:
    """Whether "that" opens no clause, as in "I want that phone"."""
    following = text.sentence.tokens[at + 1 : at + 12]
    return not (at and _next_tag(text, at) and any(token.tag[:2] in ("VB", "MD") for token in following))


def _is_a_place(text: Analysis, at: int) -> bool:
    """Whether "there" is not that of "there is" or "is there a"."""
    after = _next_tag(text, at)
    return not (after[:2] in ("VB", "MD") or (_previous(text, at) in (*BE, "not") and after not in ("", "IN", "CC")))


def _is_a_share(text: Analysis, at: int) -> bool:
    """ "Delete some files" is not "delete the files". In a scene, "men are fighting" means some men anyway."""
    head, tokens = text.parse.heads[at], text.sentence.tokens
    if head == NONE:
        return True
    is_scene = any(tokens[verb].tag == "VBG" for verb in text.parse.main_verbs) or "being" in text.text
    return (text.plain[head].plural or tokens[head].form != tokens[head].lemma) and not is_scene


def _is_not_denied(text: Analysis, at: int) -> bool:
    return not any(each.at < at < each.stop for each in text.negations)


def _excepts(text: Analysis, at: int) -> bool:
    before = text.plain[max(at - 3, 0) : at] if _previous(text, at) else []
    return any(word.form.startswith(_BEFORE_EXCEPTIONS) and word.form != "not" for word in before)


def _groups(text: Analysis, at: int) -> bool:
    """Beside "or", the place of "and" tells what goes with what."""
    return any(word.form == "or" for word in text.plain[max(at - 4, 0) : at + 5])


def _is_no_auxiliary(text: Analysis, at: int) -> bool:
    """As in "the will" and "Will called"."""
    return text.sentence.tokens[at].tag != "MD" or _next_tag(text, at) in ("VBZ", "VBD")


def _is_no_courtesy(text: Analysis, at: int) -> bool:
    """As in "say hello", "Hello Kitty" and "thanks to Ann"."""
    return _previous(text, at) in ("say", "send") or _next_tag(text, at)[:2] in ("NN", "TO", "IN")


def _refers(text: Analysis, at: int) -> bool:
    """Whether "it" is not that of "it is safe to eat" or "is it safe to eat"."""
    after = at + 1 + (_previous(text, at) != "be")
    tokens = text.sentence.tokens[max(after - 2, 0) : after + 3]
    is_dummy = [token.tag for token in tokens[2:]] == ["JJ", "TO", "VB"] and "be" in (tokens[0].lemma, tokens[1].lemma)
    return not (is_dummy and text.plain[at].kind == Kind.PRONOUN and _next_tag(text, after + 2))


_RULES: dict[str, Callable[[Analysis, int], bool]] = {
    **dict.fromkeys(_BEFORE_TIMES, _is_no_time_marker),
    **dict.fromkeys(["which", "who"], _is_no_relative),
    **dict.fromkeys(["thanks", "hello"], _is_no_courtesy),
    "it": _refers,
    "by": _marks_no_agent,
    "to": _is_no_plain_infinitive,
    "that": _points,
    "there": _is_a_place,
    "some": _is_a_share,
    "any": _is_not_denied,
    "but": _excepts,
    "and": _groups,
    "will": _is_no_auxiliary,
    "shall": lambda text, at: text.moods[at] == QUESTION,  # "Shall I pay?" is not "Will I pay?".
    "please": lambda text, at: _previous(text, at) in ("to", "say") and _next_tag(text, at)[:2] != "VB",
}
"""When each of these words is needed."""
