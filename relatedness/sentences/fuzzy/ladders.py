"""The plain words that `fuzzify` writes. Their values come from the graph, so an edit there changes the choice."""

from typing import NamedTuple

from lexwalk.degrees import SURVEY_CLASSES
from lexwalk.relatedness.fuzzy.scales import Grade, Scales
from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.reading.degrees import DegreeReader
from lexwalk.relatedness.reading.reader import Reader
from lexwalk.relatedness.snapshot.snapshot import Snapshot

# Each ladder's words can stand in for one another. Its kind is a part of speech, "more" or "most" for comparisons,
# "living" for the ages of people and animals, or "before a verb". Of several with one kind, the first is the usual one.
_LADDERS = {
    "size": [
        ("a", "microscopic, minuscule, tiny, small, medium-sized, large, huge, enormous, gigantic, gargantuan"),
        ("a", "extremely short, very short, short, brief, moderate, lengthy, long, very long, endless"),
        ("a", "adjacent, very close, close, near, nearby, distant, far, remote, very distant"),
        ("a", "very few, few, a few, several, some, many, numerous, very many, countless"),
        ("a", "very little, some, much, very much"),
        ("a", "very low, low, moderate, high, very high"),
        ("a", "very short, short, tall, very tall"),
        ("r", "a bit, a little, quite a bit, a lot, a great deal"),
        ("r", "very near, near, nearby, close, far, very far"),
        ("n", "smidgen, bit, handful, lot, multitude"),
        ("n", "none, plenty, lots, loads, heaps, tons"),
        ("more", "much tinier, much smaller, smaller, larger, much larger"),
        ("most", "tiniest, smallest, largest, most enormous"),
    ],
    "temperature": [
        ("a", "freezing, very cold, cold, cool, lukewarm, warm, hot, very hot, scorching, white-hot"),
        ("more", "much colder, colder, cooler, warmer, hotter, much hotter"),
        ("most", "coldest, coolest, warmest, hottest"),
    ],
    "goodness": [
        ("a", "abysmal, terrible, bad, mediocre, average, decent, good, great, excellent, superb, perfect"),
        ("r", "abysmally, terribly, badly, adequately, well, very well, excellently, perfectly"),
        ("more", "much worse, worse, better, much better"),
        ("most", "worst, best"),
    ],
    "frequency": [
        ("r", "never, rarely, occasionally, sometimes, often, usually, constantly, always"),
        ("a", "very rare, rare, occasional, periodic, frequent, very frequent, constant"),
        ("more", "much rarer, rarer, more frequent"),
        ("most", "rarest, most frequent"),
    ],
    "age": [
        ("a", "brand-new, new, modern, old, ancient, prehistoric"),
        ("living", "very young, young, adult, middle-aged, old, elderly, very old, ancient"),
        ("r", "very recently, recently, long ago"),
        ("more", "much younger, younger, older, much older"),
        ("most", "youngest, oldest"),
    ],
    "membership": [
        ("r", "barely, slightly, somewhat, moderately, rather, mostly, very, extremely, completely"),
        ("before a verb", "barely, slightly, partly, mostly, completely"),
        ("a", "partial, complete"),
    ],
    "agreement": [("v", "strongly disagree, disagree, somewhat disagree, somewhat agree, agree, strongly agree")],
    "likelihood": [
        ("a", "impossible, very unlikely, unlikely, possible, likely, very likely, certain"),
        ("r", "possibly, probably, definitely"),
        ("more", "much less likely, less likely, more likely, much more likely"),
    ],
    "satisfaction": [
        ("a", "furious, very dissatisfied, dissatisfied, indifferent, fairly satisfied, satisfied, delighted"),
        ("a", "very frustrating, frustrating, disappointing, underwhelming, satisfying, very satisfying"),
        ("v", "hate, dislike, like, love"),
        ("more", "much unhappier, unhappier, happier, much happier"),
    ],
    "price": [
        ("a", "extremely cheap, cheap, affordable, moderately priced, expensive, extremely expensive"),
        ("a", "very low, low, reasonable, high, very high, exorbitant"),
        ("r", "very cheaply, cheaply, expensively"),
        ("more", "much cheaper, cheaper, more expensive, much more expensive"),
        ("most", "cheapest, most expensive"),
    ],
    "speed": [
        ("a", "extremely slow, slow, fairly slow, fairly fast, fast, extremely fast"),
        ("r", "very slowly, slowly, quickly, very quickly, instantly"),
        ("before a verb", "slowly, quickly"),
        ("more", "much slower, slower, faster, much faster"),
        ("most", "slowest, fastest"),
    ],
    "difficulty": [
        ("a", "very easy, easy, manageable, tricky, difficult, extremely difficult, impossible"),
        ("r", "effortlessly, easily, laboriously"),
        ("more", "much easier, easier, harder, much harder"),
        ("most", "easiest, hardest"),
    ],
    "importance": [
        ("a", "irrelevant, unimportant, moderately important, important, very important, essential"),
        ("more", "much less important, less important, more important, much more important"),
        ("most", "least important, most important"),
    ],
}


class Rung(NamedTuple):
    phrase: str
    value: float


class Ladders:
    """Get it with `snapshot.view(Ladders)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._scales, self._offensive = snapshot.view(Scales), snapshot.view(Offensive)
        self._reader, self._degrees = snapshot.view(Reader), snapshot.view(DegreeReader)
        self._ladders = {
            category: [(kind, self._rungs(category, phrases.split(", "))) for kind, phrases in ladders]
            for category, ladders in _LADDERS.items()
        }

    def rungs(self, category: str, kind: str, word: str = "") -> list[Rung]:
        """What can stand in for a word, or be added where there is none."""
        ladders = [rungs for each, rungs in self._ladders.get(category, ()) if each == kind and len(rungs) > 1]
        if ladders:
            return next((rungs for rungs in ladders if any(rung.phrase.endswith(word) for rung in rungs)), ladders[0])
        if kind == "before a verb":
            return self.rungs(category, "r", word)
        if category in SURVEY_CLASSES and kind not in ("a", "r"):  # "a bargain" cannot become "a daylight robbery".
            return []
        # A category of the user's own, or a wordnet without our words.
        grades = [grade for grade in self._scales.scale(category) if grade.pos == ("a" if kind == "living" else kind)]
        return [Rung(grade.word, grade.value) for grade in grades if grade.is_rated and not self._offends(grade)]

    def value(self, category: str, phrase: str) -> float | None:
        """Of a fuzzy word with its hedges."""
        degree = self._degrees.whole(self._reader.read(phrase).tokens)
        return degree.values().get(category) if degree else None

    def _rungs(self, category: str, phrases: list[str]) -> list[Rung]:
        # The user may have marked one of these words.
        marked = {grade.word for grade in self._scales.scale(category) if self._offends(grade)}
        plain = (phrase for phrase in phrases if marked.isdisjoint([phrase, *phrase.split()]))
        return [Rung(phrase, value) for phrase in plain if (value := self.value(category, phrase)) is not None]

    def _offends(self, grade: Grade) -> bool:
        return any((grade.lemma, synset) in self._offensive.senses for synset in grade.synsets)
