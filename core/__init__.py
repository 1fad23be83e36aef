"""How related are these words or sentences, and why?"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from lexwalk.errors import (
    ConvergenceError,
    DatabaseError,
    DownloadError,
    InputError,
    InvalidGraphError,
    LexwalkError,
    LimitError,
    MissingExtraError,
    NotApplicableError,
    SnapshotError,
    UnknownWordError,
)

if TYPE_CHECKING:
    from lexwalk.graph import Graph
    from lexwalk.relatedness.measures import Measure
    from lexwalk.relatedness.walks.exact.divergences import cosine, jaccard, js, kl, skew, zkl
    from lexwalk.service.client import Lexwalk
    from lexwalk.service.langchain import LexwalkRetriever as LexwalkRetriever
    from lexwalk.service.langchain import VerdictCache as VerdictCache
    from lexwalk.service.vectorizer import LexwalkClassifier as LexwalkClassifier
    from lexwalk.service.vectorizer import WalkVectorizer as WalkVectorizer

# The classes for scikit-learn and LangChain need extras, so a star import leaves them out.
__all__ = [
    "ConvergenceError",
    "DatabaseError",
    "DownloadError",
    "Graph",
    "InputError",
    "InvalidGraphError",
    "Lexwalk",
    "LexwalkError",
    "LimitError",
    "Measure",
    "MissingExtraError",
    "NotApplicableError",
    "SnapshotError",
    "UnknownWordError",
    "cosine",
    "jaccard",
    "js",
    "kl",
    "skew",
    "zkl",
]

_LAZY = {
    "Graph": "lexwalk.graph",
    "Lexwalk": "lexwalk.service.client",
    "Measure": "lexwalk.relatedness.measures",
    **dict.fromkeys(["LexwalkClassifier", "WalkVectorizer"], "lexwalk.service.vectorizer"),
    **dict.fromkeys(["LexwalkRetriever", "VerdictCache"], "lexwalk.service.langchain"),
    **dict.fromkeys(["cosine", "jaccard", "js", "kl", "skew", "zkl"], "lexwalk.relatedness.walks.exact.divergences"),
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'lexwalk' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name]), name)
