"""The words that a search can put for a word: they share its everyday sense, and are used like it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from lexwalk.degrees import UNRATED
from lexwalk.relatedness.lexicon.foreign_words import ForeignWords
from lexwalk.relatedness.lexicon.inflecting import Inflector
from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.marks import synonym_groups
from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.lexicon.readings import Reading
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.lexicon.written_forms import spellings_of
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.relatedness.words.ancestry import Polarity
from lexwalk.relatedness.words.everyday_senses import EverydaySenses
from lexwalk.relatedness.words.familiarity import Familiarity
from lexwalk.relatedness.words.lessons import APART, SYNONYMOUS
from lexwalk.relatedness.words.neighbors import forms_of, parts_of_speech, scores_with
from lexwalk.relatedness.words.other_spellings import OtherSpellings
from lexwalk.relatedness.words.similar import Similar
from lexwalk.relatedness.words.synonym_evidence import LEAST_SHARE, Evidence, Tie, Trust
from lexwalk.schema import GRADED_AS, SENSE, relation
from lexwalk.text.forms import fold, run_together

_OF_ONE_DEGREE = 0.7
"""The least score of two adjectives that share only a fuzzy class, which holds "tall" as well as "wide"."""
_CONCRETE = (
    "adj.",
    *(f"noun.{kind}" for kind in "animal artifact body food location object person plant substance".split()),
)
"""The lexicographer files of things and their qualities."""


class SynonymFinder:
    """Finds synonyms among the given words, or among all."""

    def __init__(self, snapshot: Snapshot, words: Sequence[Reading] | None, pos: str | None) -> None:
        self._snapshot, self._pos, self._lexicon = snapshot, pos, snapshot.view(Lexicon)
        self._scorer, self._polarity = snapshot.view(Similar), snapshot.view(Polarity)
        self._everyday, self._marks = snapshot.view(EverydaySenses), snapshot.view(Offensive)
        self._parts, self._groups = snapshot.view(parts_of_speech), snapshot.view(synonym_groups)
        self._familiarity, self._inflector = snapshot.view(Familiarity), snapshot.view(Inflector)
        self._words = words
        self._given: dict[int, list[Reading]] | None = None
        if words is not None:
            self._given = defaultdict(list)
            for word in words:
                for synset in word.synsets:
                    self._given[synset].append(word)

    def of(self, query: Reading, k: int, least: float, offensive: bool) -> list[tuple[str, float]]:
        """The best `k` by `similar` that score at least `least`."""
        found = self._by_evidence(query, least, offensive)
        found |= {word.text: score for word, score in self._taught(query) if score >= least}
        return sorted(found.items(), key=lambda each: -each[1])[:k]

    def _taught(self, query: Reading) -> Iterator[tuple[Reading, float]]:
        """The words that were taught to be the same as the query, in its inflection."""
        lessons, form = self._scorer.lessons, fold(query.text)
        for word, score in lessons.candidates(query, self._words, query.foreign.rpartition("@")[2]):
            if score < SYNONYMOUS or (self._pos and self._pos not in self._parts[list(word.synsets)]):
                continue
            forms = []
            if query.synsets and form.isalpha() and form != (base := lessons.name(query)):
                pos = self._parts[query.synsets[int(np.argmax(query.weights))]]
                forms = self._inflected(word, fold(word.text), pos, form, base)
            yield from ((each, score) for each in forms or [word])

    def _by_evidence(self, query: Reading, least: float, offensive: bool) -> dict[str, float]:
        own, offensive = forms_of(self._lexicon, query), offensive or self._marks.is_query(query)
        bars = [
            (word, max(least, _OF_ONE_DEGREE) if evidence.tie is Tie.DEGREE else least)
            for word, evidence in self._candidates(query, offensive)
            if evidence.is_spaced_otherwise or own.isdisjoint(forms_of(self._lexicon, word))
        ]
        bars += [(word, least) for word in self._spellings(query, offensive)]
        bars = [(word, bar) for word, bar in bars if not self._opposed(query, word)]
        scores = scores_with(self._scorer, query, [word for word, _ in bars]).tolist()
        return {word.text: score for (word, bar), score in zip(bars, scores, strict=True) if score >= bar}

    def _spellings(self, query: Reading, offensive: bool) -> list[Reading]:
        if query.foreign or (self._pos and self._pos not in self._parts[list(query.synsets)]):
            return []
        words = list(map(self._scorer.prepare, self._snapshot.view(OtherSpellings).of(query)))
        if words and self._words is not None:
            forms = {fold(word.text) for word in words}
            words = [word for word in self._words if fold(word.text) in forms]
        return [word for word in words if offensive or self._marks.unmarked(word)]

    def _candidates(self, query: Reading, offensive: bool) -> Iterator[tuple[Reading, Evidence]]:
        """The words that have enough trust, in the query's inflection."""
        if query.note and not query.foreign:  # A word that was built from its parts has their senses.
            return
        form = fold(min(spellings_of(self._lexicon.graph, query)))
        as_written = (not query.foreign and self._lexicon.find(form)) or query
        links, chosen = self._everyday.linked(as_written), self._everyday.users_senses(query)
        zipf = self._familiarity.zipf
        for sense, share in self._shares(query, query if offensive else self._marks.harmless(query)).items():
            if sense in self._familiarity.people and sense not in chosen:  # Few who search for "parker" mean Charlie.
                continue
            needed = Trust.LIKELY if self._given is not None or sense in chosen else Trust.SURE
            base = self._lemma(as_written, sense) or form
            is_abstract = not self._lexicon.graph.nodes["Synset"]["lexname"][sense].startswith(_CONCRETE)
            if self._parts[sense] != "n" and "_" in base and run_together(base) == form:  # "Upon" is not "up on".
                continue
            for member, synset, tie in self._tied(query, base, sense) if share >= LEAST_SHARE or offensive else ():
                lemma = self._lemma(member, synset) or fold(member.text)
                link = max((links.get(token, 0) for token in self._everyday.tokens(member)), default=0)
                # The links are of the query's usual senses, and tell nothing of a chosen one, or of a phrase.
                is_telling = link or (base.isalpha() and self._everyday.linked(member) and sense not in chosen)
                if form != base and self._parts[synset] != self._parts[sense]:
                    continue
                for word in self._inflected(member, lemma, self._parts[sense], form, base):
                    if not (shown := word if offensive else self._marks.unmarked(word)) or synset not in shown.synsets:
                        continue
                    evidence = Evidence(
                        base,
                        lemma,
                        tie,
                        query_share=share,
                        word_share=self._shares(word, word).get(synset, 0),
                        link=link if is_telling else None,
                        rank=self._everyday.rank(as_written, member, link) if link else 0,
                        query_zipf=zipf(as_written),
                        zipf=zipf(member),
                        is_plain=self._familiarity.is_plain(lemma, synset),
                        is_abstract=is_abstract,
                    )
                    if synset == sense and (lemma, synset) in self._marks.senses:  # The caller asked for these.
                        evidence = evidence._replace(tie=Tie.USERS, query_share=1)
                    if evidence.trust >= needed:
                        yield word, evidence

    def _tied(self, query: Reading, base: str, sense: int) -> Iterator[tuple[Reading, int, Tie]]:
        """The words of the sense and of the synsets next to it, each with its synset and its tie."""
        group = self._groups.get((base, sense))
        for synset, tie in {**self._snapshot.view(_near_synsets).get(sense, {}), sense: Tie.SYNSET}.items():
            for word in self._members(synset, query):
                theirs = self._groups.get((self._lemma(word, synset) or "", synset))
                if synset == sense and sense in self._everyday.users_senses(word):
                    yield word, synset, Tie.USERS
                elif group and group == theirs:
                    yield word, synset, Tie.GROUP
                elif tie is not Tie.GROUP and not (group and theirs and synset == sense):
                    yield word, synset, tie

    def _inflected(self, word: Reading, lemma: str, pos: str, form: str, base: str) -> list[Reading]:
        """The word inflected as `form` is from `base`. The caller's words and foreign ones stay as they are."""
        if self._given is not None or word.foreign:
            return [word]
        forms = self._inflector.like(lemma, pos, form, base, is_coined=bool(self._everyday.users_senses(word)))
        return [self._scorer.prepare(each.replace("_", " ")) for each in forms if self._lexicon.find(each)]

    def _shares(self, word: Reading, allowed: Reading | None) -> dict[int, float]:
        """The word's everyday use, shared among the senses that are `allowed` and of the wanted part of speech."""
        shares = self._everyday.shares(word)
        kept = [each for each in (allowed.synsets if allowed else ()) if self._pos in (None, self._parts[each])]
        total = sum(shares[each] for each in kept) if len(kept) < len(shares) else 1
        return {each: shares[each] / total for each in kept}

    def _lemma(self, word: Reading, synset: int) -> str | None:
        """The lemma through which the word has this sense."""
        words = self._lexicon.vocabulary
        rows = (row for row in self._lexicon.words(word) if synset in words.synset[words.senses(row)])
        return next((words.names[row][:-2] for row in rows), None)

    def _members(self, synset: int, query: Reading) -> list[Reading]:
        """The synset's words in the query's language."""
        if self._given is not None:
            return self._given.get(synset, [])
        if query.foreign:
            language = self._snapshot.view(ForeignWords).languages[query.foreign.rpartition("@")[2]]
            return list(filter(None, map(language.find, language.words_of(synset))))
        synsets, words = self._snapshot.view(_words_by_synset)
        rows = words[slice(*synsets.searchsorted([synset, synset + 1]))].tolist()
        return [self._scorer.prepare(self._lexicon.vocabulary.names[row][:-2].replace("_", " ")) for row in rows]

    def _opposed(self, first: Reading, second: Reading) -> bool:
        """Whether they are opposites in any sense, as "king" and "queen" are, or were taught to be apart."""
        if (lesson := self._scorer.lessons.find(first, second)) and lesson.score < APART:
            return True
        antonyms = self._snapshot.view(_antonyms)
        lemmas = [[self._lexicon.vocabulary.names[row][:-2] for row in self._lexicon.words(w)] for w in (first, second)]
        listed = any(frozenset((a, b)) in antonyms for a in lemmas[0] for b in lemmas[1])
        return listed or self._polarity.product(first, second) < 0


