"""Set phrases and values as single tokens, so that "have to" reads as "must" and "half an hour" as one word."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from lexwalk.text.tokens import Phrase, Sentence, Token

Replacement = tuple[int, int, Sequence[Sequence[str]]]
"""The start and stop of some tokens, and the forms and tags of those that take their place."""

_READ_AS = {
    # Modals. A phrase that ends in "to" counts only before a verb.
    "must/MD": "have to, has to, need to, needs to, have got to, has got to, required to",
    "should/MD": "ought to, supposed to, meant to",
    "can/MD": "able to, allowed to, permitted to",
    "can/MD not/RB": "unable to, not able to",
    "not/RB must/MD": "need not",
    "can/MD i/PRP": "is it possible to, is it ok to, is it okay to, is there a way to",
    "will/MD": "going to, gonna",
    "want/VBP": "would like",
    "anticipate/VBP": "can not wait to, can hardly wait to, look forward to, looking forward to, looks forward to",
    "please/UH": "please, could you, can you please, would you please, will you please",
    "thanks/UH": "thank you",
    # Questions
    "how/WRB to/TO": "how do i, how can i, how do you, how does one, how can one",
    "when/WRB": "what time, at what time",
    "why/WRB": "how come",
    # Prepositions and conjunctions
    "to/TO": "in order to, so as to",
    "because/IN": "because of, due to, owing to, as a result of",
    "before/IN": "prior to",
    "and/CC": "as well as",
    "instead/IN": "instead of, rather than, in place of",
    "beside/IN": "next to",
    "near/IN": "close to",
    "of/IN": "made of, made from, made out of",
    "in/IN": "dressed in",
    "on/IN": "on top of",
    "ahead/IN": "in front of",
    "inside/IN": "inside of",
    "outside/IN": "outside of",
    "off/IN": "off of",
    "about/IN": "regarding, concerning, with regard to",
    "until/IN": "till, up until",
    "whenever/IN": "every time",
    "although/IN": "even though",
    # Quantifiers
    "all/DT": "all of, each of, every one of",
    "both/DT": "both of",
    "some/DT": "some of",
    "most/DT": "most of, the majority of",
    "many/DT": "many of, lots of",
    "several/DT": "several of, a number of, a group of, a bunch of",
    "no/DT": "none of",
}
_PHRASES = {
    tuple(phrase.split()): [word.split("/") for word in read_as.split()]
    for read_as, phrases in _READ_AS.items()
    for phrase in phrases.split(", ")
}
_LONGEST = max(map(len, _PHRASES))
_OPENINGS = {words[:2] for words in _PHRASES if len(words) > 1}
_SINGLE_WORDS = {"kindly", "free", *(words[0] for words in _PHRASES if len(words) == 1)}

_PERSONAL = frozenset("know feel think like work do me my us our".split())
"""After these, the "you" of "how do you" is not just anyone."""
_TO_BEFORE_NOUNS = frozenset(["because", "before", "beside", "near", "about", "anticipate"])


def set_phrases(sentence: Sentence) -> Iterator[Replacement]:
    tokens = sentence.tokens
    forms = [token.form for token in tokens]
    if _OPENINGS.isdisjoint(pairwise(forms)) and _SINGLE_WORDS.isdisjoint(forms) and "-free" not in "".join(forms):
        return
    for at, opening in enumerate(pairwise([*forms, ""])):
        if not (opening in _OPENINGS or opening[0] in _SINGLE_WORDS or opening[0].endswith("-free")):
            continue
        token = tokens[at]
        for stop in range(at + 1, min(at + _LONGEST, len(tokens)) + 1):
            read_as = _PHRASES.get(tuple(forms[at:stop]))
            unbroken = read_as and not any(each.mark for each in tokens[at + 1 : stop])
            if (
                read_as
                and unbroken
                and not _is_literal(tokens, at, stop)
                and (forms[stop - 1] != "to" or _fits(tokens, stop, read_as[0][0]))
            ):
                yield at, stop, read_as
        if token.form == "kindly" and (not at or token.mark):
            yield at, at + 1, [("please", "UH")]
        if token.form.endswith("free") and (found := _free_of(sentence, at)):
            yield found


def replaced(sentence: Sentence, replacements: Iterable[Replacement], token: Callable[[str, str], Token]) -> Sentence:
    """Of two replacements that overlap, the earlier is made, or else the longer. Phrases that they touch are lost."""
    tokens: list[Token] = []
    moved: dict[int, int] = {}
    end = len(sentence.tokens)
    free = 0
    for start, stop, new in [*sorted(replacements, key=lambda each: (each[0], -each[1])), (end, end, [])]:
        if start >= free:
            moved.update(zip(range(free, start), range(len(tokens), len(tokens) + start - free), strict=True))
            tokens += sentence.tokens[free:start]
            for place, (form, tag) in enumerate(new):  # Each spans all that it replaces.
                first, last = sentence.tokens[start], sentence.tokens[stop - 1]
                tokens.append(each := token(form, tag))
                each.text, each.start, each.end = sentence.text[first.start : last.end], first.start, last.end
                each.mark = "" if place else first.mark
            free = stop
    kept = (phrase for phrase in sentence.phrases if all(place in moved for place in phrase.places))
    return Sentence(sentence.text, tokens, [Phrase(tuple(map(moved.__getitem__, old[0])), *old[1:]) for old in kept])


def _is_literal(tokens: Sequence[Token], start: int, stop: int) -> bool:
    """Whether the words of a set phrase have their own meanings here."""
    words = " ".join(token.form for token in tokens[start:stop])
    before = tokens[start - 1] if start else None
    after = [token.form for token in tokens[stop : stop + _LONGEST]]
    match words:
        case "how do you":
            return not _PERSONAL.isdisjoint(after)
        case "could you":
            return after[:1] in (["see"], ["hear"], ["feel"])
        case "meant to":
            return bool(before and before.tag == "PRP")
        case "till" | "concerning" | "regarding":
            return not after or bool(before and before.tag == "DT")
        case "going to":
            return after[:1] == ["work"]
    return False


def _fits(tokens: Sequence[Token], after: int, read_as: str) -> bool:
    """Whether a verb follows "to", where one must: "going to pay", but not "going to Rome"."""
    tag = tokens[after].tag if after < len(tokens) else ""
    # The tagger takes some verbs for nouns.
    return read_as in _TO_BEFORE_NOUNS or tag[:2] in ("VB", "RB") or (tag == "NN" and read_as != "will")


def _free_of(sentence: Sentence, at: int) -> Replacement | None:
    """The words "sugar-free", and "sugar free" before a noun, are "without sugar"."""
    tokens, (stem, hyphen, _) = sentence.tokens, sentence.tokens[at].form.rpartition("-free")
    if hyphen:
        return at, at + 1, [("without", "IN"), (stem, "NN")]
    if tokens[at].form != "free" or not at or tokens[at].mark or tokens[at - 1].pos != "n":
        return None
    before_noun = at + 1 < len(tokens) and tokens[at + 1].pos == "n" and not tokens[at + 1].mark
    if before_noun or sentence.text[tokens[at - 1].end] == "-":
        return at - 1, at + 1, [("without", "IN"), (tokens[at - 1].form, "NN")]
    return None
