"""The commands that score one pair or a file of pairs."""

from lexwalk.relatedness.measures import Measure
from lexwalk.service.cli.app import Output, command
from lexwalk.service.cli.options import Params, WordMeasure, parse_params
from lexwalk.service.client import Lexwalk


@command()
def score(lw: Lexwalk, a: str, b: str, measure: WordMeasure = "related", params: Params = None) -> Output:
    """Score how close two words are. Example: lexwalk score coast shore"""
    chosen = Measure(measure, **parse_params(params))
    value = lw.score(a, b, chosen)
    return Output({"a": a, "b": b, "measure": str(chosen), "score": value}, f"{value:.3f}")