def _words_by_synset(snapshot: Snapshot) -> tuple[np.ndarray, np.ndarray]:
    senses = snapshot.graph.table(SENSE)
    order = np.argsort(senses["end"], kind="stable")
    order = order[senses["weight"][order] > 0]
    return senses["end"][order].astype(np.int64), senses["start"][order]


def _degrees(snapshot: Snapshot) -> list[set[int]]:
    """The adjective synsets in each fuzzy class, such as "very large". Unrated words are left out."""
    edges, rows = snapshot.graph.table(GRADED_AS), snapshot.view(Vocabulary).synsets_by_name
    parts = snapshot.view(parts_of_speech)
    classes: dict[int, set[int]] = defaultdict(set)
    for end, source, senses in zip(edges["end"].tolist(), edges["source"], edges["senses"], strict=True):
        if not source.startswith(UNRATED):
            classes[end].update(rows[name] for name in senses if name in rows and parts[rows[name]] == "a")
    return list(classes.values())


def _antonyms(snapshot: Snapshot) -> set[frozenset[str]]:
    edges = snapshot.graph.table(relation("ANTONYM"))
    lists = zip(edges["start_words"], edges["end_words"], strict=True)
    return {frozenset(pair) for starts, ends in lists for pair in zip(starts, ends, strict=False)}


