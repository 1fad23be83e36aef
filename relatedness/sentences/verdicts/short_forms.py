"""One word for several: "login" for "log in", and "VPN" for "virtual private network"."""

from collections.abc import Iterator, Sequence

from lexwalk.relatedness.reading.function_words import VALUES, Kind
from lexwalk.relatedness.sentences.analysis import LONGEST_ABBREVIATED
from lexwalk.relatedness.sentences.verdicts.sides import Places, Side
from lexwalk.relatedness.sentences.word_types import Word
from lexwalk.text.forms import run_together

_KNOWN_BY_TWO_INITIALS = frozenset(
    "human resource,artificial intelligence,machine learning,information technology,public relation,pull request,"
    "quality assurance,user interface,user experience,operating system,virtual machine,virtual reality,"
    "augmented reality,high definition,direct debit,direct message,purchase order,blood pressure,heart rate,"
    "air conditioning,emergency room,general practitioner,prime minister,vice president,electric vehicle,"
    "united state,united kingdom,united nation,european union,new york,new zealand,los angele,san francisco,"
    "hong kong,personal computer".split(",")
)
"""Without a last s. Two initials match by chance too often to count otherwise: a PC is no phone charger."""
_CHANGED_BY_JOINING = frozenset("in a no black white green blue red".split())
"""As in "in formal clothes" and "a green house"."""


def has_parts(word: Word) -> bool:
    """Whether it may be several words written as one."""
    return word.kind <= Kind.MODIFIER or word.kind == Kind.CODE


def short_form(word: Word) -> str:
    if word.kind in VALUES:  # "SPF30" is "SPF 30".
        return word.lemma.removeprefix("count ").removeprefix("code ")
    return run_together(word.form).replace(".", "")


def short_forms(side: Side, places: Sequence[int]) -> Iterator[tuple[str, Places, bool]]:
    """How each run of these words could be written as one, and whether that is by their initials."""
    words, among = side.words, set(places)
    for at in places:
        joins = at + 1 < len(words) and (at + 1 in among or words[at + 1].kind == Kind.LINK)
        if joins and not side.tokens[at + 1].mark and words[at].form not in _CHANGED_BY_JOINING:
            yield words[at].form + short_form(words[at + 1]), (at, at + 1), False
    content = [at for at in places if words[at].kind <= Kind.MODIFIER]
    for first, start in enumerate(content):
        run = [start]
        for at in content[first + 1 : first + LONGEST_ABBREVIATED]:
            skips = at == run[-1] + 2 and words[at - 1].form in ("of", "and")
            if side.tokens[at].mark or not (at == run[-1] + 1 or skips):
                break
            run.append(at)
            if len(run) > 2 or f"{words[start].form} {words[at].form}".removesuffix("s") in _KNOWN_BY_TWO_INITIALS:
                yield "".join(words[each].form[0] for each in run), tuple(run), True
            if at - start >= len(run):
                yield "".join(word.form[0] for word in words[start : at + 1]), tuple(run), True
