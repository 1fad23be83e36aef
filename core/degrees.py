"""The fuzzy scales. A value lies in -1..1, and each fifth of that range is a class."""

from typing import TYPE_CHECKING

from lexwalk.schema import IN_CATEGORY

if TYPE_CHECKING:
    from lexwalk.graph import Graph

PAPER_CLASSES = {
    "size": ("very small", "small", "average", "large", "very large"),
    "temperature": ("very cold", "cold", "mild", "hot", "very hot"),
    "goodness": ("very bad", "bad", "fair", "good", "very good"),
    "frequency": ("very rare", "rare", "occasional", "frequent", "very frequent"),
    "age": ("very young", "young", "middle-aged", "old", "very old"),
    "membership": ("very low", "low", "partial", "high", "very high"),
}
"""The six scales of Chandran et al., each with its classes from level -2 to level 2."""

SURVEY_CLASSES = {
    "agreement": ("strongly disagree", "disagree", "undecided", "agree", "strongly agree"),
    "likelihood": ("very unlikely", "unlikely", "possible", "likely", "very likely"),
    "satisfaction": ("very dissatisfied", "dissatisfied", "neutral", "satisfied", "very satisfied"),
    "price": ("very cheap", "cheap", "moderately priced", "expensive", "very expensive"),
    "speed": ("very slow", "slow", "steady", "fast", "very fast"),
    "difficulty": ("very easy", "easy", "manageable", "difficult", "very difficult"),
    "importance": ("very unimportant", "unimportant", "moderately important", "important", "very important"),
}
"""The scales of surveys and reviews. A graph of format 3 or less lacks them."""

CLASSES = PAPER_CLASSES | SURVEY_CLASSES
"""The shipped scales. `stored_classes` gives those of a graph, with the user's own."""

TREE = ((2, 1), (1, 0), (2, 3), (3, 4))
"""The SUBSUMES edges among a scale's five classes, by position."""

LEVELS = range(-2, 3)
CLASS_WIDTH = 0.4

UNRATED = "unrated"
"""How the source of a value starts if the word took that value from its neighbours in WordNet."""
ANSWER = "model-labelled answer"
"""The source of the survey answers, such as "every time", that lie on the paper's scales and that FAST ignores."""


def class_node(category: str, name: str) -> str:
    """The name of the node for a class of a user's scale. Nodes' names are unique, and many scales have a "low"."""
    return f"{category}: {name}"


def class_name(category: str, node: str) -> str:
    """
    >>> class_name("heat", "heat: mild"), class_name("temperature", "mild")
    ('mild', 'mild')
    """
    return node.removeprefix(class_node(category, ""))


def stored_classes(graph: "Graph") -> dict[str, dict[int, str]]:
    """For each category of a graph, the names of its FuzzyClass nodes by level."""
    categories, classes, edges = graph.nodes["FuzzyCategory"], graph.nodes["FuzzyClass"], graph.table(IN_CATEGORY)
    found: dict[str, dict[int, str]] = {name: {} for name in categories["name"]}
    for start, end in zip(edges["start"], edges["end"], strict=True):
        found[categories["name"][end]][int(classes["level"][start])] = classes["name"][start]
    return found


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
