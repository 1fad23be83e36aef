"""The word that a modifier belongs to."""

from collections.abc import Sequence

from lexwalk.text.tokens import Token
from lexwalk.text.word_lists import LINKING_VERBS

NONE = -1
NOUN_TAGS = frozenset(["NN", "NNS", "NNP", "NNPS", "FW", "PRP"])

_JOINERS = frozenset("and or but nor yet to".split())


def modified_noun(tokens: Sequence[Token], after: int) -> int:
    """The head of the noun phrase that goes on at `after`: "house" in "big, old dog house"."""
    return noun_phrase(tokens, [token.tag for token in tokens], after, NONE)[0]


def noun_phrase(tokens: Sequence[Token], tags: Sequence[str], start: int, head: int) -> tuple[int, int]:
    """The head of a run of modifiers and nouns, given its head so far, and where the run stops."""
    for at in range(start, len(tokens)):
        token, tag = tokens[at], tags[at]
        if token.mark and (head != NONE or token.mark != "," or tag[:2] != "JJ"):
            return head, at
        joins = token.form in _JOINERS and tags[at - 1] != "CD" and "".join(tags[at + 1 : at + 2])[:2] in ("JJ", "RB")
        if (
            head == NONE
            and token.form == "of"
            and tags[at - 1] == "CD"
            and "".join(tags[at + 1 : at + 2])[:2] in ("NN", "JJ")
        ):
            continue  # In "10 mg of aspirin", the aspirin is the head.
        if (tag in NOUN_TAGS and tag != "PRP") or token.form == "ones":
            head = at
        elif head != NONE or not (joins or tag[:2] in ("JJ", "RB", "CD") or tag in ("VBG", "VBN")):
            return head, at
    return (start if head == NONE and start < len(tokens) and tokens[start].form == "one" else head), len(tokens)


def linking_verb(tokens: Sequence[Token], start: int, word: int) -> int:
    """The verb before a predicate: "is" in "is really old and ugly". The word's modifiers begin at `start`."""
    for at in range(word - 1, -1, -1):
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
    verbs = [at for at, token in enumerate(tokens) if token.pos == "v"]
    return min(verbs, key=lambda at: (at > start, abs(at - start)), default=NONE)
