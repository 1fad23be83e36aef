"""WordNet's names for a word's part of speech or sense: `dog#n`, `dog#n#1`, `dog.n.01`, offsets and sense keys."""

import re

from lexwalk.errors import InputError, UnknownWordError
from lexwalk.relatedness.lexicon.concept_ids import ConceptIds
from lexwalk.relatedness.lexicon.lemmas import Lemmas
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.schema import PARTS_OF_SPEECH, SENSE
from lexwalk.text.forms import fold
from lexwalk.text.languages import OFFSET

_TAGGED = re.compile(r"(.+)#([nvars])(?:#([0-9]+))?", re.DOTALL)
_SYNSET_NAME = re.compile(r"(.+)\.([nvars])\.([0-9]+)", re.DOTALL)
_SENSE_KEY = re.compile(r"(.+)%([1-5])(:[0-9]{2}:[0-9]{2}:.*)")


def part_of_speech(name: str) -> str:
    """The graph's letter for `n`, `noun`, `adj`, a satellite's `s` and the like."""
    letters = {word: letter for letter, word in PARTS_OF_SPEECH.items()} | {"s": "a", "adj": "a", "adv": "r"}
    letter = letters.get(str(name).lower(), str(name).lower())
    if letter not in PARTS_OF_SPEECH:
        raise InputError(f"{name!r} is not a part of speech. Use n, v, a or r.")
    return letter


def lemma_of(form: str) -> str:
    """
    >>> lemma_of("dog#n#1"), lemma_of("dog.n.01"), lemma_of("c#")
    ('dog', 'dog', 'c#')
    """
    match = _TAGGED.fullmatch(form) or _SYNSET_NAME.fullmatch(form)
    return match[1] if match else form


def read_notation(lemmas: Lemmas, text: str, form: str) -> Reading | None:
    """None if the form is no notation, or its word is unknown."""
    words = lemmas.vocabulary
    if match := _TAGGED.fullmatch(form):
        return _read_tagged(lemmas, text, match[1], part_of_speech(match[2]), match[3])
    if match := _SYNSET_NAME.fullmatch(form):
        row = words.synsets_by_name.get(text.strip(), words.synsets_by_name.get(form))
        if row is None:  # NLTK also takes the synset's other lemmas, as in domestic_dog.n.01.
            return _read_tagged(lemmas, text, match[1], part_of_speech(match[2]), match[3])
        return lemmas.synset(lemmas.snapshot.view(ConceptIds).meant(row))
    if match := OFFSET.fullmatch(form):
        if (row := words.synsets_by_id.get(f"{match[1]}-{part_of_speech(match[2])}")) is None:
            raise UnknownWordError(text, f"{lemmas.graph.name} has no synset {text}. Offsets differ between versions.")
        return lemmas.synset(row)
    if match := _SENSE_KEY.fullmatch(form):
        return _read_key(lemmas, text, *match.groups())
    lemma, _, tag = form.partition("#")
    if tag and lemmas.find(lemma):
        raise InputError(f"{text!r} is not a word's name. Write {lemma}, {lemma}#n or {lemma}#n#1 (n, v, a or r).")
    return None


def _read_tagged(lemmas: Lemmas, text: str, lemma: str, pos: str, number: str | None) -> Reading | None:
    words = lemmas.vocabulary
    reading = lemmas.lemma(lemma, pos)
    if reading is None:
        if not (other := lemmas.respelled(lemma)):
            return None
        has = " and ".join(words.names[row] for row in lemmas.words(other) if words.total[row])
        raise UnknownWordError(text, f"{lemmas.graph.name} has no {PARTS_OF_SPEECH[pos]} {lemma!r}, only {has}.")
    if number is None:
        return reading
    row = lemmas.words(reading)[0]
    synsets = words.synset[words.senses(row)]
    if not 1 <= int(number) <= len(synsets):
        raise UnknownWordError(text, f"There is no {text}: the senses of {words.names[row]} end at {len(synsets)}.")
    return lemmas.synset(synsets[int(number) - 1])


def _read_key(lemmas: Lemmas, text: str, lemma: str, type: str, rest: str) -> Reading:
    words, keys = lemmas.vocabulary, lemmas.graph.table(SENSE)["key"]
    wanted = {f"{lemma}%{each}{rest}" for each in ("35" if type in "35" else type)}
    for row in lemmas.rows([lemma], PARTS_OF_SPEECH):
        for edge, synset in zip(words.edge[words.senses(row)], words.synset[words.senses(row)], strict=True):
            if fold(keys[edge]) in wanted:
                return lemmas.synset(synset)
    raise UnknownWordError(text, f"{lemmas.graph.name} has no sense key {text}. `senses {lemma}` lists the word's.")
