"""How common each word is in English text."""

from lexwalk.relatedness.snapshot.columns import Columns
from lexwalk.relatedness.snapshot.snapshot import Snapshot, index

SLIPS_PER_USE = 0.05
"""No misspelling is written more often than this, for each use of the right word."""
UNCOUNTED = 1e-7
"""The highest frequency that a word missing from the list can have."""

_COUNTED_WORDS = 60_000


@index("frequencies", 1)
def _columns(_: Snapshot) -> Columns:
    from wordfreq import get_frequency_dict  # It is slow to import, so its figures are kept with the snapshot.

    shares = get_frequency_dict("en", "large")
    common = sorted(shares, key=shares.__getitem__, reverse=True)[:_COUNTED_WORDS]
    return {"shares": [{word: float(f"{shares[word]:.3g}") for word in common}]}


def frequencies(snapshot: Snapshot) -> dict[str, float]:
    """The share of text that each common word has, from wordfreq. Get it with `snapshot.view(frequencies)`."""
    return snapshot.view(_columns)["shares"][0]
