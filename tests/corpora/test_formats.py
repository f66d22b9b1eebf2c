"""Translation files, subtitles, bibliographies and dumps."""

import bz2
import gzip
import io
import lzma
import pickle
from datetime import date

import pyarrow
import pytest
from pyarrow import parquet
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from lexweight.common.errors import InputError
from lexweight.corpora.document import one_by_one
from lexweight.corpora.load import load_corpus
from lexweight.settings.base import TextSettings
from lexweight.tables.workbook import workbook
from tests.corpora.reading import read, texts
from tests.corpora.samples import FRENCH, column, pdf

TMX = """<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE tmx SYSTEM "tmx14.dtd">
<tmx version="1.4"><header srclang="en"/><body>
<tu><note>Checked</note><tuv xml:lang="en-US"><seg>A comet</seg></tuv>
<tuv xml:lang="FR-fr"><seg>Une <bpt i="1">&lt;b&gt;</bpt>com<ept i="1">&lt;/b&gt;</ept>ète</seg></tuv></tu>
<tu><tuv lang="fr"><seg>Son<ph>&lt;br/&gt;</ph><hi>orbite</hi></seg></tuv></tu>
<tu><tuv xml:lang="en"><seg>Untranslated</seg></tuv></tu>
</body></tmx>"""
XLIFF_1 = """<?xml version="1.0" encoding="UTF-8"?>
<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="en" target-language="fr-CA"><body><group>
<trans-unit id="1"><source>A comet</source><target>Une <g id="1">com</g>ète</target>
<alt-trans><target>Un astre</target></alt-trans></trans-unit>
<trans-unit id="2"><source>Untranslated</source></trans-unit></group></body></file>
<file source-language="fr"><body>
<trans-unit id="1"><source>Son<x id="2"/>orbite</source></trans-unit></body></file>
</xliff>"""
XLIFF_2 = """<?xml version="1.0" encoding="UTF-8"?>
<xliff version="2.0" srcLang="en" trgLang="fr" xmlns="urn:oasis:names:tc:xliff:document:2.0"><file id="f">
<unit id="1"><originalData><data id="d">&lt;b&gt;</data></originalData>
<segment><source>A</source><target>Une</target></segment>
<segment><source>comet</source><target><pc id="1">com</pc>ète</target></segment></unit>
<unit id="2"><segment><source>Untranslated</source></segment></unit>
<unit id="3"><segment><source/><target>Son<ph id="2"/>orbite</target></segment></unit>
</file></xliff>"""
TRANSLATIONS = {"a.tmx": TMX, "tmx.xml": TMX, "1.xlf": XLIFF_1, "2.xliff": XLIFF_2}


@pytest.mark.parametrize("name", TRANSLATIONS)
@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "ISO-8859-1"])
def test_a_translation_file_gives_the_language_without_codes(save, name, encoding):
    path = save(name, TRANSLATIONS[name].replace("UTF-8", encoding).encode(encoding))
    assert texts(path, language="fr") == ["Une comète", "Son orbite"]
    assert texts(path) == ["A comet", "Untranslated"]
    with pytest.raises(InputError, match=f"{name} has no text in the language 'de'. It has en, fr"):
        read(path, language="de")


def test_a_bad_byte_in_xml_costs_one_character(save):
    path = save("a.tmx", TMX.encode().replace(b"Une ", b"Une\x92\x0b&#x1F;"))
    assert texts(path, language="fr")[0] == "Une\ufffd comète"


def test_xml_that_misstates_its_encoding(save):
    assert texts(save("a.tmx", TMX.replace("UTF-8", "UTF-16")), language="fr")[0] == "Une comète"
    assert texts(save("a.tmx", TMX.encode("cp1252")), language="fr", encoding="cp1252")[0] == "Une comète"


def test_xml_in_latin_1_is_read_as_windows_saves_it(save):
    memory = TMX.replace("UTF-8", "ISO-8859-1").replace("Une ", "L’œil d’une ")
    assert texts(save("a.tmx", memory.encode("cp1252")), language="fr")[0] == "L’œil d’une comète"


@pytest.mark.parametrize(("tag", "language"), [("nb-NO", "no"), ("no", "nb"), ("nob", "nb")])
def test_a_memorys_language_goes_by_any_of_its_codes(save, tag, language):
    memory = f'<tmx><body><tu><tuv xml:lang="{tag}"><seg>En komet</seg></tuv></tu></body></tmx>'
    assert texts(save("a.tmx", memory), language=language) == ["En komet"]


def test_a_long_memory_loses_no_character(save):
    units = '<tu><tuv xml:lang="fr"><seg>Une étoile éloignée</seg></tuv></tu>' * 5000
    assert (
        texts(save("a.tmx", f"<tmx><body>{units}</body></tmx>"), language="fr")
        == ["Une étoile éloignée"] * 5000
    )


