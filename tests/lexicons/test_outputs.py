"""Each output, as an independent parser and as our own reader see it."""

import csv
import io
import json
import zipfile
from dataclasses import replace
from xml.etree import ElementTree

import networkx
import openpyxl
import pytest
import rdflib
from rdflib.namespace import RDF, SKOS

import lexweight
from lexweight import Lexicon, Term
from lexweight.common.graphml import graph
from tests.lexicons.lexicon_files import load, read

FORMATS = ["tsv", "csv", "json", "xlsx", "tbx", "skos", "graphml"]
FIGURES = ["term", "weight", "score", "rank", "status", "results"]
JUDGED = ["verdict", "reason", "on_theme", "occurrences", "documents"]
AWKWARD = [
    '8" mirror',
    "=SUM(A1)",
    "'t Hooft",
    "-1+1",
    "# of stars",
    "<b>&amp;",
    "NA",
    "007",
    "a | b",
    "_x0041_",
]
AWKWARD += ["two\nlines", "tab\tbed", "back\\slash", "黑洞", "a,b;c"]
TERMS = (
    Term("comet", ("dirty snowball", "a|b\\"), "http://example.org/1", {"note": "icy", "my note": "=1+1"}),
    Term("orbit", (), "c2", {"note": "-0.5"}),
    Term("nébuleuse", (), "3"),
    *map(Term, AWKWARD),
)
TEXTS = ["A comet in orbit.", "The orbit of a comet near a nébuleuse.", "A dirty snowball left its orbit."]


@pytest.fixture
def weigh(write_corpus):
    corpus = write_corpus(TEXTS)
    return lambda lexicon, **options: lexweight.weigh(lexicon, corpus=corpus, **options)


@pytest.fixture
def weighted(weigh):
    return weigh(Lexicon("sky", TERMS))


def written(format, weighted):
    return weighted.sheet(weighted.terms).render(format)


def parse_delimited(data, separator):
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))
    rows = [{name: cell.removeprefix("'") for name, cell in row.items()} for row in rows]
    return rows, dict(item.split("=", 1) for item in rows[0]["provenance"].split("; ") if "=" in item)


def parse_json(data):
    content = json.loads(data)
    return content["terms"], content["provenance"]


def parse_xlsx(data):
    book = openpyxl.load_workbook(io.BytesIO(data))
    header, *rows = book["Terms"].values
    return [dict(zip(header, row, strict=True)) for row in rows], dict(book["Provenance"].values)


def parse_tbx(data):
    root = ElementTree.fromstring(data)
    rows = [
        {"term": entry.findtext("langSet/tig/term")} | {f.get("type"): f.text for f in entry.iter("descrip")}
        for entry in root.iter("termEntry")
    ]
    return rows, dict(p.text.split("=", 1) for p in root.iter("p") if "=" in p.text)


def parse_skos(data):
    rdf = rdflib.Graph().parse(data=data, format="turtle")

    def properties(subject):
        return {name.rpartition(":")[2]: value.toPython() for name, value in rdf.predicate_objects(subject)}

    rows = [
        properties(c) | {"term": str(rdf.value(c, SKOS.prefLabel))}
        for c in rdf.subjects(RDF.type, SKOS.Concept)
    ]
    return rows, properties(rdf.value(None, RDF.type, SKOS.ConceptScheme))


def parse_graphml(data):
    network = networkx.read_graphml(io.BytesIO(data))
    return [node | {"term": node["label"]} for node in network.nodes.values()], network.graph


PARSERS = {
    "tsv": lambda data: parse_delimited(data, "\t"),
    "csv": lambda data: parse_delimited(data, ","),
    "json": parse_json,
    "xlsx": parse_xlsx,
    "tbx": parse_tbx,
    "skos": parse_skos,
    "graphml": parse_graphml,
}


@pytest.mark.parametrize("format", FORMATS)
def test_another_parser_reads_it(weighted, format):
    rows, provenance = PARSERS[format](written(format, weighted))
    assert {row["term"]: (float(row["weight"]), row["status"]) for row in rows} == {
        term.term: (term.weight, term.status) for term in weighted
    }
    assert {row["term"]: row["note"] for row in rows if row.get("note")} == {"comet": "icy", "orbit": "-0.5"}
    assert (provenance["method"], provenance["version"]) == ("cohesion", lexweight.__version__)


