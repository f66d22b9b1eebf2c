"""Damaged, oversized and hostile lexicons."""

import gzip
import io
import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lexweight import InputError
from lexweight.lexicons import reading as limits
from tests.lexicons.lexicon_files import load, read, workbook
from tests.lexicons.test_structures import TBX_2, TURTLE

BOOK = workbook(Terms=[["term"], ["comet"], ["nova"]])
SHEET = "xl/worksheets/sheet1.xml"
RDF = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description>'
LAUGHS = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
LAUGHS = f'<!DOCTYPE r [<!ENTITY e0 "ha">{LAUGHS}]>'
ALIASES = "a0: &a0 []\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


def with_sheet(change):
    buffer = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(BOOK)) as old, zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == SHEET else old.read(name))
    return buffer.getvalue()


REFUSED = {
    "empty.txt": ("", "no terms"),
    "comments.txt": ("# nothing yet\n", "no terms"),
    "empty.json": ("[]", "no terms"),
    "long.txt": ("comet\n" + "x" * 10_000, "line 2: .* 10,000 characters"),
    "long.json": ('[{"term": "comet", "alternatives": ["%s"]}]' % ("x" * 10_000), "10,000 characters"),
    "wide.csv": ("a," * 2_000, "over 1,000 columns"),
    "image.txt": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary file"),
    "packed.csv": (gzip.compress(b"comet\nnova\n" * 9), "binary file"),
    "paper.txt": (b"%PDF-1.7\n1 0 obj\n", "binary file"),
    "page.txt": ("<!DOCTYPE html>\n<html><p>comet</p></html>", "not SKOS, TBX or GraphML"),
    "cut.xlsx": (BOOK[:-99], "damaged workbook"),
    "text.xlsx": ("comet\nnova\n", "damaged workbook"),
    "old.xls": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "save it as .xlsx"),
    "torn.xlsx": (with_sheet(lambda sheet: sheet[:-200]), "damaged workbook"),
    "tall.xlsx": (with_sheet(lambda sheet: sheet.replace(b'row r="3"', b'row r="999999999"')), "rows"),
    "wide.xlsx": (with_sheet(lambda sheet: sheet.replace(b'r="A3"', b'r="XFD3"')), "over 1,000 columns"),
    "bomb.xlsx": (with_sheet(lambda sheet: sheet + b" " * 11_000_000), "expands past the limit"),
    "echo.xlsx": (workbook(Terms=[["term", "x" * 30_000]] * 400), "expands past the limit"),
    "keys.json": (
        json.dumps([{"term": "a", str(number): 1} for number in range(1001)]),
        "over 1,000 columns",
    ),
    "bomb.yaml": (ALIASES, "expands past the limit"),
    "loop.yaml": ("&a [*a]", "refers to nothing"),
    "deep.yaml": ("[" * 100_000, "nest"),
    "deep.json": ('{"a":' * 500 + "1" + "}" * 500, "nested over 50"),
    "deeper.json": ("[" * 100_000 + "]" * 100_000, "not valid JSON"),
    "deep.tbx": ("<a>" * 100_000, "depth"),
    "deep.rdf": (RDF + "<rdf:value><rdf:Description>" * 50_000, "depth"),
    "bomb.tbx": (LAUGHS + "<martif>&e10;</martif>", "entity"),
    "bomb.rdf": (LAUGHS + RDF + "<rdf:value>&e10;</rdf:value></rdf:Description></rdf:RDF>", "entity"),
    "cut.tbx": (TBX_2[:-30], "line 13: the XML is cut short or damaged"),
    "cut.rdf": (RDF, "the XML is cut short or damaged"),
    "cut.ttl": (TURTLE[:-9], "line 10: this is not valid Turtle"),
    "unlabelled.ttl": ("<http://a.org/1> a <http://a.org/2> .", "no concept with a skos:prefLabel"),
    "broken.yaml": ("- comet\n- nova: a: b\n", "line 2: the YAML cannot be read"),
    "control.yaml": ("- comète\n- no\x01va\n", "line 2: the YAML cannot be read"),
    "prose.yaml": ("comet\nnova\n", "instead of a list"),
    "legend.dic": ("%\n1\tSky\n2\tFo", "cut short"),
    "cut.dic": ("%\n1\tSky\n%\ncomet\t1\nno", "line 5: 'no' has no category"),
    "open.dic": ("%\n1\tSky\ncomet\t1\n", "line 3: .* only %"),
    "cell.dic": ("%\n1\tSky\n%\ncomet\t1\tn/a\n", "line 4: .* only whole numbers"),
    "cut.cat": ("SKY\n\tCOMET (1)\n\tNOVA (", "line 3: .* cut short"),
    "spelling.dic": ("3\ncomet/MS\nnova/M\norbit/SGD\n", "Hunspell"),
    "go.txt": ("format-version: 1.2\n\n[Term]\nname: cell\n", "OBO format"),
    "xml.owl": ('<?xml version="1.0"?>\n<Ontology xmlns="http://www.w3.org/2002/07/owl#"/>', "OWL/XML"),
    "memory.xml": ('<?xml version="1.0"?>\n<tmx version="1.4"/>', "a translation file"),
    "terms.docx": (BOOK, "word processor"),
    "comma.json": ('[\n"comet",,\n]', "line 2: this is not valid JSON"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(tmp_path, name):
    content, cause = REFUSED[name]
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(tmp_path, name, content)


@pytest.mark.parametrize("name", ["a.tbx", "a.rdf", "a.graphml"])
@pytest.mark.parametrize("entity", ["e", "% e"])
def test_outside_entities_are_refused(tmp_path, name, entity):
    other = tmp_path / "other.txt"
    other.write_text("private")
    with pytest.raises(InputError, match="external entity"):
        read(tmp_path, name, f'<!DOCTYPE r [<!ENTITY {entity} SYSTEM "{other.as_uri()}">]><r>&e;</r>')


def test_an_outside_dtd_is_not_read(tmp_path):
    other = tmp_path / "other.dtd"
    other.write_text('<!ENTITY e "private">')
    with pytest.raises(InputError, match="Entity 'e' not defined"):
        read(tmp_path, "a.tbx", TBX_2.replace("absent.dtd", other.as_uri()).replace("nova", "&e;"))


def test_too_large_a_file(tmp_path):
    with (tmp_path / "a.txt").open("wb") as file:
        file.truncate(limits.MAX_BYTES + 1)
    with pytest.raises(InputError, match="over 500 MB"):
        load(tmp_path / "a.txt")


def test_too_many_terms(tmp_path):
    with pytest.raises(InputError, match="over 1,000,000 entries"):
        read(tmp_path, "a.txt", "a\n" * (limits.MAX_ENTRIES + 1))


@pytest.mark.parametrize(
    ("text", "cause"), [(None, "No such file"), ("", "no terms"), ("comet", "only one term")]
)
def test_the_command_exits_with_2(cli, write_corpus, tmp_path, text, cause):
    if text is not None:
        (tmp_path / "few.txt").write_text(text)
    done = cli("weigh", "few.txt", "--corpus", write_corpus(["A comet in orbit."]))
    assert done.returncode == 2
    assert "few.txt" in done.stderr and cause in done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("suffix", ["txt", "csv", "tsv", "json", "yaml", "ttl", "tbx"])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from([*",;\t\n\r\"'#[]{}<>:- \0é1", "term", "weight", "en", "sep="])).map("".join))
def test_any_text_is_read_or_refused(tmp_path, suffix, text):
    with suppress(InputError):
        assert all(term.label.strip() for term in read(tmp_path, f"a.{suffix}", text))


def test_rich_text(tmp_path):
    with pytest.raises(InputError, match="Save it as plain text"):
        read(tmp_path, "a.rtf", "{\\rtf1\\ansi\ncomet\\\norbit}")
