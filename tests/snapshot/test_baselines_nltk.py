"""The taxonomy measures against NLTK's, on thousands of random pairs of synsets."""

import random
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from nltk.corpus.reader.wordnet import WordNetICCorpusReader
from nltk_wordnet import nltk_reader

from lexwalk import Measure
from lexwalk.loader.sources.wordnets import wordnet_folder

LOOP = {2422663, 2423762}


@pytest.fixture(scope="module")
def wordnet(lw):
    with nltk_reader(wordnet_folder("3.0", lw.settings.cache)) as reader:
        yield reader


def above(synset):
    return sorted(synset._shortest_hypernym_paths(False))


@pytest.fixture(scope="module")
def synsets(wordnet):
    """NLTK cannot tell the depth of the verbs under the hypernym loop."""
    verbs = [verb for verb in wordnet.all_synsets("v") if LOOP.isdisjoint(each.offset() for each in above(verb))]
    found = {"n": list(wordnet.all_synsets("n")), "v": verbs}
    for pos, needs_root in (("n", False), ("v", True)):
        wordnet._max_depth[pos, needs_root] = max(each.max_depth() for each in found[pos]) + needs_root
    return found


@pytest.fixture(scope="module")
def pairs(synsets):
    """Strangers, who mostly meet at the top, and as many relatives."""
    draw, found = random.Random(0), []
    for candidates in synsets.values():
        for synset in draw.sample(candidates, 1200):
            relative = draw.choice(above(synset))
            for _ in range(draw.randrange(3)):
                relative = draw.choice(sorted(relative.hyponyms()) or [relative])
            found += [(synset, draw.choice(candidates)), (synset, relative)]
    verbs = set(synsets["v"])
    return [(a, b) for a, b in found if a != b and (b.pos() == "n" or b in verbs)]


@pytest.fixture(scope="module")
def ic_file(wordnet, synsets):
    draw, counts = random.Random(1), Counter()
    for synset in (*synsets["n"], *synsets["v"]):
        counts.update(dict.fromkeys(above(synset), draw.randrange(1, 50)))
    tops = {each for each in counts if not each.hypernyms() + each.instance_hypernyms()}
    lines = (f"{each.offset()}{each.pos()} {count}{' ROOT' * (each in tops)}\n" for each, count in counts.items())
    # NLTK reads only from its own folders.
    file = Path(wordnet.root.path, "ic-test.dat")
    file.write_text("wnver::test\n" + "".join(lines))
    return file


@pytest.mark.parametrize("simulate_root", [True, False])
@pytest.mark.parametrize("name", ["path", "lch", "wup"])
def test_path_measures_equal_the_better_of_nltks_two_orders(lw, pairs, name, simulate_root):
    def theirs(a, b):
        return getattr(a, f"{name}_similarity")(b, simulate_root=simulate_root)

    expected = np.array([(theirs(a, b), theirs(b, a)) for a, b in pairs], float).max(axis=1)
    ours = lw.score_pairs(pairs, Measure(name, simulate_root=simulate_root), report=lambda _: None)
    assert len(pairs) > 4000
    np.testing.assert_allclose(ours, expected, rtol=1e-12)


@pytest.mark.parametrize(("name", "method"), [("resnik", "res"), ("lin", "lin"), ("jcn", "jcn")])
def test_information_measures_equal_nltks_on_one_file(lw, pairs, ic_file, name, method):
    pairs = [pair for pair in pairs if name != "jcn" or all(each.name() != "entity.n.01" for each in pair)]
    ic = WordNetICCorpusReader(str(ic_file.parent), [ic_file.name]).ic(ic_file.name)
    expected = np.array([getattr(a, f"{method}_similarity")(b, ic) for a, b in pairs])
    expected = expected / (1 + expected) if name == "jcn" else expected
    np.testing.assert_allclose(lw.score_pairs(pairs, Measure(name, ic=ic_file)), expected, atol=1e-9)


def test_where_nltk_is_under_one_or_asymmetric_we_are_not(lw, wordnet):
    dog, bake, create = map(wordnet.synset, ("dog.n.01", "bake.v.02", "make.v.03"))
    assert dog.wup_similarity(dog) < 1
    assert lw.score(dog, dog, "wup") == 1
    assert bake.wup_similarity(create) < create.wup_similarity(bake)
    assert lw.score(bake, create, "wup") == lw.score(create, bake, "wup") == create.wup_similarity(bake)