@pytest.mark.parametrize("format", FORMATS)
def test_it_reads_back_as_the_same_lexicon(weighted, format, tmp_path):
    terms = read(tmp_path, f"sky.{format}", written(format, weighted))
    assert list(terms) == [term.entry for term in weighted]
    for term, original in zip(terms, weighted, strict=True):
        assert (float(term.row["weight"]), float(term.row["score"])) == (original.weight, original.score)
        assert term.row["status"] == original.status
        assert original.entry.row.items() <= term.row.items()


@pytest.mark.parametrize("format", FORMATS)
def test_weighing_an_output_again_adds_no_columns(weigh, weighted, format, tmp_path):
    path = tmp_path / f"sky.{format}"
    path.write_bytes(written(format, weighted))
    assert parse_json(written("json", weigh(path)))[0] == parse_json(written("json", weighted))[0]


def test_a_users_own_score_and_status_are_kept(weigh, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text("term,weight,score,status\ncomet,9,A+,approved\norbit,8,B,draft\n")
    first = weigh(path, out=tmp_path / "first", format="csv")
    again = weigh(first.files[0], out=tmp_path / "again", format="csv")
    rows, _ = parse_delimited(again.files[0].read_bytes(), ",")
    assert list(rows[0]) == [*FIGURES, *JUDGED, "input_score", "input_status", "provenance"]
    assert {(row["term"], row["input_score"], row["input_status"]) for row in rows} == {
        ("comet", "A+", "approved"),
        ("orbit", "B", "draft"),
    }
    assert sum(float(row["weight"]) for row in rows) == pytest.approx(1)


def test_an_output_that_the_user_added_to(weigh, tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text(f"{','.join(FIGURES)},reason\ncomet,1,1,1,ok,9,icy\norbit\n")
    rows, _ = parse_json(written("json", weigh(path)))
    assert list(rows[0]) == [*FIGURES, *JUDGED, "input_reason"]


@pytest.mark.parametrize("format", FORMATS)
def test_intervals_and_failures(weighted, format):
    best, *middle, last = weighted.terms
    failed = last._replace(weight=None, score=None, rank=None, status="failed", reason="HTTP 400")
    changed = replace(weighted, terms=[best._replace(interval=(1, 3)), *middle, failed])
    rows = {row["term"]: row for row in PARSERS[format](written(format, changed))[0]}
    assert (int(rows[best.term]["rank_best"]), int(rows[best.term]["rank_worst"])) == (1, 3)
    assert rows[last.term]["reason"] == "HTTP 400"
    assert rows[last.term].get("weight") in (None, "")


@pytest.mark.parametrize("format", FORMATS)
def test_control_characters_break_nothing(weigh, format):
    odd = Term("be\x07ll\x00\uffff\rx", row={"a\x1b": "b\x0b\r"})
    rows, _ = PARSERS[format](written(format, weigh(Lexicon("sky\x01", (*TERMS[:2], odd)))))
    assert sorted(row["term"][:2] for row in rows) == ["be", "co", "or"]


@pytest.mark.parametrize("format", FORMATS)
def test_a_cut_that_leaves_one_term_or_none(weighted, format, tmp_path):
    one, none = (weighted.sheet(weighted.terms[:count]).render(format) for count in (1, 0))
    assert read(tmp_path, f"sky.{format}", one) == (weighted.terms[0].entry,)
    with pytest.raises(lexweight.InputError, match=r"no terms|no concept"):
        read(tmp_path, f"sky.{format}", none)


def test_two_runs_write_the_same_bytes(cli, write_corpus, tmp_path, monkeypatch):
    (tmp_path / "sky.csv").write_text("term,id,b,a\ncomet,1,x,y\norbit,2,y,x\nzzyzx,3,,\n")
    formats = [f"--format={format}" for format in FORMATS]
    corpus = write_corpus(TEXTS)
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        assert cli("weigh", "sky.csv", "--corpus", corpus, "--out", seed, *formats).returncode == 0
    for format in FORMATS:
        assert (tmp_path / "1" / f"sky.{format}").read_bytes() == (
            tmp_path / "2" / f"sky.{format}"
        ).read_bytes()
    with zipfile.ZipFile(tmp_path / "1" / "sky.xlsx") as book:
        assert {part.date_time[0] for part in book.infolist()} == {1980}


def test_spreadsheets_see_text(weighted):
    data = written("csv", weighted)
    assert data.startswith(b"\xef\xbb\xbfterm,weight,")
    cells = {cell for row in csv.reader(io.StringIO(data.decode(), newline="")) for cell in row}
    assert {cell for cell in cells if cell.startswith(tuple("=+-@"))} == {"-0.5"}
    assert written("tsv", weighted).startswith("\t".join(FIGURES).encode())
    sheet = openpyxl.load_workbook(io.BytesIO(written("xlsx", weighted)))["Terms"]
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert {cell.data_type for cell in sheet["B"][1:]} == {"n"}


def test_a_text_too_long_for_a_cell_goes_on_beside_it(weigh, tmp_path):
    notes = {"comet": "icy " * 20_000 + "end", "orbit": "🪐" * 20_000, "nébuleuse": "faint"}
    rows = [{"term": term, "note": note, "source": "book"} for term, note in notes.items()]
    (path,) = weigh(rows, out=tmp_path, format="xlsx").files
    cells = [str(cell) for row in parse_xlsx(path.read_bytes())[0] for cell in row.values()]
    assert max(len(cell.encode("utf-16-le")) // 2 for cell in cells) == 32_767
    again = {row.term: (row.entry.row["note"], row.entry.row["source"]) for row in weigh(path)}
    assert again == {term: (note, "book") for term, note in notes.items()}


def test_an_apostrophe_is_taken_off_only_under_our_header(tmp_path):
    (tmp_path / "a.csv").write_text("term,weight\n'=a,1\n")
    assert load(tmp_path / "a.csv").terms[0].label == "'=a"


def test_concepts_keep_their_uris(weighted):
    rdf = rdflib.Graph().parse(data=written("skos", weighted), format="turtle")
    comet = rdflib.URIRef("http://example.org/1")
    assert rdf.value(comet, SKOS.prefLabel) == rdflib.Literal("comet", lang="en")
    assert {str(label) for label in rdf.objects(comet, SKOS.altLabel)} == set(TERMS[0].alternatives)


@pytest.fixture
def homonyms(weigh, tmp_path):
    path = tmp_path / "sky.ttl"
    concepts = [("a", "orbit", "a path"), ("b", "comet", "icy"), ("c", "orbit", "an eye socket")]
    path.write_text(
        "".join(
            f'<urn:x:{id}> <{SKOS.prefLabel}> "{label}"@en ; <{SKOS.definition}> "{definition}"@en .\n'
            for id, label, definition in concepts
        )
    )
    return weigh(path)


@pytest.mark.parametrize("format", FORMATS)
def test_concepts_that_share_a_label_keep_all_their_ids(homonyms, format, tmp_path):
    terms = {term.label: term for term in read(tmp_path, f"again.{format}", written(format, homonyms))}
    assert (terms["orbit"].id, terms["orbit"].row["other_ids"]) == ("urn:x:a", "urn:x:c")
    assert len(terms) == 2


def test_each_concept_that_shares_a_label_gets_its_weight(homonyms):
    rdf = rdflib.Graph().parse(data=written("skos", homonyms), format="turtle")
    path, socket, weight = map(rdflib.URIRef, ("urn:x:a", "urn:x:c", "urn:lexweight:property:weight"))
    assert rdf.value(path, weight) == rdf.value(socket, weight) is not None
    assert str(rdf.value(socket, SKOS.definition)) == "an eye socket"


def test_columns_that_gephi_would_draw_or_that_clash_are_kept(weigh, tmp_path):
    row = {"size": "10 km", "label": "icy", "term_id": "T1"}
    data = written("graphml", weigh(Lexicon("sky", (Term("comet", (), "c1", row), Term("orbit")))))
    (comet,) = (node for node in parse_graphml(data)[0] if node["term"] == "comet")
    expected = {"input_size": "10 km", "input_label": "icy", "term_id": "T1", "id": "c1"}
    assert expected.items() <= comet.items()
    assert {term.row.get("size") for term in read(tmp_path, "sky.graphml", data)} == {"10 km", None}


def test_edges_run_from_a_supporter_to_the_term_it_votes_for(weighted):
    network = networkx.read_graphml(io.BytesIO(written("graphml", weighted)))
    network = networkx.relabel_nodes(network, dict(network.nodes(data="label")))
    assert set(network.edges(data="weight")) == {
        (other, term.term, shared) for term in weighted for other, shared in weighted.supporters(term.term)
    }
    assert network["orbit"]["comet"]["weight"] == 3


def test_any_graph_with_typed_attributes():
    nodes = [("a&", {"size": 1, "ok": True, "kind": 1}), ("b", {"size": 0.5, "ok": None, "kind": "x"})]
    network = networkx.read_graphml(io.BytesIO(graph(nodes, [("a&", "b", {"weight": 2})])))
    assert dict(network.nodes) == {
        "a&": {"size": 1.0, "ok": True, "kind": "1"},
        "b": {"size": 0.5, "kind": "x"},
    }
    assert not network.is_directed() and network["b"]["a&"] == {"weight": 2}
