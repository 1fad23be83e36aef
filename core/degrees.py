"""The six fuzzy scales. A value lies in -1..1, and each fifth of that range is a class."""

CLASSES = {
    "size": ("very small", "small", "average", "large", "very large"),
    "temperature": ("very cold", "cold", "mild", "hot", "very hot"),
    "goodness": ("very bad", "bad", "fair", "good", "very good"),
    "frequency": ("very rare", "rare", "occasional", "frequent", "very frequent"),
    "age": ("very young", "young", "middle-aged", "old", "very old"),
    "membership": ("very low", "low", "partial", "high", "very high"),
}
"""The classes of each category, from level -2 to level 2."""

LEVELS = range(-2, 3)
CLASS_WIDTH = 0.4

UNRATED = "unrated"
"""How the source of a value starts if the word took that value from its neighbours in WordNet."""


def level(value: float) -> int:
    """The class of a value, from -2 to 2. A value on a boundary belongs to the outer class.

    >>> level(-0.77), level(0.19), level(0.2), level(1)
    (-2, 0, 1, 2)
    """
    steps = int(abs(value) >= 0.2) + int(abs(value) >= 0.6)
    return steps if value > 0 else -steps


def rescaled(value: float) -> float:
    """The value within its class, from -1 at the class's lower end to 1 at its upper end.

    >>> rescaled(-1), rescaled(0.4), rescaled(0.5)
    (-1.0, 0.0, 0.5)
    """
    return round((value - level(value) * CLASS_WIDTH) / (CLASS_WIDTH / 2), 9) + 0.0
