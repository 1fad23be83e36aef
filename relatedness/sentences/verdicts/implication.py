"""Where a text with more words, or a narrower word, does not imply the text without: "a phone case" is no phone."""

import re

from lexwalk.relatedness.reading.function_words import Kind
from lexwalk.relatedness.reading.heads import NONE
from lexwalk.relatedness.reading.moods import STATEMENT
from lexwalk.relatedness.sentences.verdicts.pairing import Pairing, main_word
from lexwalk.relatedness.sentences.verdicts.relations import Relations
from lexwalk.relatedness.sentences.verdicts.sides import Places, Side
from lexwalk.text.word_lists import RELATIVE_PRONOUNS

_NOT_RESTRICTIVE = re.compile(
    r"\b(almost|nearly|partly|partially|mostly|largely|half|less|least|rarely|seldom|hardly|barely|scarcely"
    r"|allegedly|apparently|supposedly|reportedly|possibly|probably|presumably|perhaps|maybe|seemingly|likely|unlikely"
    r"|hopefully|theoretically|in theory|in principle|according|hope|think|believe|guess|suspect|suppose|assume|deny"
    r"|formerly|previously|former|ex|vice|deputy|fake|false|counterfeit|replica|alleged|supposed|suspected|imitation"
    r"|faux|mock|toy|artificial|virtual|possible|potential|probable|pretend"
    r"|or|if|unless|whether|instead|except|until|than|provided|in case|as long as|subject to"
    r"|once (i|you|we|they|it|he|she))\b"
)
"""With one of these added, a text no longer implies the text without it."""
_CHANGES_AN_AMOUNT = frozenset("per each apiece more less off plus extra".split())
"""As in "$5 per user" and "$5 off"."""
_SINGLING_OUT = frozenset(["first", "last", "latest", "only", "most"])
"""As with a superlative, "the first big storm" need not be the first storm."""
_PORTIONS = frozenset(
    "piece slice bit part chunk kind type sort pair couple group crowd team herd flock pack bunch set lot pile stack "
    "bottle cup glass box can bag jar bowl plate end top side edge front back middle".split()
)
"""A slice of bread is bread."""
_REJECTING = frozenset("avoid ban prohibit forbid prevent lack refuse reject allergic".split())
_ABSENCE = re.compile(r"\b(absent|negative for|free (of|from)|clear of|rul(e|es|ed|ing) out|exclud(e|es|ed|ing))\b")
_UPPER_BOUND = re.compile(r"[<≤]")


def is_not_monotone(side: Side, at: int) -> bool:
    """Whether nothing follows from a broader word in this place: "red cars are banned", "few users paid late"."""
    start = next((place for place in range(at, 0, -1) if side.tokens[place].mark), 0)
    for place, word in enumerate(side.words[start:at], start):
        is_few = word.form == "few" and side.form_at(place - 1) not in ("a", "the")
        is_capped = word.form == "exactly" or (word.axis == "count" and _UPPER_BOUND.search(word.lemma))
        is_share = word.axis == "percent" and side.form_at(place + 1) == "of"
        if is_few or is_capped or is_share or word.lemma in _REJECTING:
            return True
    return _is_in_a_generic_subject(side, start, at)


def _is_in_a_generic_subject(side: Side, start: int, at: int) -> bool:
    """A bare plural before a verb in the simple present tells of a whole kind: "Orders over $50 ship free"."""
    if side.words[at].kind == Kind.NUMBER and at == start + 1 and side.tokens[start].tag == "NNS":
        return True  # The verb after a value is often taken for a noun.
    verb = next((place for place in range(start, len(side.tokens)) if side.tokens[place].tag in ("VBP", "MD")), NONE)
    if at >= verb or not side.analysis.moods[at] & STATEMENT or any(each.tag == "VBG" for each in side.tokens[verb:]):
        return False
    first = next((each for each in side.tokens[start:verb] if each.tag not in ("JJ", "NN", "NNP", "VBN")), None)
    return bool(first and first.tag == "NNS") and side.words[start].kind != Kind.QUANTIFIER


