"""The readers of SKOS, OBO, taxonomies and Solr synonyms, and how a file's kind is told."""

import gzip
import socket
from io import StringIO

import pytest
from pyoxigraph import RdfFormat, parse, serialize

from lexwalk import InputError
from lexwalk.loader.edits.labels import singular
from lexwalk.loader.edits.term_rows import read_term
from lexwalk.loader.sources.languages import read_omw_table
from lexwalk.loader.sources.reports import Notes, Problems
from lexwalk.loader.sources.vocabularies.obo import read_obo
from lexwalk.loader.sources.vocabularies.skos import read_skos
from lexwalk.loader.sources.vocabularies.taxonomy import read_taxonomy
from lexwalk.service.client.file_kinds import read_addition
from lexwalk.service.tables import DETECT

SKOS = "http://www.w3.org/2004/02/skos/core#"
TURTLE = f"""@prefix skos: <{SKOS}> . @prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix : <urn:x:> .
:all a skos:ConceptScheme ; skos:prefLabel "Pets"@en .
:1 a skos:Concept ; skos:prefLabel "Hunde"@de, "Dogs"@en ; skos:altLabel "Hounds"@en-GB ; skos:narrower :2 .
:2 xl:prefLabel [ xl:literalForm "Pugs" ] ; skos:definition "A small dog."@en ; skos:related :1 .
:3 a skos:Concept ; skos:prefLabel "Katzen"@de .
:4 a skos:Concept ; skos:prefLabel "Curs" ; <http://www.w3.org/2002/07/owl#deprecated> true .
"""
OBO = """format-version: 1.2

[Term]
name: dog, domestic
id: PET:1
def: "A \\"tame\\" canine." [url:x]
synonym: "hound" EXACT []
synonym: "beast" BROAD []
own_tag: anything
is_a: PET:0 ! pet
relationship: part_of PET:7

[Term]
id: PET:2
name: cur
is_obsolete: true

[Typedef]
id: part_of"""


def said(vocabulary):
    return {each.id: (each.labels, each.definition, sorted(map(tuple, each.links))) for each in vocabulary.concepts}


@pytest.mark.parametrize("suffix", ["ttl", "rdf", "jsonld", "nt", "nq", "trig", "n3"])
def test_skos_reads_alike_in_every_syntax(tmp_path, suffix):
    content = serialize(parse(TURTLE, RdfFormat.TURTLE), format=RdfFormat.from_extension(suffix))
    assert said(read_skos(StringIO(content.decode()), f".{suffix}")) == {
        "urn:x:1": (["Dogs", "Hounds"], "", []),
        "urn:x:2": (["Pugs"], "A small dog.", [("ALSO_SEE", "urn:x:1", False), ("BROADER", "urn:x:1", False)]),
    }
    (file := tmp_path / f"pets.{suffix}.gz").write_bytes(gzip.compress(content))
    assert read_addition(file, None, DETECT).rows == 2


def test_obo_gives_exact_synonyms_and_relations_of_living_terms():
    links = [("HYPERNYM", "PET:0", False), ("PART_MERONYM", "PET:7", True)]
    assert said(read_obo(StringIO(OBO), Problems())) == {
        "PET:1": (["dog, domestic", "hound"], 'A "tame" canine.', links)
    }


def test_a_category_is_known_by_its_id_or_else_its_path():
    lines = ["# version 1", "7 - Food, Drink > Tea", "gid://shop/a-1 : Food, Drink > Tea > Green", "Toys>Tea"]
    assert {id: (labels, links) for id, (labels, _, links) in said(read_taxonomy(lines, Problems())).items()} == {
        "Food, Drink": (["Food, Drink"], []),
        "7": (["Tea"], [("BROADER", "Food, Drink", False)]),
        "gid://shop/a-1": (["Green"], [("BROADER", "7", False)]),
        "Toys": (["Toys"], []),
        "Toys > Tea": (["Tea"], [("BROADER", "Toys", False)]),
    }


