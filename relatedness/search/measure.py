"""The `search` and `search-hybrid` measures: their parameters, and what they need beside the texts."""

from typing import TYPE_CHECKING, Any

from lexwalk.checks import number
from lexwalk.relatedness.search.static_table import open_table
from lexwalk.relatedness.snapshot.snapshot import Snapshot

if TYPE_CHECKING:
    from lexwalk.relatedness.words.embedding import Embedder

_STATIC_SHARE = 0.35
_HYBRID_SHARES = 0.1, 0.5


class Search:
    """Unlike the other measures it scores no pairs, as it needs the statistics of a whole collection."""

    embedder: "Embedder | None" = None

    def __init__(self, snapshot: Snapshot, *, feedback: float = 0.5, contrasts: float = 1, usage: float = 1) -> None:
        self.snapshot, self.table = snapshot, open_table(snapshot.folder)
        self.feedback, self.contrasts = number("feedback", feedback, 0, 1), number("contrasts", contrasts, 0, 1)
        self.usage = number("usage", usage, 0, 1)
        self.shares = {"static": _STATIC_SHARE} if self.table else {}
        """Of the score, for each kind of embedding. The terms have the rest."""
        self.basis = "static" if self.table else "terms"
        """Names what the stored vectors come from."""

    @classmethod
    def parameters(cls) -> dict[str, Any]:
        return dict(Search.__init__.__kwdefaults__ or {})


class SearchHybrid(Search):
    def __init__(self, snapshot: Snapshot, *, model: Any = None, **parameters: float) -> None:
        from lexwalk.relatedness.words.embedding import load_embedder

        super().__init__(snapshot, **parameters)
        self.embedder = load_embedder(snapshot, model)
        self.shares = dict.fromkeys(self.shares, _HYBRID_SHARES[0]) | {"sentence": _HYBRID_SHARES[1]}
        self.basis += f" {self.embedder.fingerprint}"

    @classmethod
    def parameters(cls) -> dict[str, Any]:
        return {"model": None} | Search.parameters()
