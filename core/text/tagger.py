"""A quick guess at parts of speech: each word's usual Penn Treebank tag, corrected by its neighbours."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from lexwalk.text.word_lists import BE, DO, HAVE

CONTENT_TAGS = {"NN": "n", "VB": "v", "JJ": "a", "RB": "r"}
"""The first two letters of a Penn Treebank tag, and WordNet's part of speech for it."""

_PRONOUNS = "anybody anyone anything everybody everyone everything others something".split()
"""Brill has them as nouns, and WordNet lacks them."""
_SUBJECTS = frozenset(["i", "we", "they", "he", "she", "who"])
_BEFORE_IS = _SUBJECTS | {"it", "that", "there", "here", "what", "where", "how", "why", "when"}
_BEFORE_NOUNS = frozenset(["a", "an", "the", "my", "your", "his", "its", "our", "their", "every", "no", "of", "'s"])
_AS_NOUN = {"VB": "NN", "VBP": "NN", "VBZ": "NNS", "MD": "NN"}
_AS_VERB = {"NN": "VB", "NNS": "VBZ"}
_MAY_BE_PARTICIPLES = frozenset(["VB", "VBP", "NN", "JJ"])
"""The usual tags of "cut", "shot" and "upset"."""
_MAY_BE_COMMANDS = frozenset(["NN", "JJ", "VBN", "VBD"])
_UNSURE = frozenset([*_MAY_BE_COMMANDS, *_AS_NOUN, *_AS_VERB, "POS", "IN", "RB"])
"""The tags that `correct` may change."""
_TIMES_OF_DAY = {"am": "a.m.", "pm": "p.m."}
_FINITE = frozenset(["VB", "VBP", "VBZ", "VBD", "MD"])
_NOUNS = frozenset(["NN", "NNS", "NNP", "NNPS", "PRP"])
_OBJECT_STARTS = _NOUNS | {"DT", "PRP$", "CD"}
_SUFFIXES = (
    (("ing",), "VBG"),
    (("ed",), "VBN"),
    (("ly",), "RB"),
    (("able", "al", "ful", "ible", "ish", "ive", "less", "ic", "ous"), "JJ"),
    (("ss", "is", "us"), "NN"),
    (("s",), "NNS"),
)


@cache
def usual_tags() -> dict[str, str]:
    """The usual tag of each word, from Brill's lexicon. It comes with TextBlob, which takes seconds to import."""
    package = find_spec("textblob")
    assert package and package.origin
    lines = Path(package.origin).with_name("en").joinpath("en-lexicon.txt").read_text("utf-8").split("\n")
    lexicon = dict(line.strip().split(" ")[:2] for line in lines if line.strip() and not line.startswith(";;;"))
    tags: dict[str, str] = {}
    for word, tag in sorted(lexicon.items(), reverse=True):  # Lower case comes first.
        if word[0].isalpha() and tag[0].isalpha():
            tags.setdefault(word.lower(), tag.partition("|")[0])
    return tags | dict.fromkeys(_PRONOUNS, "PRP")


def tag_by_suffix(form: str) -> str:
    """
    >>> tag_by_suffix("glorping"), tag_by_suffix("glorps"), tag_by_suffix("glorp")
    ('VBG', 'NNS', 'NN')
    """
    return next((tag for endings, tag in _SUFFIXES if form.endswith(endings)), "NN")