def _near_synsets(snapshot: Snapshot) -> dict[int, dict[int, Tie]]:
    """For each synset, the others whose words may be its words' synonyms."""

    def pairs(type: str) -> list[tuple[int, int]]:
        edges = snapshot.graph.table(relation(type))
        return list(zip(edges["start"].tolist(), edges["end"].tolist(), strict=True))

    groups = defaultdict(set)
    for (_, synset), group in snapshot.view(synonym_groups).items():
        groups[group].add(synset)
    heads = {synset for pair in pairs("ANTONYM") for synset in pair}
    kinds = snapshot.graph.nodes["Synset"]["lexname"]
    # "Monthly" and "yearly" share a class, and each names an exact period.
    of_periods = {a for pair in pairs("DERIVATION") for a, b in (pair, pair[::-1]) if kinds[b] == "noun.time"}
    degrees = [synsets - of_periods for synsets in _degrees(snapshot)]
    near: dict[int, dict[int, Tie]] = defaultdict(dict)
    for tie, sets in ((Tie.GROUP, list(groups.values())), (Tie.DEGREE, degrees)):
        for first, second in (pair for synsets in sets for pair in product(sorted(synsets), repeat=2)):
            near[first][second] = tie
    for first, second in pairs("SIMILAR_TO"):
        head, satellite = (first, second) if first in heads else (second, first)
        near[satellite][head] = Tie.DEGREE
    return dict(near)
