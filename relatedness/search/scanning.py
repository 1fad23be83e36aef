"""The kernels of the estimate. The terms of text i, and their weights, are at `starts[i] : starts[i + 1]`."""

import numpy as np

from lexwalk.relatedness.compiled import kernel
from lexwalk.relatedness.sentences.matching import agreement
from lexwalk.relatedness.sentences.model import Model


@kernel(inline="always")
def _estimate(
    rows: np.ndarray,
    weights: np.ndarray,
    table: np.ndarray,
    own: np.ndarray,
    best: np.ndarray,
    glue: float,
    model: Model,
) -> float:
    """The agreement of two texts, if each term is matched with the closest of the other's.

    `table[rows[i]]` has the similarities of one text's term i to the terms of the other, which weigh `own`.
    """
    best[:] = 0
    theirs = mine = total = 0.0
    for at in range(len(rows)):
        closest = np.float32(0)
        for place in range(len(own)):
            value = table[rows[at], place]
            closest, best[place] = max(closest, value), max(best[place], value)
        theirs, total = theirs + weights[at] * (1 - closest), total + weights[at]
    for place in range(len(own)):
        mine, total = mine + own[place] * (1 - best[place]), total + own[place]
    return agreement(theirs, mine, total, glue, model)


@kernel
def scan(
    starts: np.ndarray,
    terms: np.ndarray,
    weights: np.ndarray,
    glue: np.ndarray,
    table: np.ndarray,
    own: np.ndarray,
    model: Model,
) -> np.ndarray:
    """Estimate every text against a query. `table` has a row for each term, and a column for each of the query's.

    `glue` is summed over each text and the query.
    """
    estimates, best = np.empty(len(starts) - 1, np.float32), np.empty(len(own), np.float32)
    for text in range(len(estimates)):
        start, stop = starts[text], starts[text + 1]
        estimates[text] = _estimate(terms[start:stop], weights[start:stop], table, own, best, glue[text], model)
    return estimates


@kernel
def probe(
    texts: np.ndarray,
    starts: np.ndarray,
    terms: np.ndarray,
    weights: np.ndarray,
    glue: np.ndarray,
    alike_starts: np.ndarray,
    alike: np.ndarray,
    similarities: np.ndarray,
    holder_starts: np.ndarray,
    holders: np.ndarray,
    costs: np.ndarray,
    kinds: np.ndarray,
    allowed: np.ndarray,
    least: float,
    most: int,
    dearest: float,
    model: Model,
) -> tuple[np.ndarray, np.ndarray]:
    """Pair each of `texts` with the `most` best earlier, allowed texts of its kind whose estimate reaches `least`.

    They are found through the text's terms. After the first, a term that costs more visits than `dearest` is left out.
    """
    size = len(starts) - 1
    seen, found, estimates = np.full(size, -1, np.int32), np.empty(size, np.int32), np.empty(size, np.float32)
    row_of, rows = np.zeros(len(costs), np.int32), np.empty(np.diff(starts).max(), np.int32)
    left, right = [np.int32(0)][:0], [np.int32(0)][:0]
    for text in texts:
        mine, own = terms[starts[text] : starts[text + 1]], weights[starts[text] : starts[text + 1]]
        # Only terms that are like one of this text's get a row in the table. All others share row 0.
        height = 1
        for term in mine:
            for other in alike[alike_starts[term] : alike_starts[term + 1]]:
                if not row_of[other]:
                    row_of[other], height = height, height + 1
        table, best = np.zeros((height, len(mine)), np.float32), np.empty(len(mine), np.float32)
        for place, term in enumerate(mine):
            for at in range(alike_starts[term], alike_starts[term + 1]):
                table[row_of[alike[at]], place] = similarities[at]
        # A text that misses all the terms visited so far is too far off, so the commonest are never visited.
        count, visited, whole = 0, 0.0, float(own.sum())
        for place in np.argsort(costs[mine] / own):
            if agreement(visited, 0.0, 2 * whole - visited, glue[text], model) < least:
                break
            if visited and costs[mine[place]] > dearest:
                continue
            visited += own[place]
            for term in alike[alike_starts[mine[place]] : alike_starts[mine[place] + 1]]:
                for other in holders[holder_starts[term] : holder_starts[term + 1]]:
                    if other >= min(text, len(allowed)):
                        break
                    if seen[other] == text or not allowed[other] or kinds[other] != kinds[text]:
                        continue
                    seen[other], start, length = text, starts[other], starts[other + 1] - starts[other]
                    for at in range(length):
                        rows[at] = row_of[terms[start + at]]
                    estimate = _estimate(
                        rows[:length],
                        weights[start : start + length],
                        table,
                        own,
                        best,
                        glue[text] + glue[other],
                        model,
                    )
                    if estimate >= least:
                        found[count], estimates[count], count = other, estimate, count + 1
        if count > most:
            found[:most] = found[np.argsort(-estimates[:count], kind="mergesort")[:most]]
        for other in found[: min(count, most)]:
            left.append(np.int32(text))
            right.append(other)
        for term in mine:
            row_of[alike[alike_starts[term] : alike_starts[term + 1]]] = 0
    return np.array(left), np.array(right)
