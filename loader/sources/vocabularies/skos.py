"""A SKOS vocabulary in any RDF syntax, parsed by pyoxigraph, whose parsers never open what a file names."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import IO, Any
from xml.parsers import expat

from lexwalk.errors import InputError
from lexwalk.loader.sources.reports import Notes
from lexwalk.loader.sources.vocabularies.concepts import BROADER, Concept, ConceptLink, Vocabulary

_SKOS, _XL = "http://www.w3.org/2004/02/skos/core#", "http://www.w3.org/2008/05/skos-xl#"
_RDF, _OWL = "http://www.w3.org/1999/02/22-rdf-syntax-ns#", "http://www.w3.org/2002/07/owl#"
_RDFS_LABEL = "http://www.w3.org/2000/01/rdf-schema#label"
_SUFFIXES = (".rdf", ".owl", ".ttl", ".nt", ".nq", ".trig", ".n3", ".jsonld", ".skos")
_NOT_CONCEPTS = {f"{_SKOS}{name}" for name in ("ConceptScheme", "Collection", "OrderedCollection")}
_BASE = "file:///"
"""For relative IRIs. The file's own path would change the ids of a copy."""

Properties = dict[str, list[Any]]


def is_skos(suffix: str, top: str) -> bool:
    starts_as_rdf = re.match(r'\s*(#.*\s+)*(@prefix|@base|PREFIX|BASE|<|_:|[\[\s]*\{\s*"@)', top)
    return suffix in _SUFFIXES or bool(starts_as_rdf and (_SKOS in top or _RDF in top or '"@context"' in top))


def read_skos(text: IO[str], suffix: str) -> Vocabulary:
    """The concepts that have an English label, or one with no language."""
    resources, notes = _resources(text, suffix), Notes()
    concepts = {}
    for node, properties in resources.items():
        types = {each.value for each in properties.get(f"{_RDF}type", ())}
        labelled = f"{_SKOS}prefLabel" in properties or f"{_XL}prefLabel" in properties
        if not (f"{_SKOS}Concept" in types or labelled) or types & _NOT_CONCEPTS:
            continue
        labels = _labels(resources, properties)
        # A blank node's name changes from one reading to the next.
        id = labels[0] if labels and type(node).__name__ == "BlankNode" else node.value
        if any(each.value in ("true", "1") for each in properties.get(f"{_OWL}deprecated", ())):
            notes.add(f"{id} is deprecated.", "deprecated concepts were left out")
        elif not labels:
            notes.add(f"{id} has no English label, and was left out.", "concepts with no English label were left out")
        else:
            definitions = _english(resources, properties.get(f"{_SKOS}definition", []))
            concepts[node] = Concept(id, id, labels, next(iter(definitions), ""))
    if not concepts:
        raise InputError("The file has no SKOS concept with an English label. For OWL, give its OBO form.")
    for start, relation, end in _relations(resources):
        if start in concepts:
            concepts[start].links.append(ConceptLink(relation, concepts[end].id if end in concepts else end.value))
    return Vocabulary(list(concepts.values()), notes)


def _resources(text: IO[str], suffix: str) -> dict[Any, Properties]:
    from pyoxigraph import RdfFormat, Triple, parse

    content = text.read()
    if re.match(r"\s*<(\?xml|!|[\w:.-]+\s)", content):
        syntax, content = RdfFormat.RDF_XML, _whole_xml(content)
    elif suffix == ".jsonld" or re.match(r'[\[\s]*\{\s*"', content):
        syntax = RdfFormat.JSON_LD
    else:  # TriG includes Turtle and N-Triples.
        syntax = {".nq": RdfFormat.N_QUADS, ".n3": RdfFormat.N3}.get(suffix, RdfFormat.TRIG)
    resources: dict[Any, Properties] = defaultdict(lambda: defaultdict(list))
    try:
        for quad in parse(content, syntax, base_iri=_BASE, lenient=True):
            if not isinstance(quad.object, Triple):
                resources[quad.subject][quad.predicate.value].append(quad.object)
    except SyntaxError as error:
        cure = "Put the context in the file, since nothing is fetched" if "remote" in error.msg else "Correct it"
        raise InputError(f"The file is not valid {syntax.name}: {error.msg.rstrip('.'):.300}. {cure}.") from None
    return dict(resources)


def _whole_xml(content: str) -> str:
    """Without its declaration, since it is decoded already. pyoxigraph would read a cut-off file in silence."""
    content = re.sub(r"\A\s*<\?xml\s[^>]*>", "", content)
    try:
        expat.ParserCreate().Parse(content, True)
    except expat.ExpatError as error:
        raise InputError(f"The file is not valid RDF/XML: {error}. Correct it, or get it again.") from None
    return content


def _labels(resources: dict[Any, Properties], properties: Properties) -> list[str]:
    preferred, others = (
        _english(resources, [*properties.get(_SKOS + name, ()), *properties.get(_XL + name, ())])
        for name in ("prefLabel", "altLabel")
    )
    return [*(preferred or _english(resources, properties.get(_RDFS_LABEL, []))), *others]


def _english(resources: dict[Any, Properties], values: list[Any]) -> list[str]:
    """The texts, with plain "en" first. A SKOS-XL label, or a note with a source, is a node that holds its text."""
    held = (resources.get(value, {}).get(key, ()) for value in values for key in (f"{_XL}literalForm", f"{_RDF}value"))
    literals = [each for group in (values, *held) for each in group if hasattr(each, "language")]
    texts = sorted(((each.language or "en").lower(), each.value) for each in literals)
    return [text for language, text in texts if language.partition("-")[0] in ("en", "eng") and text.strip()]


def _relations(resources: dict[Any, Properties]) -> Iterator[tuple[Any, str, Any]]:
    for node, properties in resources.items():
        yield from ((node, BROADER, other) for other in properties.get(f"{_SKOS}broader", ()))
        yield from ((other, BROADER, node) for other in properties.get(f"{_SKOS}narrower", ()))
        yield from ((node, "ALSO_SEE", other) for other in properties.get(f"{_SKOS}related", ()))