def test_xml_reads_no_other_file(save):
    entity = f'[<!ENTITY other SYSTEM "{save("other.txt", "elsewhere").as_uri()}">]'
    with pytest.raises(InputError, match="damaged"):
        read(save("a.tmx", TMX.replace('SYSTEM "tmx14.dtd"', entity).replace("A comet", "&other;")))


SRT = """1
00:00:01,000 --> 00:00:02,000
{\\an8}A comet fell
into the <i>black</i>...

2
00:00:02,000 --> 00:00:03,000
...hole. <font color="red">Ice & dust.</font>
"""
VTT = """WEBVTT
Kind: captions

STYLE
::cue { color: red }

first
00:01.000 --> 00:02.000 align:start
<v Ann>A comet<00:00:01.200><c> fell</c><00:00:01.500>

NOTE Checked
twice

second cue
00:02.000 --> 00:03.000
A comet fell
into the black

00:03.000 --> 00:04.000
hole. Ice &amp; dust.
"""


@pytest.mark.parametrize(("name", "content"), {"a.srt": SRT, "a.vtt": VTT, "srt.txt": SRT}.items())
def test_subtitles_are_running_text(save, name, content):
    assert texts(save(name, content)) == ["A comet fell into the black hole. Ice & dust."]
    assert texts(save(name, content + "<a {" * 50_000))[0].endswith(" <a {<a {" + "<a {" * 49_998)


@pytest.mark.parametrize(
    "ending",
    ["", "\n\n00:04.000 --> 00:05.000", "\n\nNOTE Checked at\n12:30", "\n\n00:04.000 --> 00:05.000\n12:30"],
)
def test_subtitles_need_no_last_line_end(save, ending):
    assert texts(save("a.vtt", VTT.rstrip() + ending))[0].startswith("A comet fell into")


RIS = """Provider: a publisher

TY  - JOUR
T1  - Dust
ID  - 1
ER  -

TY  - JOUR
ID  - 2
TI  - Icy comets
AU  - Müller, A.
AB  - A <i>comet</i> has a long
orbit. © 2020 The Publisher.
KW  - Comets
Ice
PY  - 2020///
ER  - \n"""
PUBMED = """
PMID- 1
TI  - Dust

PMID- 2
DP  - 2020 Mar
TI  - Icy
      comets
AB  - A comet has a long
      orbit.
FAU - Müller, A.
MH  - *Comets/analysis/*history
OT  - Ice
"""
PUBMED_XML = """<?xml version="1.0"?><PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><ArticleTitle>Dust</ArticleTitle></Article>
</MedlineCitation></PubmedArticle><PubmedArticle><MedlineCitation><PMID>2</PMID><Article>
<ArticleTitle>Icy <i>comets</i></ArticleTitle><Abstract><AbstractText>A comet has</AbstractText>
<AbstractText>a long orbit.</AbstractText></Abstract></Article><MeshHeadingList><MeshHeading>
<DescriptorName>Comets</DescriptorName></MeshHeading></MeshHeadingList><KeywordList><Keyword>Ice</Keyword>
</KeywordList></MedlineCitation></PubmedArticle></PubmedArticleSet>"""
WOS = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
TI Dust
UT 1
ER

PT J
AU Müller, A.
TI Icy
   comets
DE Comets;
   Ice
AB A comet has a long
   orbit. (C) 2020 The Publisher.
CR Smith, 1999, NEBULA
PY 2020
UT 2
ER

