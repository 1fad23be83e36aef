"""`disambiguate` against NLTK's Lesk, on running text."""

from nltk import wsd
from peers import Result, nltk_wordnet, rated_pairs, seconds, show

from lexwalk import Lexwalk


def run() -> list[Result]:
    sentences = [first for first, _ in rated_pairs("sentences/sts16-plagiarism")[0]]
    text = " ".join(sentences)
    words, lw = len(text.split()), Lexwalk()
    lw.disambiguate("Warm up the code.")

    def afresh() -> None:
        lw.close()
        lw.disambiguate("Open the snapshot.")

    ours = words / seconds(lambda: lw.disambiguate(text), before=afresh)
    with nltk_wordnet() as wordnet:
        tokens = [sentence.split() for sentence in sentences]
        lesk = seconds(
            lambda: [wsd.lesk(each, word, synsets=wordnet.synsets(word)) for each in tokens for word in each], 1
        )
    peer = f"NLTK's Lesk: {words / lesk:,.0f}"
    return [Result("`disambiguate`, words a second", f"{ours:,.0f}", peer, ours * lesk / words)]


if __name__ == "__main__":
    show(run())
