"""Finds slurs and obscenities in what lexwalk lists."""

import re

RUDE = re.compile(r"\b(fuck\w*|shit\w*|arse|ass|fag|fagg?ot|poof|poove|nigg\w+|kike|cunt|pansy|nance)\b")


def words(found):
    return " ".join(each.word for each in found)
