"""Reasons from definitions, each of which is quoted: honey is "a sweet yellow liquid produced by bees"."""

from collections.abc import Iterator

from lexwalk.queries.paths import spaced
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.walks.gloss_links import GlossLinks, Mention
from lexwalk.relatedness.walks.routes import Route
from lexwalk.schema import DEFINED_WITH
from lexwalk.service.explanations.neighborhoods import SAME_ROOT
from lexwalk.service.explanations.reasons import IS_A, MERITS, Reason, ReasonFinder, Side
from lexwalk.text.forms import fold

_DEFINED = DEFINED_WITH.type
_IN_A_GUESSED_SENSE, _IN_ANOTHER_FORM = 0.7, 0.9
"""What a use of the word is worth if it seems to be in another sense, and if it is in a derivative or a phrase."""
_IN_AN_ASIDE = 0.8
"""What a kind of the word is worth if it comes after the definition's first clause."""
_SHORT_QUOTE = 70
"""In a longer definition of what a word is a kind of, the other word is more likely to be incidental."""


class DefinitionReasons(ReasonFinder):
    def _between(self, a: int, b: int) -> Iterator[Reason]:
        for mention in sorted(set(self._mentions(a)) & set(self._mentions(b))):
            is_a_kind = any(mention.sense in self._around.ancestors(sense) for sense in (a, b))
            if mention.is_sure and not is_a_kind and self._is_news(mention.sense):
                lemma = self._lemma(mention)
                quotes = f"{self._say.definition(a, lemma)}, and {self._say.definition(b, lemma)}"
                sentence = f'the definitions of {self._both} both mention "{spaced(lemma)}": {quotes}'
                # A word that carries little of the score is incidental, as "coat" is to lions and tigers.
                merit = MERITS["defined alike"] * self._telling(mention.sense)
                merit *= self._carries(mention.sense) if self._shared else 1
                yield Reason(merit, "defined alike", sentence, [a, mention.sense, b], [_DEFINED] * 2)

    def _one_way(self, one: Side, other: Side, a: int, b: int) -> Iterator[Reason]:
        say = self._say
        for use in self._uses(a, other, b):
            sentence = f"{say.one(one.text, a)} is defined as {use.sentence}"
            yield use._replace(merit=MERITS["definition"] * use.merit, sentence=sentence)
        yield from self._by_a_kind(one, other, a, b)
        yield from self._of_its_kind(one, other, a, b)
        yield from self._compounds(one, other, a, b)

    def _uses(self, synset: int, other: Side, b: int) -> Iterator[Reason]:
        """Each use of the other word in a synset's definition, with the quote as its sentence."""
        for mention in self._mentions(synset):
            lemma, sense = self._lemma(mention), mention.sense
            ways: list[tuple[float, Route, list[str]]] = []
            if lemma in other.spellings:
                ways += [(1 if sense == b else _IN_A_GUESSED_SENSE, [end], []) for end in self._ends(mention, b)]
            elif mention.is_sure and not set(lemma.split("_")).isdisjoint(other.spellings):  # "time of day"
                inner = (each for each in self._mentions(sense) if self._lemma(each) in other.spellings)
                ways += [(_IN_ANOTHER_FORM, [sense, end], [_DEFINED]) for each in inner for end in self._ends(each, b)]
            elif mention.is_sure and lemma.startswith(tuple(word[:3] for word in other.spellings)):  # "musical"
                roots = (type for type, _, end in self._around.edges(sense) if end == b and type in SAME_ROOT)
                ways += [(_IN_ANOTHER_FORM, [sense, b], [type]) for type in roots]
            for merit, route, types in ways:
                quote = self._say.definition(synset, lemma)
                yield Reason(merit, "definition", quote, [synset, *route], [_DEFINED, *types])

    def _by_a_kind(self, one: Side, other: Side, a: int, b: int) -> Iterator[Reason]:
        """The definition of a uses a synonym of b, what b is a kind of, or a kind of b: a zoo houses animals."""
        around, say = self._around, self._say
        for mention in self._mentions(a):
            lemma, sense = self._lemma(mention), mention.sense
            if not mention.is_sure or lemma in other.spellings or sense in around.ancestors(a):
                continue
            if sense == b:
                is_plain = not set(lemma.split("_")).isdisjoint(other.spellings)  # "Christian church"
                route, link = [b], "" if is_plain else f'"{spaced(lemma)}" here means {other.text}'
            elif sense in around.ancestors(b):
                route, link = around.climb(b, sense)[::-1], say.is_a(other.text, b, spaced(lemma), sense)
            elif b in around.ancestors(sense):
                route, link = around.climb(sense, b), say.is_a(spaced(lemma), sense, other.text, b)
            else:
                continue
            merit = MERITS["definition by a kind"] * self._telling(sense) * 0.985 ** len(route)
            merit *= _IN_AN_ASIDE if ";" in say.definition(a, lemma) else 1
            sentence = f"{say.one(one.text, a)} is defined as {say.definition(a, lemma)}{link and f', and {link}'}"
            yield Reason(merit, "definition", sentence, [a, *route], [_DEFINED, *[IS_A] * (len(route) - 1)])

    def _of_its_kind(self, one: Side, other: Side, a: int, b: int) -> Iterator[Reason]:
        """What a is a kind of is defined by the other word: a guitar is a musical instrument."""
        around, say = self._around, self._say
        for above, levels in around.ancestors(a).items():
            if 0 < levels <= 2 and above in self._shared and above not in around.ancestors(b) and self._is_news(above):
                for use in self._uses(above, other, b):
                    is_a = say.is_a(one.text, a, say.full_name(above), above)
                    sentence = f"{is_a}, which is defined as {use.sentence}"
                    merit = MERITS["definition of its kind"] * self._telling(above) * use.merit
                    merit *= min(1, _SHORT_QUOTE / len(use.sentence)) ** 0.5
                    route = around.climb(a, above) + use.route[1:]
                    yield Reason(merit, use.kind, sentence, route, [*[IS_A] * levels, *use.types])

    def _compounds(self, one: Side, other: Side, a: int, b: int) -> Iterator[Reason]:
        """A kind of a is named by both words: a coffee cup."""
        for type, forward, kind in self._around.edges(a):
            if type != IS_A or forward or kind not in self._shared:
                continue
            name = self._say.name(kind)
            if all(any(word in fold(name) for word in side.spellings) for side in (one, other)):
                for use in self._uses(kind, other, b):
                    sentence = f"{self._say.one(name, kind)} is defined as {use.sentence}"
                    merit = MERITS["compound"] * self._telling(kind) ** 0.5 * use.merit
                    yield Reason(merit, use.kind, sentence, [a, *use.route], [IS_A, *use.types])

    def _ends(self, mention: Mention, sense: int) -> list[int]:
        """Where a step to a word may end: at this sense if it is surely meant, or at the word if no sense is sure."""
        if mention.is_sure:
            return [sense] if mention.sense == sense else []
        token = self._snapshot.view(Vocabulary).token[mention.word]
        return [self._around.synsets + token] if token >= 0 else []

    def _mentions(self, node: int) -> list[Mention]:
        mentions = self._snapshot.view(GlossLinks).of(node) if node < self._around.synsets else ()
        return [each for each in mentions if (self._lemma(each), each.sense) not in self._allowed.hidden_senses]

    def _lemma(self, mention: Mention) -> str:
        return fold(self._graph.nodes["TokenPOS"]["lemma"][mention.word])
