"""The word that a modifier belongs to."""

from collections.abc import Sequence

from lexwalk.text.tokens import Token
from lexwalk.text.word_lists import LINKING_VERBS

NONE = -1
NOUN_TAGS = frozenset(["NN", "NNS", "NNP", "NNPS", "FW", "PRP"])
_HEAD_TAGS = NOUN_TAGS - {"PRP"}

REACH = 40
"""In words. No phrase is longer, and a limit keeps the work on a repetitive text small."""
_JOINERS = frozenset("and or but nor yet to".split())


def modified_noun(tokens: Sequence[Token], after: int) -> int:
    """The head of the noun phrase that goes on at `after`: "house" in "big, old dog house"."""
    return noun_phrase(tokens, [token.tag for token in tokens], after, NONE)[0]


def noun_phrase(tokens: Sequence[Token], tags: Sequence[str], start: int, head: int) -> tuple[int, int]:
    """The head of a run of modifiers and nouns, given its head so far, and where the run stops."""
    stop = min(start + REACH, len(tokens))
    for at in range(start, stop):
        token, tag = tokens[at], tags[at]
        if token.mark and (head != NONE or token.mark != "," or tag[:2] != "JJ"):
            return head, at
        if tag in _HEAD_TAGS or token.form == "ones":
            head = at
        elif tag == "CD" and token.text[0].isalpha() and token.text[-1].isdecimal() and tags[at + 1 : at + 2] == ["NN"]:
            continue  # a code, as in "vitamin B12 tablet"
        elif head != NONE or not (tag[:2] in ("JJ", "RB", "CD") or tag in ("VBG", "VBN") or _joins(token, tags, at)):
            return head, at
    return (start if head == NONE and start < len(tokens) and tokens[start].form == "one" else head), stop


def _joins(token: Token, tags: Sequence[str], at: int) -> bool:
    """Whether a word stands between two modifiers, or after an amount: in "10 mg of aspirin", aspirin is the head."""
    after = tags[at + 1][:2] if at + 1 < len(tags) else ""
    if tags[at - 1] == "CD":
        return token.form == "of" and after in ("NN", "JJ")
    return token.form in _JOINERS and after in ("JJ", "RB")


def linking_verb(tokens: Sequence[Token], start: int, word: int) -> int:
    """The verb before a predicate: "is" in "is really old and ugly". The word's modifiers begin at `start`."""
    for at in range(word - 1, max(word - REACH, -1), -1):
        token = tokens[at]
        if tokens[at + 1].mark not in ("", ","):
            break
        if token.lemma in LINKING_VERBS and token.tag[:2] != "JJ":
            return at
        if at < start and token.tag[:2] not in ("JJ", "RB") and token.tag != "CC":
            break
    return NONE


def modified_by_adverb(tokens: Sequence[Token], start: int, stop: int) -> int:
    """The verb or adjective after an adverb, or else the verb before it."""
    ahead = stop
    while ahead < len(tokens) and not tokens[ahead].mark and tokens[ahead].tag[:2] == "RB":
        ahead += 1
    if ahead < len(tokens) and not tokens[ahead].mark and tokens[ahead].pos in ("v", "a"):
        return ahead
    verbs = [at for at in range(max(start - REACH, 0), min(stop + REACH, len(tokens))) if tokens[at].pos == "v"]
    return min(verbs, key=lambda at: (at > start, abs(at - start)), default=NONE)
