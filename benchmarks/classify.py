"""The speed of `classify` from raw text, beside all-MiniLM-L6-v2 on ONNX Runtime, which runs on all cores."""

from typing import Any

from peers import Result, seconds, show
from routing_tasks import INTENTS, intents
from sentences import PEER

from lexwalk import Lexwalk
from lexwalk.relatedness.words.embedding import load_embedder

_SINGLES = 200


def new_client() -> Lexwalk:
    """It has opened its indexes, and has seen no word of the input."""
    lw = Lexwalk()
    lw.index([]).scorer.table.pieces.cache_clear()
    lw.index(["A colossal aardvark", "No yodelling"]).classify(["It is not hugee."])
    return lw


def compared(name: str) -> list[Result]:
    (examples, labels), (texts, _) = (zip(*intents(f"{name}-{part}"), strict=True) for part in ("examples", "dev"))
    embed, clients = load_embedder(Lexwalk().snapshot).embed, []

    def ours() -> Any:
        return clients[-1].index(examples, labels=labels).classify(texts)

    cold = seconds(ours, before=lambda: clients.append(new_client()))
    theirs, warm = seconds(lambda: (embed(texts) @ embed(examples).T).argmax(axis=1)), seconds(ours)
    index, few = clients[-1].index(examples, labels=labels), texts[:_SINGLES]
    one, their_one = (seconds(lambda call=call: [call([text]) for text in few]) for call in (index.classify, embed))

    def rate(work: str, taken: float) -> Result:
        count = len(examples) + len(texts)
        peer = f"{PEER}: {count / theirs:,.0f} texts/s"
        return Result(work, f"{count / taken:,.0f} texts/s", peer, theirs / taken)

    times = f"{1000 * one / _SINGLES:.1f} ms", f"{PEER}: {1000 * their_one / _SINGLES:.1f} ms"
    return [
        rate(f"`index` and `classify` on {name}-dev, every word new", cold),
        rate("The same, with its words seen before", warm),
        Result("`classify`, one text", *times, their_one / one),
    ]


def run() -> list[Result]:
    return [result for name in INTENTS for result in compared(name)]


if __name__ == "__main__":
    show(run())