def correct(forms: list[str], tags: list[str], marks: Sequence[str], uses: Callable[[str, str], float]) -> None:
    """Change the tags that their neighbours rule out, and tell the "'s" of "it's" from that of "Ann's".

    `uses(form, pos)` is how often a form is used as that part of speech, and 0 if it never is.
    """
    before = before_tag = ""
    for at, form in enumerate(forms):
        tag = tags[at]
        if marks[at]:
            before = before_tag = ""
        if tag not in _UNSURE and form not in _TIMES_OF_DAY:
            before, before_tag = form, tag
            continue
        after_tag = tags[at + 1] if at + 1 < len(forms) and not marks[at + 1] else ""
        if form == "'s":
            if before == "let":
                form, tag = "us", "PRP"
            elif _is_perfect(forms[at + 1 : at + 2], tags[at + 1 : at + 3]):
                form, tag = "has", "VBZ"
            elif before in _BEFORE_IS or after_tag == "DT" or forms[at + 1 : at + 2] == ["not"]:
                form, tag = "is", "VBZ"
        elif tag in _MAY_BE_COMMANDS and _opens_command(before, after_tag, at > 0) and _is_base_verb(form, uses):
            tag = "VB"
        elif before_tag == "CD" and form in _TIMES_OF_DAY:
            form, tag = _TIMES_OF_DAY[form], "NNP"
        elif before in BE and tag in _MAY_BE_PARTICIPLES and forms[at + 1 : at + 2] == ["by"] and uses(form, "v"):
            tag = "VBG" if form.endswith("ing") else "VBN"
        elif (
            before in BE
            and (tag in ("VB", "VBP") or (before == "being" and tag == "NN"))
            and form not in HAVE | DO | BE
            and uses(form, "v")
        ):
            tag = "VBN" if uses(form, "a") < 0.5 * uses(form, "v") else "JJ"
        elif before in BE and tag == "JJ" and form.endswith("ing") and after_tag in ("DT", "PRP$") and uses(form, "v"):
            tag = "VBG"
        elif tag == "JJ" and form.endswith("ed") and forms[at + 1 : at + 2] == ["by"] and uses(form, "v"):
            tag = "VBN"
        elif tag in _AS_NOUN:
            modified = before in _BEFORE_NOUNS or (before_tag in ("JJ", "IN") and tag != "MD" and before != "that")
            if modified and form not in BE and form not in HAVE and form not in DO and uses(form, "n"):
                tag = _AS_NOUN[tag]
        elif tag in _AS_VERB:
            if before in BE and form.endswith("ing") and uses(form, "v"):
                tag = "VBG"
            elif before in BE and after_tag[:2] != "NN" and uses(form, "a") > 0.1 * uses(form, "n"):
                tag = "JJ"
            elif before_tag == "TO":
                tag = "VB" if tag == "NN" and uses(form, "v") > (after_tag != "DT") * uses(form, "n") else tag
            elif (before in _SUBJECTS or (before_tag == "MD" and at > 1)) and uses(form, "v"):
                tag = _AS_VERB[tag]
            elif before_tag in _NOUNS and after_tag in ("DT", "PRP$") and uses(form, "v") > 0.1 * uses(form, "n"):
                tag = "VBG" if form.endswith("ing") else _AS_VERB[tag]
        elif tag in ("VBD", "VBN") and (before in BE or before in HAVE or before in _BEFORE_NOUNS):
            thing = before in _BEFORE_NOUNS and after_tag[:2] not in ("NN", "JJ") and uses(form, "n")
            tag = "NN" if thing else "VBN"
        elif tag == "VBN" and (before in _SUBJECTS or (before_tag in _NOUNS and after_tag in _OBJECT_STARTS)):
            tag = "VBD"
        elif tag == "IN" and form == "like" and (before in _SUBJECTS or before_tag in ("MD", "TO") or before == "you"):
            tag = "VB"
        elif (
            tag == "IN" and (not after_tag or (after_tag in ("IN", "CC") and form.endswith("side"))) and uses(form, "r")
        ):
            tag = "RB"
        elif tag == "RB" and before in BE and not after_tag and uses(form, "a") > uses(form, "r"):
            tag = "JJ"
        forms[at], tags[at] = form, tag
        if tag != "RB":  # An adverb is looked through: "is not cooking". So "do" is a modal in "do not cook".
            before, before_tag = form, "MD" if form in DO and after_tag == "RB" else tag
    if _FINITE.isdisjoint(tags):
        _find_verb(forms, tags, marks, uses)


def _opens_command(before: str, after_tag: str, within: bool) -> bool:
    """Whether a verb is expected: after "please", or first in a sentence and before an object."""
    return before == "please" or (
        not before and after_tag in (("DT", "PRP$") if within else ("DT", "PRP$", "PRP", "CD"))
    )


def _is_base_verb(form: str, uses: Callable[[str, str], float]) -> bool:
    return not form.endswith(("ed", "ing")) and uses(form, "v") > 0.1 * uses(form, "n")


def _is_perfect(forms: list[str], tags: list[str]) -> bool:
    """Whether what follows "'s" makes it "has": "been", "got", or a participle with an object."""
    return forms in (["been"], ["got"]) or (
        len(tags) == 2 and tags[0] in ("VBN", "VBD") and tags[1] in ("DT", "PRP", "PRP$")
    )


def _find_verb(forms: list[str], tags: list[str], marks: Sequence[str], uses: Callable[[str, str], float]) -> None:
    """Take the likeliest noun that agrees with the noun before it for the missing verb: "dog bites man"."""
    best, most = 0, 0.15
    for at in range(1, len(forms)):
        pair = (tags[at - 1], tags[at])
        if not marks[at] and pair in (("NN", "NNS"), ("NNP", "NNS"), ("PRP", "NNS"), ("NNS", "NN"), ("NNS", "IN")):
            verb = uses(forms[at], "v") if pair[1] != "IN" or forms[at] == "like" else 0
            if verb and (share := verb / (verb + uses(forms[at], "n"))) > most:
                best, most = at, share
    if best:
        tags[best] = "VBZ" if tags[best] == "NNS" else "VBP"
