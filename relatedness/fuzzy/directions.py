"""Whether a word that is on no scale praises or blames, as "polite" and "rude" do."""

from collections.abc import Iterator

from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import relation

# Both lists are model-labelled. WordNet's synonyms, satellites and antonyms extend them.
_PRAISE = """accessible accommodating accurate appealing appetizing appreciate appreciated appropriate attentive
attractive beautiful beneficial capable caring charming clean clear clever comfortable comfy competent considerate
consistent convenient cooperative correct courteous cozy cosy creative cute dependable durable effective efficient
elegant engaging entertaining exciting flavorful flexible friendly fun functional funny generous gentle gorgeous
grateful handy harmless healthy helpful honest hygienic informative inspiring intelligent interesting kind
knowledgeable loyal nutritious organised organized patient peaceful pleasing polite popular practical precise
productive professional proud punctual quiet readable recommend recommended refreshing relaxing reliable respectful
rewarding robust safe secure sensible skilled smart smooth stable sturdy stylish successful suitable talented thankful
thorough thoughtful tidy trust trustworthy unbiased understanding usable useful valuable versatile welcoming
worth worthwhile"""
_BLAME = """abusive afraid aggressive annoying anxious arrogant ashamed awkward biased bland blurry bored boring broken
buggy bumpy careless chaotic clumsy clunky cluttered concerned condescending confused corrupt cramped crowded cruel
damaged dangerous defective depressed depressing dirty dismissive dull embarrassed embarrassing exhausted faulty filthy
flimsy foolish forgettable glitchy greasy greedy gross harmful harsh hostile ill irritating itchy late lazy leaky lonely
messy misleading negligent nervous noisy offensive overcooked overrated painful pointless pushy repetitive risky rude
rusty sad scared scary scratched selfish shabby sick silly sloppy smelly soggy stained stale stressed stressful stupid
tasteless tedious tired toxic ugly undercooked vague violent wasteful weak wobbly worn worried wrong"""
_LISTED = dict.fromkeys(_PRAISE.split(), 1) | dict.fromkeys(_BLAME.split(), -1)
_NEGATIVE_PREFIXES = ("un", "in", "im", "ir", "dis", "non", "non-")


class Directions:
    """Get it with `snapshot.view(Directions)`."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._lexicon, self._graph = snapshot.view(Lexicon), snapshot.graph
        self._signs = {sense: sign for word, sign in _LISTED.items() if (sense := self._usual_sense(word)) is not None}

    def of(self, form: str) -> int:
        """1 for praise, -1 for blame, and 0 for a word such as "blue"."""
        if form in _LISTED:
            return _LISTED[form]
        for prefix in _NEGATIVE_PREFIXES:
            # "invaluable" and "infamous" are no opposites, and WordNet knows it.
            stem = form.removeprefix(prefix)
            if stem in _LISTED and (prefix != "in" or self._are_antonyms(form, stem)):
                return -_LISTED[stem]
        if (sense := self._usual_sense(form)) is None:
            return 0
        # A satellite leans as its head does. The reverse is not so: "soggy" blames, and "wet" does not.
        is_satellite = ".s." in self._graph.nodes["Synset"]["name"][sense]
        near = [sense, *(self._linked(sense, "SIMILAR_TO") if is_satellite else ())]
        signs = {self._signs[each] for each in near if each in self._signs}
        opposites = (other for each in near for other in self._linked(each, "ANTONYM"))
        # The opposite of praise is blame. That of "late" need not be praise.
        signs = signs or {-1 for each in opposites if self._signs.get(each) == 1}
        return signs.pop() if len(signs) == 1 else 0

    def _usual_sense(self, form: str) -> int | None:
        reading = self._lexicon.find(form, "a")
        return max(zip(reading.synsets, reading.weights, strict=True), key=lambda each: each[1])[0] if reading else None

    def _are_antonyms(self, first: str, second: str) -> bool:
        sense, other = self._usual_sense(first), self._lexicon.find(second, "a")
        return (
            sense is not None
            and other is not None
            and not set(other.synsets).isdisjoint(self._linked(sense, "ANTONYM"))
        )

    def _linked(self, synset: int, type: str) -> Iterator[int]:
        table = self._graph.table(relation(type))
        yield from table["end"][table["start"] == synset].tolist()
        yield from table["start"][table["end"] == synset].tolist()
