"""What the analyser gives: a sentence, its tokens and its phrases."""

from dataclasses import dataclass
from typing import Any, NamedTuple


@dataclass(slots=True)
class Token:
    text: str
    """As written: `sentence.text[start:end]`."""
    start: int
    end: int
    mark: str
    """The punctuation just before it, if any."""
    form: str
    """Folded, with contractions spelled out: "n't" is "not"."""
    tag: str
    """A Penn Treebank tag. A name has NNP, and a number CD."""
    lemma: str
    pos: str
    """n, v, a or r, and "" for a function word or a number."""
    reading: Any
    """What `Analyser.senses` gives. None for a function word, a number or an unknown word."""
    value: float | None
    """What a number stands for. "two hundred" is one token."""
    frequency: float
    """The form's share of English text, and 0 if it is rare."""

    @property
    def unknown(self) -> bool:
        return bool(self.pos) and self.reading is None


class Phrase(NamedTuple):
    """Tokens that the graph has as one word: "ice cream", or "gave" and "up" in "gave it up"."""

    places: tuple[int, ...]
    lemma: str
    pos: str
    reading: Any


class Sentence(NamedTuple):
    text: str
    tokens: list[Token]
    """Every word, function words too, and at least one."""
    phrases: list[Phrase]
    """They never share a token."""

    @property
    def unknown(self) -> list[str]:
        """The words that the graph lacks, as written, each once."""
        inside = {place for phrase in self.phrases for place in phrase.places}
        return list(
            dict.fromkeys(token.text for at, token in enumerate(self.tokens) if token.unknown and at not in inside)
        )

    def terms(self) -> list[Token]:
        """The tokens, with each phrase as one. A verb apart from its particle keeps its own offsets."""
        terms: list[Token | None] = list(self.tokens)
        for places, lemma, pos, reading in self.phrases:
            first, together = self.tokens[places[0]], places[-1] - places[0] < len(places)
            end = self.tokens[places[-1]].end if together else first.end
            for place in places[1:]:
                terms[place] = None
            form = "_".join(self.tokens[place].form for place in places)
            tag = self.tokens[places[-1]].tag if pos == "n" else first.tag
            text = self.text[first.start : end]
            terms[places[0]] = Token(text, first.start, end, first.mark, form, tag, lemma, pos, reading, None, 0.0)
        return [term for term in terms if term]
