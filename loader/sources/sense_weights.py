"""The weight of a word's sense, from section 3.1 of Hughes and Ramage (2007)."""


def sense_weight(count: int, rank: int, first_in_synset: bool) -> float:
    """The sense's corpus count, plus 0.1, plus 1 for a word's first sense, plus 0.1 for a synset's first word.

    >>> sense_weight(42, 1, True), sense_weight(0, 5, False)
    (43.2, 0.1)
    """
    return round(count + 0.1 + (rank == 1) + 0.1 * first_in_synset, 1)
