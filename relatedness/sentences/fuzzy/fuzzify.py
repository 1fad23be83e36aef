"""Chandran et al.'s way of making fuzzy sentences: amplify or diminish one aspect."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from lexwalk.checks import number
from lexwalk.degrees import CLASS_WIDTH, LEVELS
from lexwalk.errors import InputError, NotApplicableError
from lexwalk.relatedness.fuzzy.hedges import COULD_BE, COULD_NOT_BE, NEGATIONS, NOT_AFTER
from lexwalk.relatedness.fuzzy.scales import Scales
from lexwalk.relatedness.lexicon.lexicon import LONGEST_WORD
from lexwalk.relatedness.reading.degrees import Degree, DegreeReader
from lexwalk.relatedness.reading.reader import Reader, Sentence, Token
from lexwalk.relatedness.sentences.fuzzy.ladders import Ladders, Rung
from lexwalk.relatedness.sentences.fuzzy.placement import Nouns, adjective_place, adverb_place
from lexwalk.relatedness.sentences.fuzzy.rewriting import article, rewrite
from lexwalk.relatedness.sentences.fuzzy.verbs import Verbs
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.text.forms import fold

_DIRECTIONS = dict.fromkeys("more amplify increase up high higher positive +".split(), 1)
_DIRECTIONS |= dict.fromkeys("less diminish decrease down low lower negative -".split(), -1)
_FAR = 0.82
"""Where "more" and "less" aim: the middle of an outer class."""
_LEAST_STEP = 0.03
_ADVERBIAL = ("frequency", "membership", "likelihood")


class Aim(NamedTuple):
    """A checked `category` and `toward`."""

    category: str
    value: float
    direction: int = 0
    """1 or -1 if a word that is already past the value should go on, rather than come back."""
    words: str = ""
    """The very words that were asked for."""


class Fuzzifier:
    """Get it with `snapshot.view(Fuzzifier)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._scales, self._ladders = snapshot.view(Scales), snapshot.view(Ladders)
        self.reader, self._degrees = snapshot.view(Reader), snapshot.view(DegreeReader)
        self._nouns, self._verbs = Nouns(snapshot), Verbs(snapshot)

    def aim(self, category: Any, toward: Any) -> Aim:
        """`toward` is "more" or "less", a class, a word of the category, or a value from -1 to 1."""
        category = self._scales.category(category)
        if not isinstance(toward, str):
            return Aim(category, number("toward", toward, -1, 1))
        wanted, classes = " ".join(toward.lower().replace("_", " ").split()), self._scales.classes(category)
        if wanted in classes and " " in wanted:
            return Aim(category, _FAR * (1 if classes.index(wanted) > 2 else -1))
        if wanted in _DIRECTIONS:
            return Aim(category, _FAR * _DIRECTIONS[wanted], _DIRECTIONS[wanted])
        if wanted[:1].isalpha() and len(wanted) < LONGEST_WORD:
            if (value := self._ladders.value(category, wanted)) is not None:
                return Aim(category, value, 0, wanted)
            if wanted in classes:
                return Aim(category, LEVELS[classes.index(wanted)] * CLASS_WIDTH)
        try:
            return Aim(category, number("toward", float(wanted), -1, 1))
        except ValueError:
            raise InputError(
                f"toward must be more, less, a value from -1 to 1, a word of {category}, or a class "
                f"({', '.join(classes)}), not {toward!r:.80}."
            ) from None

    def fuzzify(self, sentence: Sentence, aim: Aim, word: Any = None, preferred: Collection[str] = ()) -> str:
        """Move the sentence's word of that category, or add one. `word` says what it must modify."""
        tokens = sentence.tokens
        allowed = self._places_of(word, sentence)
        degrees = self._degrees.read(tokens)
        for degree in degrees:
            if allowed & {degree.at, degree.target} and (rungs := self._stand_ins(tokens, degree, aim.category)):
                return self._moved(sentence, degree, aim, rungs)
        noun, place, kind = None, None, "r"
        if aim.category not in (*_ADVERBIAL, "agreement"):
            noun = self._nouns.best(sentence, degrees, aim.category, allowed, preferred, named=word is not None)
        if noun is not None:
            place = adjective_place(tokens, degrees, aim.category, noun)
            kind = "living" if aim.category == "age" and self._nouns.is_living(tokens[noun]) else "a"
        elif aim.category in (*_ADVERBIAL, "speed"):
            place = adverb_place(sentence, degrees, aim.category, allowed)
        ladder = "before a verb" if kind == "r" and place is not None and tokens[place].pos == "v" else kind
        if place is None or not (rungs := self._ladders.rungs(aim.category, ladder)):
            what = f"Nothing in {sentence.text!r:.80} can" if word is None else f"{word!r} cannot"
            raise NotApplicableError(f"{what} take a word of {aim.category}. Try another category.")
        words = self._choose(rungs, aim, kind)
        if kind == "r" and place > 1 and tokens[place - 1].form == "not":
            return self._verbs.without_do(rewrite(sentence, place - 1, place, words), place - 2)
        return rewrite(sentence, place, place, words)

    def _places_of(self, word: Any, sentence: Sentence) -> set[int]:
        if word is None:
            return set(range(len(sentence.tokens)))
        last = fold(word).rpartition("_")[2] if isinstance(word, str) else None
        if places := {at for at, token in enumerate(sentence.tokens) if last in (token.form, token.lemma)}:
            return places
        raise NotApplicableError(f"{word!r:.80} is not in {sentence.text!r:.80}. Name one of its words.")

    def _stand_ins(self, tokens: Sequence[Token], degree: Degree, category: str) -> list[Rung]:
        grade = next((grade for grade in degree.grades if grade.category == category), None)
        if grade is None or {"neither", "nor"} & set(degree.modifiers):
            return []
        if grade.pos == "n" and degree.target < 0:  # "baby" and "centre" are things, not their degrees
            return []
        return self._ladders.rungs(category, self._kind(tokens, degree, grade.pos, category), grade.word)

    def _kind(self, tokens: Sequence[Token], degree: Degree, pos: str, category: str) -> str:
        if pos == "a" and degree.modifiers[-1:] in (("more",), ("most",)):
            return degree.modifiers[-1]
        living = degree.target >= 0 and self._nouns.is_living(tokens[degree.target])
        return "living" if pos == "a" and category == "age" and living else pos

    def _moved(self, sentence: Sentence, degree: Degree, aim: Aim, rungs: list[Rung]) -> str:
        tokens, value = sentence.tokens, degree.values()[aim.category]
        if _is_roundabout(tokens, degree):
            raise NotApplicableError(
                f"In {sentence.text!r:.80}, the {aim.category} lies in the whole wording, not in one word. "
                "Reword it plainly, or try another category."
            )
        if aim.direction:
            rungs = [rung for rung in rungs if (rung.value - value) * aim.direction > _LEAST_STEP]
            if not rungs:
                return sentence.text  # It is at the end of its scale.
        words = self._choose(rungs, aim, degree.grades[0].pos)
        if degree.grades[0].pos == "v":  # It keeps its tense, and its object: "liked it a lot" becomes "hated it".
            *hedges, verb = words.split()
            objects = [token.text for token in tokens[degree.at : degree.stop] if token.tag == "PRP"]
            words = " ".join([*hedges, self._verbs.inflected(verb, tokens[degree.at].tag), *objects])
        if NEGATIONS.isdisjoint(degree.modifiers):
            return rewrite(sentence, degree.start, degree.stop, words)
        # The negation goes, and what it reached over stays: "not a big dog" becomes "an enormous dog".
        negated = {word for modifier in degree.modifiers for word in modifier.split()}
        kept = [token.form for token in sentence.tokens[degree.start : degree.at] if token.form not in negated]
        kept = [article(words) if form in ("a", "an") else form for form in kept]
        return self._verbs.without_do(
            rewrite(sentence, degree.start, degree.stop, " ".join([*kept, words])), degree.start - 1
        )

    def _choose(self, rungs: list[Rung], aim: Aim, kind: str) -> str:
        """The words asked for, if they are of the right part of speech, or else the nearest rung."""
        grades = self._scales.of(fold(aim.words)) or self._scales.of(aim.words.rpartition(" ")[2])
        if any(grade.pos == ("a" if kind == "living" else kind) for grade in grades):
            return aim.words
        # One word is plainer than a hedged one.
        return min(rungs, key=lambda rung: abs(rung.value - aim.value) + 0.07 * (" " in rung.phrase)).phrase


def _is_roundabout(tokens: Sequence[Token], degree: Degree) -> bool:
    """As in "could be better", "probably not", "not as good" and "I don't think it is good"."""
    before = [token.form for token in tokens[degree.start : degree.at]]
    plainly_denied = before[:1] == ["not"] and before[1:2] not in (["as"], ["the"])
    is_idiom = not {COULD_BE, COULD_NOT_BE, NOT_AFTER}.isdisjoint(degree.modifiers)
    return is_idiom or (degree.modifiers[:1] == ("not",) and not plainly_denied)
