"""Whether an adjective is fuzzy when it is said of a noun: "a cold case" has no temperature."""

from collections.abc import Container
from functools import lru_cache, partial

from lexwalk.relatedness.fuzzy.scales import Grade, Scales
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.reading.reader import Token
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import relation
from lexwalk.text.tokeniser import words


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PEOPLE = _words("i you he she we")

_AMOUNTS = _words("amount number size share portion deal bit quantity sum distance while way chunk helping many few")
_WEATHER = _words("it weather climate temperature condition spell snap air cold heat wind breeze water")
PHYSICAL = _words("artifact substance food object phenomenon time location body animal plant")
_MEASURES = _words("quantity attribute feeling state possession relation")

# Words whose place on a scale is far from their usual sense, and what they must then be said of.
_ONLY_OF_AMOUNTS = _words("good fair decent tidy respectable generous regular atomic")
_ONLY_OF_WEATHER = _words("arctic polar glacial bitter biting raw crisp mild tropical temperate")
_NOT_OF_PEOPLE = _words("poor miserable wretched indifferent fair hopeless modest close distant remote")
_NOT_OF_THINGS = _words("solid")

_CACHED_PAIRS = 20_000


class Association:
    """What the graph says of a fuzzy word and its noun. Get it with `snapshot.view(Association)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._lexicon, self._synsets = snapshot.view(Lexicon), snapshot.graph.nodes["Synset"]
        self._scales, self._hypernyms = snapshot.view(Scales), snapshot.graph.table(relation("HYPERNYM"))
        self._kinds = lru_cache(_CACHED_PAIRS)(self._count_kinds)
        self._idioms = lru_cache(_CACHED_PAIRS)(self._look_up_idiom)

    def fit(self, grade: Grade, noun: Token, attributive: bool) -> float:
        """How well an adjective's grade suits what it is said of. 0 means that the word has another sense there."""
        word, kind = grade.lemma, partial(self.share, noun)
        person = noun.form in PEOPLE or kind({"person", "group"}) > 0.5
        if (word in _NOT_OF_PEOPLE and person) or (word in _NOT_OF_THINGS and kind(PHYSICAL) > 0.5):
            return 0
        if grade.category == "size":
            if noun.lemma in _AMOUNTS:
                return 2
            if word in _ONLY_OF_AMOUNTS:
                return 0
            return grade.share + 1 if kind(_MEASURES) > 0.5 else grade.share / 3
        if grade.category == "temperature":
            if noun.lemma in _WEATHER or kind({"time", "phenomenon"}) > 0.5:
                return 2
            felt = PHYSICAL if attributive else PHYSICAL | {"person"}
            abstract = noun.reading is not None and kind(felt | {""}) < 0.25
            return 0 if word in _ONLY_OF_WEATHER or abstract else grade.share
        return grade.share

    def share(self, noun: Token, kinds: Container[str]) -> float:
        """How much of a noun's use is in these of WordNet's files of nouns, such as "food"."""
        return sum(share for kind, share in self._kinds(noun.reading) if kind in kinds) if noun.reading else 0

    def _count_kinds(self, reading: Reading) -> list[tuple[str, float]]:
        def kind(synset: int) -> str:
            found = self._synsets["lexname"][synset].removeprefix("noun.")
            # The tops of the hierarchy, such as "food" and "person", are in a file of their own.
            return self._synsets["lemmas"][synset][0] if found == "Tops" else found

        return [(kind(synset), weight) for synset, weight in zip(reading.synsets, reading.weights, strict=True)]

    def is_idiom(self, adjective: Token, noun: Token, category: str) -> bool:
        """Whether the two words are one noun with a meaning of its own, as "hot dog" and "New York" are."""
        if (
            noun.lemma in _WEATHER
            or noun.lemma in _AMOUNTS
            or (category == "age" and self.share(noun, {"person"}) > 0.5)
        ):
            return False
        if noun.tag[:3] != "NNP" and adjective.form in ("good", "bad"):  # "a good story", "a bad guy"
            return False
        return self._idioms(adjective.form, noun.lemma, category, noun.text.islower())

    def _look_up_idiom(self, adjective: str, noun: str, category: str, lower_case: bool) -> bool:
        """A kind of its noun is no idiom. Nor is "small town", whose definition speaks of size again."""
        whole, head = self._lexicon.find(f"{adjective}_{noun}", "n"), self._lexicon.find(noun, "n")
        if whole is None or head is None:
            return whole is not None
        if self._is_name(whole):  # The Little Dog is a constellation.
            return not lower_case or self._is_name(head)
        defining = (word for word in words(self._synsets["definition"][whole.synsets[0]]) if word != adjective)
        if any(grade.category == category and grade.pos == "a" for word in defining for grade in self._scales.of(word)):
            return False
        starts, ends = self._hypernyms["start"], self._hypernyms["end"]
        parents = (ends[starts.searchsorted(row) : starts.searchsorted(row, "right")] for row in whole.synsets)
        usual = {synset for synset, weight in zip(head.synsets, head.weights, strict=True) if weight > 0.1}
        return usual.isdisjoint(whole.synsets) and all(usual.isdisjoint(each.tolist()) for each in parents)

    def _is_name(self, reading: Reading) -> bool:
        return not any(lemma.islower() for row in reading.synsets for lemma in self._synsets["lemmas"][row])
