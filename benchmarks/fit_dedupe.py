"""The evidence for `dedupe`'s default threshold, from the training parts of the STS benchmark and SICK.

A wrong merge loses a text and a missed one does not. So the default is the lowest threshold at which, in each file,
people rated four in five of the merged pairs at least 4 of 5.
"""

import numpy as np
from peers import rated_pairs

from lexwalk import Lexwalk

if __name__ == "__main__":
    align = Lexwalk()._scorer("align")
    for name in ("stsb-train", "sick-train"):
        pairs, ratings = rated_pairs(f"sentences/{name}")
        items, left = [align.prepare(text) for pair in pairs for text in pair], np.arange(0, 2 * len(pairs), 2)
        scores = align.pairs(items, left, left + 1) * [items[at].facts == items[at + 1].facts for at in left]
        right, equivalent = np.array(ratings) >= 4, np.array(ratings) >= 4.8
        for least in np.arange(0.7, 0.99, 0.05):
            merged = scores >= least
            print(
                f"{name} at {least:.2f}: {merged.sum()} merges, {right[merged].mean():.0%} rated 4 or more;",
                f"{merged[equivalent].mean():.0%} of the pairs rated 4.8 or more",
            )
