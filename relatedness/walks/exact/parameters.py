"""What can be set about a walk, checked once."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any

from lexwalk.checks import number, whole
from lexwalk.errors import InputError

TITLES = {"link": "MarkovLink", "gloss": "MarkovGloss", "joined": "MarkovJoined"}
MODELS = tuple(TITLES)
NORMALISATIONS = ("leaky", "leaky-senses", "types", "pooled")

RETURN_PROBABILITY = 0.1
NORMALISATION = "leaky"
TOLERANCE = 1e-6
MAX_ITERATIONS = 2000

_FINEST_TOLERANCE = 1e-12
_HEAVIEST = 1e12

EdgeWeights = Mapping[str, float | tuple[float, float]]
"""By edge type. A relation also takes a pair: along its stored direction, and against it."""


@dataclass(frozen=True)
class Parameters:
    """Make one with `Parameters.of`."""

    model: str
    return_probability: float = RETURN_PROBABILITY
    edge_weights: tuple[tuple[str, tuple[float, float]], ...] = ()
    normalisation: str = NORMALISATION
    tolerance: float = TOLERANCE
    max_iterations: int = MAX_ITERATIONS

    @classmethod
    def of(cls, model: Any, given: Mapping[str, Any]) -> "Parameters":
        check_names(given)
        values = {**vars(cls(model)), "edge_weights": None, **given}
        return cls(
            one_of("model", model, MODELS),
            number("return_probability", values["return_probability"], 0, 1, strictly=True),
            _edge_weights(values["edge_weights"]),
            one_of("normalisation", values["normalisation"], NORMALISATIONS),
            number("tolerance", values["tolerance"], _FINEST_TOLERANCE, 1),
            whole("max_iterations", values["max_iterations"]),
        )

    @property
    def leaks(self) -> bool:
        """Whether columns sum to less than 1, the rest being the paper's link to "nowhere"."""
        return self.normalisation.startswith("leaky")

    @property
    def system(self) -> "Parameters":
        """Equal for walks that solve the same equations, however closely."""
        return Parameters(self.model, self.return_probability, self.edge_weights, self.normalisation)


NAMES = tuple(each.name for each in fields(Parameters)[1:])


def check_names(names: Iterable[str]) -> None:
    if unknown := set(names).difference(NAMES):
        raise InputError(f"A walk has no parameter {min(unknown)!r}. It has {', '.join(NAMES)}.")


def one_of(name: str, value: Any, choices: tuple[str, ...]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r:.80}.")
    return value


def _edge_weights(given: Any) -> tuple[tuple[str, tuple[float, float]], ...]:
    if given is None:
        return ()
    if not isinstance(given, Mapping):
        raise InputError(f"edge_weights must map edge types to weights, such as {{'ANTONYM': 0}}, not {given!r:.80}.")
    weights = {}
    for type, weight in given.items():
        pair = weight if isinstance(weight, tuple | list) and len(weight) == 2 else (weight, weight)
        along, against = (number(f"The weight of {type}", each, 0, _HEAVIEST) for each in pair)
        weights[str(type)] = along, against
    return tuple(sorted(weights.items()))
