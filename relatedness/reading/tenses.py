"""The tense of a verb and its auxiliaries. Aspect does not count: "has paid" is as past as "paid"."""

from collections.abc import Sequence

from lexwalk.text.tokens import Token

PAST, PRESENT, FUTURE, RESULT = 1, 2, 4, 8
"""Bits, of which two tenses that agree share one. RESULT joins "has been closed" with "is closed"."""

FINITE_TAGS = frozenset(["VBZ", "VBP", "VBD", "MD"])

_PAST_AUXILIARIES = frozenset(["was", "were", "did", "had"])


def tense(auxiliaries: Sequence[Token], verb: Token | None) -> int:
    """0 for an infinitive or a participle, which take their time from the rest of the text."""
    forms = [each.form for each in auxiliaries]
    participle = verb is not None and verb.tag in ("VBN", "VBD")
    if "will" in forms or "shall" in forms:
        return PAST if forms[0] in _PAST_AUXILIARIES else FUTURE  # "was going to" tells of a past plan.
    if not forms:
        if verb and (verb.tag == "VBD" or (verb.tag in ("VB", "VBP") and verb.form != verb.lemma)):
            return PAST | RESULT | PRESENT * (verb.form == verb.lemma)  # "they put" may be either
        return PRESENT if verb and verb.tag in ("VBZ", "VBP") else 0
    if forms[0] in _PAST_AUXILIARIES:
        return PAST
    if any(each.lemma == "have" for each in auxiliaries) and (participle or "been" in forms):
        if auxiliaries[0].tag == "MD":  # "could have paid" is not "could pay".
            return RESULT
        return PAST | RESULT if participle else RESULT | PRESENT
    if auxiliaries[0].tag == "MD":
        return PRESENT | PAST * (forms[0] == "could")
    if forms[0] in ("be", "being", "been", "having"):
        return 0
    return PRESENT | RESULT * (participle and "being" not in forms)
