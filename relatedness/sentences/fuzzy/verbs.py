"""The forms of verbs, for rewriting "did not smoke" as "rarely smoked"."""

from lexwalk.relatedness.fuzzy.scales import regular_forms
from lexwalk.relatedness.lexicon.vocabulary import Vocabulary
from lexwalk.relatedness.reading.reader import Reader
from lexwalk.relatedness.sentences.fuzzy.rewriting import rewrite
from lexwalk.relatedness.snapshot.snapshot import Snapshot

_TAGS = {"do": "VB", "does": "VBZ", "did": "VBD"}
_UNCHANGED = frozenset("bet burst cast cost cut hit hurt let put quit read set shut split spread upset".split())
"""In the past tense."""


class Verbs:
    def __init__(self, snapshot: Snapshot) -> None:
        self._reader, self._rows = snapshot.view(Reader), snapshot.view(Vocabulary).rows
        self._forms = snapshot.graph.nodes["TokenPOS"]["forms"]

    def inflected(self, verb: str, tag: str) -> str:
        """The third person for VBZ, the past for VBD and VBN, and otherwise the verb itself."""
        present, past = regular_forms(verb, "v") or (verb, verb)
        if tag == "VBZ":
            return "has" if verb == "have" else present
        if tag not in ("VBD", "VBN") or verb in _UNCHANGED:
            return verb
        row = self._rows.get(f"{verb}#v")
        irregular = [form for form in (self._forms[row] if row is not None else ()) if not form.endswith(("ing", "s"))]
        tensed = [form for form in irregular if self._reader.analyse(form).tokens[0].tag != "VBN"]
        return max([*(tensed or irregular), past], key=self._reader.frequency)

    def without_do(self, text: str, at: int) -> str:
        """Drop the "do" at this place, which was there for a negation, and give its tense to the verb."""
        sentence = self._reader.read(text)
        tokens = sentence.tokens
        if at < 0 or tokens[at].form not in _TAGS:
            return text
        verb = next((place for place in range(at + 1, len(tokens)) if tokens[place].tag[:2] != "RB"), None)
        if verb is None or f"{tokens[verb].form}#v" not in self._rows:
            return text
        words = [token.form for token in tokens[at + 1 : verb]]
        return rewrite(
            sentence, at, verb + 1, " ".join([*words, self.inflected(tokens[verb].form, _TAGS[tokens[at].form])])
        )