def may_be_left_out(pairing: Pairing, turn: int, run: Places) -> bool:
    """Whether a text still holds without a run of words that the other lacks. `turn` is 0 for the first text."""
    (own, other, pairs), relations = pairing.seen_from(turn), pairing.relations
    words = [own.words[at] for at in run]
    if any(word.kind in (Kind.MODAL, Kind.SYMBOL, Kind.QUESTION) for word in words) or is_not_monotone(own, run[0]):
        return False
    if _qualifies(own, run) or _rejects(own, run) or _is_modified_by_a_kept_noun(pairing, turn, run):
        return False
    if run[-1] in own.phrase_at:  # A hot dog is no dog, and to give up is not to give.
        places, phrase = own.phrase_at[run[-1]]
        kept = [own.words[at] for at in places if at in pairs]
        if kept and relations.fields(phrase).isdisjoint(relations.fields(kept[-1])):
            return False
    if not own.verbs.isdisjoint(run) and own.governs_clause(run, pairs):  # "wants to go", "said that"
        return False
    before, following = own.tokens[max(run[0] - 1, 0)], own.next_needed(run[-1])
    if [word.lemma for word in words] == ["have"] and not other.verbs and before.form not in RELATIVE_PRONOUNS:
        return False  # "has a doctor" and "is a doctor"
    if own.parse.heads[run[0]] > run[-1] and (before.text.lower() in _SINGLING_OUT or before.tag == "JJS"):
        return False
    return not (
        own.form_at(run[-1] + 1) == "that" and following in pairs and following not in own.verbs
    )  # "doubts that"


def _qualifies(side: Side, run: Places) -> bool:
    """Whether a run weakens a claim, sets a condition on it, or changes its amount."""
    lemmas = " ".join(token.lemma for token in side.tokens[run[0] : run[-1] + 1])
    forms = " ".join(token.form for token in side.tokens[run[0] : run[-1] + 1])
    after_amount = run[0] > 0 and side.words[run[0] - 1].kind == Kind.NUMBER
    return bool(_NOT_RESTRICTIVE.search(f"{forms}, {lemmas}")) or (
        after_amount and side.form_at(run[0]) in _CHANGES_AN_AMOUNT
    )


def _rejects(side: Side, run: Places) -> bool:
    """Whether a run tells that the rest is absent or unwanted: "negative for flu", "avoid alcohol"."""
    with_preposition = " ".join(token.form for token in side.tokens[run[0] : run[-1] + 2])
    return bool(_ABSENCE.search(with_preposition)) or any(side.words[at].lemma in _REJECTING for at in run)


def _is_modified_by_a_kept_noun(pairing: Pairing, turn: int, run: Places) -> bool:
    """Whether the other text is about a noun that here only tells a kind or an owner: "risk of stroke" and "stroke"."""
    own, other, pairs = pairing.seen_from(turn)
    for head in run:
        if own.words[head].kind > Kind.NAME or own.words[head].lemma in _PORTIONS:
            continue
        if own.form_at(head + 1) == "'s" and head - 1 in pairs and own.tokens[head - 1].tag == "PRP$":
            return True  # "my wife's card" and "my card"
        kept = [at for at in own.dependants[head] if _tells_a_kind(own, at, head, pairing.relations)]
        if own.form_at(head + 1) == "for":
            kept.append(own.parse.heads[head + 1])
        mates = (main_word(other, pairs[at].of(1 - turn)) for at in kept if at in pairs)
        if any(other.modified(mate) == NONE and other.parse.roles[mate] != "for" for mate in mates):
            return True
    return False


def _tells_a_kind(side: Side, at: int, head: int, relations: Relations) -> bool:
    """A material does not, since a bamboo cane is bamboo. Nor does an item of a list."""
    between = side.tokens[min(at, head) : max(at, head)]
    if side.modified(at) != head or side.words[at].kind != Kind.NOUN or any(each.tag == "CC" for each in between):
        return False
    return relations.fields(side.words[at]).isdisjoint(("noun.substance", "noun.plant")) or at > head