@pytest.mark.parametrize(
    ("text", "rows", "unit"),
    [
        (OBO, 1, "concept"),
        (TURTLE, 2, "concept"),
        ("Pets\nPets > Dogs\nPets > Cats\n", 3, "concept"),
        ("# shop\ncouch, sofa\ntelly => tv, television\n", 2, "rule"),
        ("term,definition\nbig,x > y\n", 1, "row"),
    ],
)
def test_a_file_is_told_by_its_content_as_windows_saves_it(tmp_path, text, rows, unit):
    (file := tmp_path / "words.txt").write_text(text, "utf-8-sig", newline="\r\n")
    found = read_addition(file, None, DETECT)
    assert (found.rows, found.unit) == (rows, unit)


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        (
            "a.obo",
            "[Term]\nid: A:1\ndef: bare\nsynonym: x\nname: x\n[Term]\nname: y\n[Term]\nid: A:1\nname: z\n",
            [3, 4, 6, 8],
        ),
        ("a.txt", "1 - A > B\nA > > C\n1 - A > D\n", [2, 3]),
        ("a.txt", "1 - A > B\n2 - A > B\n", [2, 1]),
        ("a.txt", "a => b => c\n=> d\n", [1, 2]),
    ],
)
def test_errors_come_all_at_once_with_their_lines(tmp_path, name, text, lines):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match="(?s)" + ".*".join(f"Line {line}\\b" for line in lines)):
        read_addition(tmp_path / name, None, DETECT)


@pytest.mark.parametrize(
    "text",
    [
        'id,path\n1,"Food, Drink"\n2,"Food, Drink > Tea"\n,\n',
        "ID;Category;Items\n1;Food, Drink;5\n2;Food, Drink > Tea;3\n",
        'id\tpath\n1\t"Food, Drink"\n2\t"Food, Drink > Tea"\n',
        '"1 - Food, Drink",,\n"2 - Food, Drink > Tea",,\n,,\n',
        "Category\n1 - Food, Drink\n2 - Food, Drink > Tea\n",
        "1 \u2013 Food, Drink\n2\xa0-\xa0Food, Drink > Tea\n",
        "Our shop\nExported today;\n\nid;path\n1;Food, Drink\n2;Food, Drink > Tea\n",
        'sep=,\npath,id\n"Food, Drink",1\n"Food, Drink > Tea",2\n',
    ],
)
def test_a_taxonomy_as_a_spreadsheet_saves_it(text):
    assert said(read_taxonomy(StringIO(text), Problems())) == {
        "1": (["Food, Drink"], "", []),
        "2": (["Tea"], "", [("BROADER", "1", False)]),
    }


def test_a_path_that_spills_out_of_its_column_is_an_error(tmp_path):
    (tmp_path / "a.csv").write_text("id,path\n1,Food\n2,Food > Tea\n3,Food > Salt, Pepper\n")
    with pytest.raises(InputError, match="Line 4: It does not fit the header"):
        read_addition(tmp_path / "a.csv", None, DETECT)


@pytest.mark.parametrize("comma", [", ", ","])
def test_a_comma_in_every_path_parts_no_columns(comma):
    lines = [f"Food{comma}Drink", f"Food{comma}Drink > Tea"]
    assert list(said(read_taxonomy(lines, Problems()))) == lines


def test_obo_1_2_synonyms():
    text = '[Term]\nid: A:1\nname: pug\nexact_synonym: "mops" []\nsynonym: "lapdog" []\n'
    assert said(read_obo(StringIO(text), Problems())) == {"A:1": (["pug", "mops"], "", [])}


def test_rdf_xml_is_read_in_any_encoding_but_only_whole():
    start = f"""<?xml version="1.0" encoding="ISO-8859-1"?>
    <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="{SKOS}">
    <Concept r:about="urn:x:1"><prefLabel>Café</prefLabel></Concept>"""
    assert said(read_skos(StringIO(start + "</r:RDF>"), ".rdf")) == {"urn:x:1": (["Café"], "", [])}
    with pytest.raises(InputError, match="line 3"):
        read_skos(StringIO(start), ".rdf")


def test_a_statement_about_a_triple_is_passed_over():
    with_triple = TURTLE + ":1 skos:related <<( :1 :2 :3 )>> ."
    assert said(read_skos(StringIO(with_triple), ".ttl")) == said(read_skos(StringIO(TURTLE), ".ttl"))


