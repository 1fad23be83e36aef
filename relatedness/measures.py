"""The one list of measures. It feeds the client, the help and the docs, and loads no measure until it is used."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, Literal

import orjson

from lexwalk.errors import InputError

if TYPE_CHECKING:
    from lexwalk.relatedness.scorer import Scorer
    from lexwalk.relatedness.snapshot.snapshot import Snapshot

Kind = Literal["word", "sentence", "search"]
Cost = Literal["light", "heavy", "walk"]


@dataclass(frozen=True)
class Entry:
    """All that the client, the CLI and HTTP need to know of a measure."""

    kind: Kind
    scorer: str
    """`module:Class` under lexwalk.relatedness."""
    summary: str
    range: str = "0 to 1"
    arguments: tuple[str, ...] = ()
    """Passed to the scorer after the snapshot."""
    cost: Cost = "light"
    """A light measure scores a few pairs in milliseconds. One that costs a walk solves the whole graph for a word."""
    paths: Literal["likeliest", "taxonomy", "model"] = "likeliest"
    """What `explain` shows: the lift's likeliest routes, the way by the common subsumer, or the model's own edges."""
    neighbors: Literal["all words", "vocabulary", "none"] = "vocabulary"
    """What `neighbors` can search under a word measure."""
    aligns: bool = False
    """Whether `align` can take the score apart."""
    private: tuple[str, ...] = ()
    """Parameters that a remote caller may not set, as they name a file or a download, or lift a bound on the work."""
    floors: Mapping[str, float] = field(default_factory=dict)
    """The least that a remote caller may give these parameters. Below it, the work takes too long."""

    def scorer_class(self) -> "type[Scorer[Any]]":
        module, _, name = self.scorer.partition(":")
        return getattr(import_module(f"lexwalk.relatedness.{module}"), name)

    def defaults(self) -> dict[str, Any]:
        return self.scorer_class().parameters()


_word, _sentence = partial(Entry, "word"), partial(Entry, "sentence")
_taxonomy = partial(_word, paths="taxonomy")
_information = partial(_taxonomy, private=("ic",))
_walk = partial(
    _word,
    cost="walk",
    paths="model",
    private=("max_iterations",),
    floors={"return_probability": 0.05, "tolerance": 1e-9},
)
_MODELS = {"link": "MarkovLink", "gloss": "MarkovGloss", "joined": "MarkovJoined"}
_COMPARISONS = {
    "cosine": ("Cosine", "Cosine", "0 to 1"),
    "zkl": ("ZeroKL", "Zero-KL divergence", "0 to 1"),
    # A divergence d scores 2^-d. Jensen-Shannon is at most 1, and skew at most -log2(1 - alpha).
    "js": ("JensenShannon", "Jensen-Shannon divergence", "0.5 to 1"),
    "skew": ("Skew", "Skew divergence", "1-alpha to 1"),
    "jaccard": ("Jaccard", "Jaccard score", "0 to 1"),
}

MEASURES: dict[str, Entry] = {
    "related": _word("words.related:Related", "Association: cup and coffee", neighbors="all words"),
    "similar": _word(
        "words.similar:Similar", "Likeness: cup and mug, but not cup and coffee, or hot and cold", neighbors="all words"
    ),
    "fuzzy": _word(
        "baselines.fuzzy_measure:FuzzyWords", "FAST's word similarity: nearness on a fuzzy scale", neighbors="none"
    ),
    "hybrid": _word(
        "words.hybrid:Hybrid", "`related` joined with a small embedding model", cost="heavy", private=("model",)
    ),
    **{
        f"{model}-{name}": _walk(f"walks.exact.measures:{scorer}", f"{summary} of two {title} walks", span, (model,))
        for model, title in _MODELS.items()
        for name, (scorer, summary, span) in _COMPARISONS.items()
    },
    "path": _taxonomy("baselines.taxonomy:Path", "Inverse length of the shortest path in the taxonomy"),
    "wup": _taxonomy("baselines.taxonomy:WuPalmer", "Wu and Palmer: depth of the common subsumer"),
    "lch": _taxonomy("baselines.taxonomy:LeacockChodorow", "Leacock and Chodorow: log path length", "0 to ln 2D"),
    "resnik": _information("baselines.taxonomy:Resnik", "Resnik: information in the common subsumer", "0 and up"),
    "jcn": _information("baselines.taxonomy:JiangConrath", "Jiang and Conrath: distance in information"),
    "lin": _information("baselines.taxonomy:Lin", "Lin: share of information in common"),
    "li": _taxonomy("baselines.taxonomy:Li", "Li et al.: path length and depth, as in STASIS"),
    "lesk": _word(
        "baselines.lesk:ExtendedLesk", "Extended Lesk: overlap of neighbouring glosses", "0 and up", cost="heavy"
    ),
    "gloss-vectors": _word(
        "baselines.gloss_vectors:GlossVectors", "Gloss Vectors: cosine of gloss contexts", cost="heavy"
    ),
    "align": _sentence("sentences.align:Align", "Words aligned by the walk, aware of degree and negation", aligns=True),
    "align-hybrid": _sentence(
        "sentences.hybrid:AlignHybrid",
        "`align` joined with a small embedding model",
        cost="heavy",
        aligns=True,
        private=("model",),
    ),
    "stasis": _sentence("baselines.stasis:Stasis", "STASIS (Li et al. 2006): taxonomy and word order", cost="heavy"),
    "fast": _sentence("baselines.fast:Fast", "FAST (Chandran et al. 2014): STASIS with fuzzy words", cost="heavy"),
    "lsa": _sentence("baselines.lsa:Lsa", "Latent semantic analysis, trained on the glosses", cost="heavy"),
}
"""Those that score a pair."""

INDEX_MEASURES: dict[str, Entry] = {
    "search": Entry("search", "search.measure:Search", "A query against texts: terms, the graph and word vectors"),
    "search-hybrid": Entry(
        "search",
        "search.measure:SearchHybrid",
        "`search` joined with a small embedding model",
        cost="heavy",
        private=("model",),
    ),
    **{name: entry for name, entry in MEASURES.items() if entry.aligns},
}
"""Those that an index can rank by."""

_ALL = MEASURES | INDEX_MEASURES
_CALLS = {"word": "score", "sentence": "compare", "search": "index"}


@dataclass(frozen=True, init=False, repr=False)
class Measure:
    """A measure's name with its parameters.

    >>> print(Measure("link-zkl", gamma=4))
    link-zkl(gamma=4)
    """

    name: str
    parameters: Mapping[str, Any] = field(hash=False)

    def __init__(self, name: str, /, **parameters: Any) -> None:
        if not isinstance(name, str) or name not in _ALL:
            raise InputError(f"There is no measure {name!r}. Choose from {', '.join(_ALL)}.")
        if parameters and (unknown := parameters.keys() - (known := _ALL[name].defaults())):
            has = f"It has {', '.join(known)}." if known else "It has none."
            raise InputError(f"The measure {name} has no parameter {min(unknown)!r}. {has}")
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "parameters", parameters)

    @classmethod
    def of(cls, measure: "str | Measure", kind: Kind | None = None) -> "Measure":
        """Take a name or a Measure, and check that it compares the right kind of thing, or else any pairs."""
        found = measure if isinstance(measure, Measure) else cls(measure)
        if kind == "search":
            if found.name not in INDEX_MEASURES:
                raise InputError(f"An index cannot rank by {found.name}. Choose from {', '.join(INDEX_MEASURES)}.")
        elif found.kind == "search" or (kind and found.kind != kind):
            raise InputError(f"{found.name} is a {found.kind} measure. Use it with `{_CALLS[found.kind]}`.")
        return found

    @property
    def entry(self) -> Entry:
        return _ALL[self.name]

    @property
    def kind(self) -> Kind:
        return self.entry.kind

    @property
    def key(self) -> bytes:
        """Equal for measures that score alike."""
        options = orjson.OPT_SORT_KEYS | orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS
        return orjson.dumps([self.name, self.parameters], default=repr, option=options)

    def scorer(self, snapshot: "Snapshot") -> "Scorer[Any]":
        return self.entry.scorer_class()(snapshot, *self.entry.arguments, **self.parameters)

    def __str__(self) -> str:
        settings = ", ".join(f"{name}={value}" for name, value in self.parameters.items())
        return f"{self.name}({settings})" if settings else self.name

    def __repr__(self) -> str:
        return f"Measure({', '.join([repr(self.name), *(f'{k}={v!r}' for k, v in self.parameters.items())])})"
