"""The one list of measures. It feeds the client, the help and the docs, and loads no measure until it is used."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

import orjson

from lexwalk.errors import InputError

if TYPE_CHECKING:
    from lexwalk.relatedness.scorer import Scorer
    from lexwalk.relatedness.snapshot.snapshot import Snapshot

Kind = Literal["word", "sentence"]


@dataclass(frozen=True)
class Entry:
    kind: Kind
    scorer: str
    """`module:Class` under lexwalk.relatedness. Its keyword-only arguments are the measure's parameters."""
    summary: str
    range: str = "0 to 1"
    arguments: tuple[str, ...] = ()
    """Passed to the scorer after the snapshot."""

    def scorer_class(self) -> "type[Scorer[Any]]":
        module, _, name = self.scorer.partition(":")
        return getattr(import_module(f"lexwalk.relatedness.{module}"), name)

    def defaults(self) -> dict[str, Any]:
        parameters = inspect.signature(self.scorer_class()).parameters.values()
        return {each.name: each.default for each in parameters if each.kind is each.KEYWORD_ONLY}


_MODELS = {"link": "MarkovLink", "gloss": "MarkovGloss", "joined": "MarkovJoined"}
_COMPARISONS = {
    "cosine": ("Cosine", "Cosine"),
    "zkl": ("ZeroKL", "Zero-KL divergence"),
    "js": ("JensenShannon", "Jensen-Shannon divergence"),
    "skew": ("Skew", "Skew divergence"),
    "jaccard": ("Jaccard", "Jaccard score"),
}

MEASURES: dict[str, Entry] = {
    "related": Entry("word", "words.related:Related", "Association: cup and coffee"),
    "similar": Entry("word", "words.similar:Similar", "Likeness: cup and mug, but not cup and coffee, or hot and cold"),
    "fuzzy": Entry("word", "baselines.fuzzy_measure:FuzzyWords", "FAST's word similarity: nearness on a fuzzy scale"),
    "hybrid": Entry("word", "words.hybrid:Hybrid", "`related` joined with a small embedding model"),
    **{
        f"{model}-{name}": Entry(
            "word", f"walks.exact.measures:{scorer}", f"{summary} of two {title} walks", arguments=(model,)
        )
        for model, title in _MODELS.items()
        for name, (scorer, summary) in _COMPARISONS.items()
    },
    "path": Entry("word", "baselines.taxonomy:Path", "Inverse length of the shortest path in the taxonomy"),
    "wup": Entry("word", "baselines.taxonomy:WuPalmer", "Wu and Palmer: depth of the common subsumer"),
    "lch": Entry("word", "baselines.taxonomy:LeacockChodorow", "Leacock and Chodorow: log path length", "0 to ln 2D"),
    "resnik": Entry("word", "baselines.taxonomy:Resnik", "Resnik: information in the common subsumer", "0 and up"),
    "jcn": Entry("word", "baselines.taxonomy:JiangConrath", "Jiang and Conrath: distance in information"),
    "lin": Entry("word", "baselines.taxonomy:Lin", "Lin: share of information in common"),
    "li": Entry("word", "baselines.taxonomy:Li", "Li et al.: path length and depth, as in STASIS"),
    "lesk": Entry("word", "baselines.lesk:ExtendedLesk", "Extended Lesk: overlap of neighbouring glosses", "0 and up"),
    "gloss-vectors": Entry("word", "baselines.gloss_vectors:GlossVectors", "Gloss Vectors: cosine of gloss contexts"),
    "align": Entry("sentence", "sentences.align:Align", "Words aligned by the walk, aware of degree and negation"),
    "align-hybrid": Entry("sentence", "sentences.hybrid:AlignHybrid", "`align` joined with a small embedding model"),
    "stasis": Entry("sentence", "baselines.stasis:Stasis", "STASIS (Li et al. 2006): taxonomy and word order"),
    "fast": Entry("sentence", "baselines.fast:Fast", "FAST (Chandran et al. 2014): STASIS with fuzzy words"),
    "lsa": Entry("sentence", "baselines.lsa:Lsa", "Latent semantic analysis, trained on the glosses"),
}


@dataclass(frozen=True, init=False, repr=False)
class Measure:
    """A measure's name with its parameters.

    >>> print(Measure("link-zkl", gamma=4))
    link-zkl(gamma=4)
    """

    name: str
    parameters: Mapping[str, Any] = field(hash=False)

    def __init__(self, name: str, /, **parameters: Any) -> None:
        if not isinstance(name, str) or name not in MEASURES:
            raise InputError(f"There is no measure {name!r}. Choose from {', '.join(MEASURES)}.")
        if parameters and (unknown := parameters.keys() - (known := MEASURES[name].defaults())):
            has = f"It has {', '.join(known)}." if known else "It has none."
            raise InputError(f"The measure {name} has no parameter {min(unknown)!r}. {has}")
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "parameters", parameters)

    @classmethod
    def of(cls, measure: "str | Measure", kind: Kind | None = None) -> "Measure":
        """Take a name or a Measure, and check that it compares the right kind of thing."""
        found = measure if isinstance(measure, Measure) else cls(measure)
        if kind and found.kind != kind:
            call = "score" if found.kind == "word" else "compare"
            raise InputError(f"{found.name} is a {found.kind} measure. Use it with `{call}`.")
        return found

    @property
    def kind(self) -> Kind:
        return MEASURES[self.name].kind

    @property
    def key(self) -> bytes:
        """Equal for measures that score alike."""
        options = orjson.OPT_SORT_KEYS | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
        return orjson.dumps([self.name, self.parameters], default=repr, option=options)

    def scorer(self, snapshot: "Snapshot") -> "Scorer[Any]":
        entry = MEASURES[self.name]
        return entry.scorer_class()(snapshot, *entry.arguments, **self.parameters)

    def __str__(self) -> str:
        settings = ", ".join(f"{name}={value}" for name, value in self.parameters.items())
        return f"{self.name}({settings})" if settings else self.name

    def __repr__(self) -> str:
        return f"Measure({', '.join([repr(self.name), *(f'{k}={v!r}' for k, v in self.parameters.items())])})"