def test_a_word_that_a_spreadsheet_quoted_in_an_omw_table(tmp_path):
    (tmp_path / "a.tab").write_text('02084071-n\tita:lemma\t"cane"\n')
    assert [sense.lemma for sense in read_omw_table(tmp_path / "a.tab")] == ["cane"]


def test_an_omw_table_is_recognised_however_a_spreadsheet_saved_it(tmp_path):
    (tmp_path / "a.tab").write_bytes(b'"# Small"\t"ita"\r"02084071-n"\t"ita:lemma"\t"cane"\r')
    assert read_addition(tmp_path / "a.tab", None, DETECT).rows == 1
    (tmp_path / "a.csv").write_text("02084071-n,ita:lemma,cane\n")
    with pytest.raises(InputError, match="parted by tabs"):
        read_addition(tmp_path / "a.csv", None, DETECT)


def test_damaged_files_are_named(tmp_path):
    (tmp_path / "a.ttl").write_text(TURTLE + ":5 skos:prefLabel .\n")
    with pytest.raises(InputError, match="line 7"):
        read_addition(tmp_path / "a.ttl", None, DETECT)
    (tmp_path / "a.obo").write_text("format-version: 1.2\n")
    with pytest.raises(InputError, match="no concept"):
        read_addition(tmp_path / "a.obo", None, DETECT)
    (tmp_path / "a.obo.gz").write_bytes(gzip.compress(OBO.encode())[:-20])
    with pytest.raises(InputError, match="incomplete gzip"):
        read_addition(tmp_path / "a.obo.gz", None, DETECT)


def test_nothing_that_a_file_names_is_opened(tmp_path):
    (private := tmp_path / "private.txt").write_text("private")
    with socket.create_server(("127.0.0.1", 0)) as server:
        url = f"http://127.0.0.1:{server.getsockname()[1]}/x"
        for named in (url, private.as_uri()):
            xml = f"""<?xml version="1.0"?><!DOCTYPE r [<!ENTITY e SYSTEM "{named}">]>
                <r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:s="{SKOS}">
                <s:Concept r:about="urn:x:1"><s:prefLabel>&e;</s:prefLabel></s:Concept></r:RDF>"""
            with pytest.raises(InputError, match="not valid RDF/XML"):
                read_skos(StringIO(xml), ".rdf")
            with pytest.raises(InputError, match="nothing is fetched"):
                read_skos(StringIO(f'{{"@context": "{named}", "@id": "urn:x:1"}}'), ".jsonld")
            imports = f"{TURTLE}:all <http://www.w3.org/2002/07/owl#imports> <{named}> ."
            assert len(read_skos(StringIO(imports), ".ttl").concepts) == 2
            assert "not followed" in read_obo(StringIO(f"import: {named}\n{OBO}"), Problems()).notes.all()[0]
        server.setblocking(False)
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("Exoplanets", "Exoplanet"),
        ("Clusters of galaxies", "Cluster of galaxies"),
        ("Wireless Mice", "Wireless Mouse"),
        ("Blank CDs", "Blank CD"),
        *((same, same) for same in ("Kubernetes", "Jenkins", "Astrophysics", "tinnitus", "TLS", "Rabies")),
    ],
)
def test_singular(label, expected):
    bases = {"clusters": ["cluster"], "mice": ["mouse"]}
    assert singular(label, lambda form: bases.get(form, []), {"rabies"}.__contains__) == expected


def test_a_comma_inside_a_name_does_not_part_it():
    row = {"term": "x", "synonyms": "Korea, South; ROK", "hypernym": "Food, Drink, tea", "relations": "in: 1,2-diol, y"}
    term = read_term("Row 0", row, {"food,_drink"})
    assert term.synonyms == ["Korea, South", "ROK"]
    assert [link.target for link in term.links] == ["Food, Drink", "tea", "1,2-diol", "y"]


def test_many_notes_of_a_kind_are_summed_up():
    notes = Notes()
    for number in range(100):
        notes.add(f"Line {number} is odd.", "lines are odd")
    assert notes.summary() == ("100 lines are odd, such as:\n  Line 0 is odd.\n  Line 1 is odd.\n  Line 2 is odd.",)
    assert len(notes.all()) == 100