EF"""
BIBLIOGRAPHIES = {
    "a.ris": RIS,
    "ris.txt": RIS,
    "a.nbib": PUBMED,
    "pubmed-set.txt": PUBMED,
    "pubmed.xml": PUBMED_XML,
    "savedrecs.txt": WOS,
    "tabs.txt": "PT\tAU\tTI\tDE\tID\tAB\tUT\nJ\t\tDust\t\t\t\t1\t\n"
    "J\tMüller\tIcy comets\tComets; Ice\t\tA comet has a long orbit.\t2\t\n",
    "scopus.csv": '"Authors","Title","Link","Abstract","Author Keywords","Index Keywords","EID"\n'
    '"","Dust","","[No abstract available]","","","1"\n'
    '"Müller","Icy comets","","A comet has a long orbit. © 2020 The Publisher.","Comets; Ice","","2"\n',
    "zotero.csv": "Key,Item Type,Title,Publication Title,Abstract Note,Short Title,Manual Tags,Notes\n"
    "1,book,Dust,,,,,\n2,book,Icy comets,Sky,A comet has a long orbit.,Icy,Comets; Ice,Mine\n",
    "csl.json": '[{"id": 1, "title": "Dust"}, {"id": 2, "title": "Icy comets", '
    '"abstract": "A comet has a long orbit.", "keywords": ["Comets", "Ice"]}]',
}
REFERENCES = [("1", "Dust", ""), ("2", "Icy comets", "A comet has a long orbit.\n\nComets; Ice")]


def references(path):
    return [(document.id, document.title, document.text) for document in read(path)]


@pytest.mark.parametrize("name", BIBLIOGRAPHIES)
def test_a_bibliography_gives_title_abstract_and_keywords(save, name):
    for encoding in ("utf-8", "utf-8-sig", "utf-16"):
        for line_end in ("\n", "\r\n"):
            assert (
                references(save(name, BIBLIOGRAPHIES[name].replace("\n", line_end).encode(encoding)))
                == REFERENCES
            )


@pytest.mark.parametrize("content", [RIS, PUBMED, WOS])
def test_exports_joined_end_to_end_keep_their_fields(save, content):
    documents = read(save("all.txt", f"\ufeff{content.strip()}\n" * 2))
    assert len(documents) == 4
    fields = documents[3].fields
    assert (fields["year"], fields["authors"], fields["keywords"]) == (
        "2020",
        ["Müller, A."],
        ["Comets", "Ice"],
    )


def test_every_sheet_of_texts_in_a_workbook(save):
    sheets = {
        "About": {"Exported": ["2020"]},
        "Old": {"UT (Unique WOS ID)": [1], "Article Title": ["Dust"], "Abstract": [""]},
        "New": {"ID": [2], "Titre": ["Icy comets"], "Texte": [REFERENCES[1][2]]},
    }
    assert references(save("a.xlsx", workbook(sheets))) == REFERENCES


def as_parquet(columns):
    parquet.write_table(pyarrow.table(columns), content := io.BytesIO(), row_group_size=700)
    return content.getvalue()


def test_parquet_keeps_its_records_whole(save):
    columns = {"content": [f"t{n}" for n in range(2500)], "day": [date(2020, 1, 1)] * 2500}
    documents = read(save("a.parquet", as_parquet(columns)))
    assert [document.text for document in documents] == columns["content"]
    assert documents[-1].fields == {"content": "t2499", "day": date(2020, 1, 1)}


def test_a_value_that_fills_every_row_counts_towards_the_limit(save):
    with pytest.raises(InputError, match="expands more than 300 times"):
        read(save("a.parquet", as_parquet({"text": ["la " * 10_000] * 700})))


COMPRESSIONS = {
    "gz": gzip.compress,
    "zst": lambda data: pyarrow.compress(data, "zstd", asbytes=True),
    "bz2": bz2.compress,
    "xz": lambda data: lzma.compress(data, preset=0),
}


@pytest.mark.parametrize("suffix", COMPRESSIONS)
def test_any_compression_in_one_part_or_several(save, suffix):
    compress = COMPRESSIONS[suffix]
    assert texts(save(f"a.jsonl.{suffix}", compress(b'{"text": "a"}\n') * 2)) == ["a", "a"]
    assert texts(save(f"a.tsv.{suffix}", compress(b"id\ttext\n1\ta\n"))) == ["a"]
    with pytest.raises(InputError, match="cut short"):
        read(save(f"cut.txt.{suffix}", compress(FRENCH.encode())[:-20]))


@pytest.mark.parametrize("name", ["a.txt.gz", "a.html.gz", "a.pdf.gz", "a.tmx.gz", "a.txt.zst"])
def test_the_limit_on_expansion_holds_for_every_format(save, name):
    content = b"<tmx>" * name.startswith("a.tmx") + b"<a>la</a> " * 2_000_000
    with pytest.raises(InputError, match="expands more than 300 times"):
        read(save(name, COMPRESSIONS[name.rpartition(".")[2]](content)))


def archive(compressed=False):
    writer = WARCWriter(content := io.BytesIO(), gzip=compressed)
    page = f"<title>Ciel</title><nav><a href='/'>Accueil</a></nav><article><p>{FRENCH}</p></article>"
    for name, status, kind, body in [
        ("page", "200 OK", "text/html; charset=windows-1252", gzip.compress(page.encode("cp1252"))),
        ("gone", "404 Not Found", "text/html", b"<p>No such page</p>"),
        ("logo", "200 OK", "image/png", b"\x89PNG"),
        ("robots.txt", "200 OK", "text/plain", b"User-agent: *"),
        ("paper", "200 OK", "application/pdf", pdf(column("A comet."))),
        ("cut", "200 OK", "application/pdf", pdf(column("A planet."))[:100]),
    ]:
        headers = [("Content-Type", kind), *[("Content-Encoding", "gzip")] * (name == "page")]
        how = {"payload": io.BytesIO(body), "http_headers": StatusAndHeaders(status, headers, "HTTP/1.1")}
        writer.write_record(writer.create_warc_record(f"http://sky.example/{name}", "response", **how))
    how = {"payload": io.BytesIO("Une étoile.".encode()), "warc_content_type": "text/plain"}
    writer.write_record(writer.create_warc_record("http://sky.example/wet", "conversion", **how))
    return content.getvalue()


@pytest.mark.parametrize("name", ["a.warc", "a.warc.wet.gz"])
def test_a_web_archive_gives_its_pages(save, name, caplog):
    documents = read(save(name, archive(compressed=name.endswith("gz"))))
    assert [(own.url.rpartition("/")[2], own.title, own.text.split()) for own in documents] == [
        ("page", "Ciel", FRENCH.split()),
        ("paper", "", ["A", "comet."]),
        ("wet", "", ["Une", "étoile."]),
    ]
    assert "1 of its pages could not be read whole" in caplog.text


CUT = {
    "a.tmx": TMX[:-30],
    "a.xlf": XLIFF_1[:-30],
    "a.srt": SRT[: SRT.rindex("-->") + 9],
    "hour.srt": SRT[: SRT.rindex("00:00:02,000 -->") + 2],
    "named.vtt": VTT[: VTT.index("00:02.000 -->") + 5],
    "a.ris": RIS[:-30],
    "a.nbib": PUBMED.replace("Dust", "Dust\nSO  - Sky. 2020."),
    "savedrecs.txt": WOS[:-30],
    "pubmed.xml": PUBMED_XML[:-30],
    "a.xlsx": workbook({"Texts": {"text": ["a"]}})[:-30],
    "a.parquet": as_parquet({"text": ["a"]})[:-30],
    "text.warc": archive()[:-10],
    "header.warc": archive()[:-150],
    "headers.warc": archive().rpartition(b"HTTP/1.1 200")[0],
}


@pytest.mark.parametrize("name", CUT)
def test_a_file_that_is_cut_short_is_refused(save, name):
    with pytest.raises(InputError, match=f"{name}.*(cut short|damaged)"):
        read(save(name, CUT[name]))


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("a.doc", b"\xd0\xcf\x11\xe0", "an old Word document.*Save it as .docx"),
        ("a.epub", b"PK\x03\x04", "an e-book"),
        ("a.tar.gz", gzip.compress(bytes(1000)), "an archive.*Unpack"),
        ("zip.csv", b"PK\x03\x04", "an archive"),
        ("rtf.txt", r"{\rtf1 A comet}", "an RTF document"),
        ("bibtex.txt", "@article{a, title={Comets}}", "a BibTeX file.*RIS"),
        ("a.xml", "<TEI><p>A comet</p></TEI>", "XML, but not TMX"),
        ("a.png", b"\x89PNG", "an image.*OCR"),
    ],
)
def test_a_kind_that_is_not_read_is_called_by_its_name(save, name, content, called):
    with pytest.raises(InputError, match=f"{name} is {called}"):
        read(save(name, content))


def test_content_counts_for_more_than_a_name(save):
    assert texts(save("pdf.txt", pdf(column("A comet.")))) == ["A comet."]
    assert texts(save("page.pdf", "<!doctype html><p>A comet.</p>")) == ["A comet."]
    assert texts(save("lines.txt", '{"text": "a"}\n{"text": "b"}\n')) == ["a", "b"]
    assert texts(save("prose.txt", "PAR1 is a receptor.")) == ["PAR1 is a receptor."]


def test_a_shard_can_be_read_elsewhere(save):
    path = save("dump/a.jsonl.zst", COMPRESSIONS["zst"](b'{"body": "a"}'))
    (shard,) = pickle.loads(pickle.dumps(load_corpus(path.parent, TextSettings()).shards))
    assert (shard.format, shard.compression) == ("json", "zstd")
    assert list(one_by_one(shard.blocks())) == [("a.jsonl.zst:1", "", "", "a", {"body": "a"})]


def test_parquet_with_nanoseconds_is_read_without_pandas(cli, tmp_path):
    moment = pyarrow.timestamp("ns", "UTC")
    columns = {
        "text": ["comet orbit", "orbit star"],
        "fetched": pyarrow.array([1, 2], moment),
        "took": pyarrow.array([1, 2], pyarrow.duration("ns")),
        "meta": pyarrow.array([{"seen": [1]}, None], pyarrow.struct({"seen": pyarrow.list_(moment)})),
    }
    parquet.write_table(pyarrow.table(columns), tmp_path / "texts.parquet")
    (tmp_path / "terms.txt").write_text("comet\norbit\nstar\n")
    done = cli("weigh", "terms.txt", "--corpus", "texts.parquet", "--format", "tsv")
    assert "3 of 3 terms found results" in done.stdout
