"""What each call takes, under the client's names. No field can name a file."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field

from lexwalk.queries.runner import MAX_HOPS
from lexwalk.relatedness.lexicon.lexicon import LONGEST_WORD
from lexwalk.relatedness.measures import MEASURES, Kind, Measure
from lexwalk.relatedness.walks.exact.parameters import MODELS
from lexwalk.service.http.limits import LONGEST_TEXT, MOST_MIXED, MOST_PAIRS, MOST_RESULTS, MOST_TEXTS, allowed


def _choice(*names: str) -> Any:
    """Lists the choices in the spec, and leaves the refusal, with its message, to the client."""
    return Field(max_length=LONGEST_WORD, json_schema_extra={"enum": list(names)})


def _measures(*kinds: Kind) -> Any:
    return _choice(*(name for name, entry in MEASURES.items() if entry.kind in kinds))


Name = Annotated[str, Field(max_length=LONGEST_WORD)]
Mixture = Annotated[dict[Name, float], Field(max_length=MOST_MIXED)]
Word = Annotated[
    Name | Mixture,
    Field(description="dog, dog#n, dog#n#1, dog.n.01, an offset, a sense key, or in a POST a map of these to weights"),
]
Text = Annotated[str, Field(max_length=LONGEST_TEXT)]
Texts = Annotated[list[Text | None], Field(max_length=MOST_TEXTS, fail_fast=True)]
Items = Annotated[list[Text | Mixture | None], Field(max_length=MOST_TEXTS, fail_fast=True)]
Count = Annotated[int, Field(ge=1, le=MOST_RESULTS)]
Setting = bool | float | Name | Annotated[dict[Name, float | tuple[float, float]], Field(max_length=100)] | None
Parameters = Annotated[
    dict[Name, Setting],
    Field(max_length=20, description='Such as {"gamma": 4}. /measures lists them for each measure.'),
]

IN_BODY_ONLY = frozenset(["parameters", "context", "vocabulary"])
"""The fields that a query string cannot hold."""


class Question(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, strict=True)


class _Measured(Question):
    measure: str
    parameters: Parameters = Field(default_factory=dict)

    @property
    def chosen(self) -> Measure:
        return Measure(self.measure, **allowed(self.parameters))


class _OnWords(_Measured):
    measure: Annotated[str, _measures("word")] = "related"


class _OnTexts(_Measured):
    measure: Annotated[str, _measures("sentence")] = "align"


class _TwoWords(Question):
    a: Word = Field(examples=["bee"])
    b: Word = Field(examples=["honey"])


class Score(_OnWords, _TwoWords):
    context: tuple[Text | None, Text | None] | None = Field(None, description="For each word, a text that it is in.")
    correct: bool = Field(False, description="Read a misspelling as the closest word.")


class ScorePairs(_OnWords):
    pairs: list[tuple[Word | None, Word | None] | None] = Field(
        max_length=MOST_PAIRS, fail_fast=True, examples=[[["coast", "shore"], ["bake", "oven"]]]
    )
    correct: bool = False


class Matrix(_Measured):
    rows: Items = Field(examples=[["violin", "oven"]])
    columns: Items | None = None
    measure: Annotated[str, _measures("word", "sentence")] = "related"


class Neighbors(_OnWords):
    word: Word | Annotated[list[Word], Field(max_length=MOST_MIXED)] = Field(examples=["oven"])
    k: Count = 10
    pos: Annotated[str, _choice("n", "v", "a", "r")] | None = None
    vocabulary: Items | None = None
    min_score: float = Field(0, ge=0)


class Senses(Question):
    word: Word = Field(examples=["dog"])


class Complete(Question):
    prefix: Name = Field(examples=["ov"])
    k: Count = 10


class Explain(_OnWords, _TwoWords):
    top: int = Field(5, ge=0, le=100)
    paths: bool = Field(True, description="Without paths, the answer needs no database.")


class Paths(_TwoWords):
    max_hops: int = Field(6, ge=0, le=MAX_HOPS)
    via: Name | Annotated[list[Name], Field(max_length=MOST_MIXED)] | None = Field(
        None, description="Types of edge to keep to, and words to pass through."
    )
    k: int = Field(3, ge=1, le=100)


class Walk(Question):
    seed: Word = Field(examples=["oven"])
    model: Annotated[str, _choice(*MODELS)] = "joined"
    k: Count = 15
    parameters: Parameters = Field(default_factory=dict)


class Compare(_OnTexts):
    s: Text = Field(examples=["The oven is very hot."])
    t: Text = Field(examples=["The stove is warm."])


class Align(Compare):
    measure: Annotated[str, _choice("align", "align-hybrid")] = "align"


class ComparePairs(_OnTexts):
    pairs: list[tuple[Text | None, Text | None] | None] = Field(
        max_length=MOST_TEXTS, fail_fast=True, examples=[[["The shop is open.", "The store is open."]]]
    )


class Rank(Question):
    query: Text = Field(examples=["a hot oven"])
    texts: Texts = Field(examples=[["The stove is warm.", "The dog barked."]])
    k: Count = 10


class Dedupe(Question):
    texts: Texts = Field(examples=[["The shop is open.", "The store is open."]])
    min_score: float | None = Field(None, ge=0, le=1)


class Fuzzy(Question):
    phrase: Text = Field(examples=["very hot"])
    category: Name | None = None


class Scale(Question):
    category: Name = Field(examples=["temperature"])


class Fuzzify(Question):
    text: Text = Field(examples=["They have a dog."])
    category: Name = "size"
    toward: float | Name = Field("more", union_mode="left_to_right", description="more, less, a word, or -1 to 1")
    word: Name | None = None


class Disambiguate(Question):
    text: Text = Field(examples=["We fished from the bank of the river."])
