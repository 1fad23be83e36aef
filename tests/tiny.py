"""A WordNet small enough to work out by hand, written in Princeton's file format."""

from collections import defaultdict
from pathlib import Path

# name: (words, gloss, pointers). A word's senses are ranked in this order. Only one direction of a pointer is listed.
SYNSETS = {
    "entity.n": (["entity"], "that which exists", []),
    "animal.n": (["animal", "beast"], "a living entity", [("@", "entity.n")]),
    "pet.n": (["pet"], "an animal kept at home", [("@", "animal.n")]),
    "canine.n": (["canine"], "an animal with long teeth", [("@", "animal.n")]),
    "dog.n": (
        ["dog", "domestic_dog"],
        'a canine kept as a pet; "the dog barked"',
        [("@", "canine.n"), ("@", "pet.n"), ("%p", "tail.n")],
    ),
    "wolf.n": (["wolf"], "a large wild canine", [("@", "canine.n")]),
    "cat.n": (["cat"], "a small pet that hunts mice", [("@", "pet.n")]),
    "mouse.n": (["mouse"], "a tiny animal with a tail", [("@", "animal.n")]),
    "lassie.n": (["Lassie"], "a dog in films", [("@i", "dog.n")]),
    "tail.n": (["tail"], "the rear part of an animal", [("@", "entity.n")]),
    "food.n": (["food"], "what animals eat", [("@", "entity.n")]),
    "frank.n": (["frank", "hot_dog", "dog"], "a sausage eaten hot", [("@", "food.n")]),
    "oven.n": (["oven"], "a hot box to bake food in", [("@", "entity.n")]),
    "eat.v": (["eat"], 'take in food; "the cat ate a hot dog"', []),
    "cook.v": (["cook"], "make food hot", []),
    "bake.v": (["bake"], "cook in an oven", [("@", "cook.v")]),
    "chase.v": (["chase", "dog"], "go after", []),
    "hot.a": (["hot"], "of high temperature", [("!", "cold.a")]),
    "cold.a": (["cold"], "of low temperature", []),
    "large.a": (["large", "big"], "above average in size", [("!", "small.a")]),
    "small.a": (["small"], "below average in size", []),
    "tiny.s": (["tiny"], "very small", [("&", "small.a")]),
    "huge.s": (["huge"], "very large", [("&", "large.a")]),
    "seldom.r": (["seldom", "rarely"], "not often", []),
}
WITH_OFFENSIVE = SYNSETS | {
    "obscenity.n": (["obscenity"], "an indecent word", [("@", "entity.n")]),
    "mutt.n": (["muttface", "tail"], "a rude name", [("@", "wolf.n"), ("@", "oven.n"), (";u", "obscenity.n")]),
    "cat.n": (["cat", "pussy"], "a small pet that hunts mice", [("@", "pet.n")]),
}
"""A usage domain marks both words of mutt.n, and the shipped table marks "pussy" by its sense key."""
COUNTS = {("dog", "dog.n"): 42, ("cat", "cat.n"): 18, ("eat", "eat.v"): 61, ("dog", "chase.v"): 2}
IRREGULAR = {"noun": "mice mouse\nwolves wolf\n", "verb": "ate eat\neaten eat\n", "adj": "bigger big\n", "adv": ""}

_FILES = {"n": "noun", "v": "verb", "a": "adj", "s": "adj", "r": "adv"}
_INVERSE = {"@": "~", "@i": "~i", "%p": "#p", "!": "!", "&": "&", ";u": "-u"}
_LEXICOGRAPHER_FILE = {"n": 5, "v": 34, "a": 0, "s": 0, "r": 2}
_HEADER = "  1 WordNet 0.1 Copyright nobody\n"


def write_wordnet(folder: Path, synsets=SYNSETS) -> Path:
    pointers = defaultdict(list)
    for name, (_, _, own) in synsets.items():
        for symbol, other in own:
            pointers[name].append((symbol, other))
            pointers[other].append((_INVERSE[symbol], name))

    def line(name, offsets):
        (words, gloss, _), pos = synsets[name], name[-1]
        links = "".join(
            f" {symbol} {offsets[other]:08} {other[-1].replace('s', 'a')} {'0101' if symbol == '!' else '0000'}"
            for symbol, other in pointers[name]
        )
        head = f"{offsets[name]:08} {_LEXICOGRAPHER_FILE[pos]:02} {pos} {len(words):02x}"
        return f"{head} {' '.join(f'{word} 0' for word in words)} {len(pointers[name]):03}{links} | {gloss}\n"

    offsets, ends = {}, defaultdict(lambda: len(_HEADER))
    for name in synsets:
        offsets[name] = ends[_FILES[name[-1]]]
        ends[_FILES[name[-1]]] += len(line(name, defaultdict(int)))

    files, senses = defaultdict(lambda: _HEADER), defaultdict(list)
    for name, (words, _, _) in synsets.items():
        files[f"data.{_FILES[name[-1]]}"] += line(name, offsets)
        for word in words:
            senses[word.lower(), name[-1].replace("s", "a")].append(name)
    files["index.sense"] = ""
    for (word, pos), names in sorted(senses.items()):
        places = " ".join(f"{offsets[name]:08}" for name in names)
        files[f"index.{_FILES[pos]}"] += f"{word} {pos} {len(names)} 0 {len(names)} 0 {places}\n"
        for rank, name in enumerate(names, 1):
            head = f"{pointers[name][0][1][:-2]}:00" if name[-1] == "s" else ":"
            key = f"{word}%{'nvars'.index(name[-1]) + 1}:{_LEXICOGRAPHER_FILE[name[-1]]:02}:{rank - 1:02}:{head}"
            files["index.sense"] += f"{key} {offsets[name]:08} {rank} {COUNTS.get((word, name), 0)}\n"
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in (files | {f"{part}.exc": text for part, text in IRREGULAR.items()}).items():
        (folder / name).write_bytes(text.encode())
    return folder
