import pytest

import lexweight
from lexweight.common.errors import InputError
from lexweight.corpora import extraction
from lexweight.corpora.formats.pdf import pdf_text
from tests.corpora.reading import read, texts
from tests.corpora.samples import ENGLISH, column, docx, paragraph, pdf

COMET = pdf(column("A comet has a long orbit."))
PICTURE = b"q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID \x80 EI Q\n"
PASSWORD = b"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%s)/U(%s)>>/ID[(a)(a)]" % (b"o" * 32, b"u" * 32)
SHIFTED = "".join(chr(ord(letter) - 29) if letter.isalpha() else letter for letter in ENGLISH.lower())
WITHOUT_TEXT = {
    "scan.pdf": (pdf(PICTURE), "is a scan"),
    "stamped.pdf": (
        pdf(*[PICTURE + b"BT /F 8 Tf 50 20 Td (Digitised by the library) Tj ET"] * 20),
        "is a scan",
    ),
    "locked.pdf": (pdf(column("Secret."), trailer=PASSWORD), "is locked"),
    "shifted.pdf": (pdf(column(SHIFTED)), "has fonts that give no real text"),
    "blank.docx": (docx("<w:p/>"), "has no text"),
    "locked.docx": (b"\xd0\xcf\x11\xe0" + bytes(600), "is an Office file that is old or has a password"),
}


def text_of(*pages, **how):
    return pdf_text(pdf(*pages, **how), "a.pdf")[1]


def test_sentences_run_over_lines_columns_and_pages_without_their_heads():
    bodies = [
        ("Comets\n\nIce and dust make a\nlong tail near the black", "hole, where gas\nfalls on a neutron"),
        ("star and glows\nfor years, as does a white", "dwarf in its\nlast days of solar"),
        ("wind and\nrain.", "It ends\nhere."),
    ]
    pages = [
        [(50, 770, head), (300, 30, str(number)), *column(left), *column(right, x=320)]
        for number, head, (left, right) in zip(
            (7, 8, 9), ("Sky 12, 7", "Smith", "Sky 12, 9"), bodies, strict=True
        )
    ]
    assert text_of(*pages) == (
        "Comets\n\nIce and dust make a long tail near the black hole, where gas falls on a neutron star and "
        "glows for years, as does a white dwarf in its last days of solar wind and rain. It ends here."
    )


def test_lines_that_pages_share_are_kept_if_they_are_no_head():
    assert text_of(*[column("A comet\nhas a tail.")] * 3) == " ".join(["A comet has a tail."] * 3)


@pytest.mark.parametrize("lam_alef", ["لا", "\ufefb"])
def test_a_ligature_keeps_its_letters_in_order_from_right_to_left(lam_alef):
    glyphs = {"a": "ا", "l": "ل", "s": "س", "m": "م", "x": lam_alef}
    assert text_of(column("mxsla"), glyphs=glyphs) == "السلام"


def test_a_word_is_read_from_the_right_whichever_way_it_is_drawn():
    glyphs = dict(zip("abc", "ירח", strict=True))
    spans = (
        b"/Span<</ActualText<FEFF05D7>>>BDC (c) Tj EMC /Span<</ActualText<FEFF05E8>>>BDC (b) Tj EMC (a) Tj"
    )
    for shown in (b"(cba) Tj", b"/ReversedChars BMC %s EMC" % spans):  # the second is Chromium's way
        assert text_of(b"BT /F 10 Tf 50 700 Td %s ET" % shown, glyphs=glyphs) == "ירח"


def test_no_phrase_runs_out_of_a_heading():
    page = b"BT /F 12 Tf 50 700 Td (In black) Tj /F 10 Tf 0 -12 Td (Holes are found in most galaxies.) Tj ET"
    assert text_of(page) == "In black\n\nHoles are found in most galaxies."


def test_a_page_on_its_side_loses_its_head_alone():
    def page(*lines):
        shown = zip((30, 150, 162), ("Sky Letters", *lines), strict=True)
        return b"".join(b"BT /F 10 Tf 0 1 -1 0 %d 50 Tm (%s) Tj ET\n" % (x, own.encode()) for x, own in shown)

    assert text_of(page("one", "two"), page("three", "four"), page_keys=b"/Rotate 90") == "one two three four"


def test_the_document_shows_which_hyphens_belong():
    text = text_of(
        column("a nebula is star-forming, and this neb-\nula is star-\nforming in X-\nrays and gra-\nvity")
    )
    assert text == "a nebula is star-forming, and this nebula is star-forming in X-rays and gra-\nvity"


def test_accents_drawn_apart_join_their_letters():
    assert text_of(column("une ´etoile et une com`ete")) == "une étoile et une comète"


@pytest.mark.parametrize(("given", "title"), [(b"On comets", "On comets"), (b"Microsoft Word - a.doc", "")])
def test_a_title_counts_if_the_text_bears_it(given, title):
    data = pdf(column("On Comets\n\nThey have tails."), trailer=b"/Info 9 0 R")
    data = data.replace(b"xref\n0", b"9 0 obj\n<</Title(%s)>>\nendobj\nxref\n0" % given)
    assert pdf_text(data, "a.pdf")[0] == title


def test_word_gives_its_text_as_it_reads_with_changes_accepted(save):
    box = f"<w:txbxContent>{paragraph('Boxed.')}</w:txbxContent>"
    body = (
        '<w:p><w:pPr><w:tabs><w:tab w:pos="9"/></w:tabs></w:pPr>'
        "<w:r><w:t>A co</w:t></w:r><w:r><w:t>met</w:t></w:r>"
        "<w:del><w:r><w:delText> gone</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t> X</w:t><w:noBreakHyphen/></w:r></w:ins>"
        "<w:r><w:instrText>HYPERLINK</w:instrText></w:r><w:hyperlink><w:r><w:t>ray</w:t></w:r></w:hyperlink></w:p>"
        f"<w:tbl><w:tr><w:tc>{paragraph('black')}</w:tc><w:tc>{paragraph('hole')}</w:tc></w:tr></w:tbl>"
        f"<w:p><w:r><w:t>By</w:t></w:r><w:r><mc:AlternateContent><mc:Choice>{box}</mc:Choice>"
        f"<mc:Fallback>{box}</mc:Fallback></mc:AlternateContent><w:t> it.</w:t></w:r></w:p>"
    )
    path = save("a.docx", docx(body, header1=paragraph("Draft"), footnotes=paragraph("A note.")))
    assert texts(path)[0].split("\n\n") == ["A comet X-ray", "black", "hole", "Boxed.", "By it.", "A note."]


@pytest.mark.parametrize("name", WITHOUT_TEXT)
def test_a_file_without_text_is_named_and_skipped_unless_it_is_all(save, caplog, name):
    content, cause = WITHOUT_TEXT[name]
    path = save(f"papers/{name}", content)
    for given in (path, path.parent):
        with pytest.raises(InputError, match=f"{name} {cause}"):
            read(given)
    good = save("papers/good.pdf", COMET)
    for given in ([path, good], [path.parent]):
        caplog.clear()
        assert texts(*given) == ["A comet has a long orbit."]
        assert f"{name} {cause}" in caplog.text


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("cut.pdf", lambda: COMET[:-30], "cut short"),
        ("empty.pdf", bytes, "cut short"),
        ("noise.pdf", lambda: b"%PDF-1.4\nnothing\n%%EOF", "damaged"),
        ("bomb.pdf", lambda: pdf(b" " * 20_000_000), "expands more than 300 times"),
        ("cut.docx", lambda: docx(paragraph("A comet."))[:-30], "cut short"),
        ("bomb.docx", lambda: docx(" " * 20_000_000), "expands more than 300 times"),
    ],
)
def test_a_bad_file_ends_the_run_even_in_a_folder(save, name, make, cause):
    save("good.pdf", COMET)
    with pytest.raises(InputError, match=f"{name}.*{cause}"):
        read(save(name, make()).parent)


def test_a_parser_that_runs_away_is_stopped(monkeypatch):
    slow = pdf(b"".join(b"BT /F 9 Tf %d 9 Td (a) Tj ET\n" % x for x in range(100_000)))
    with monkeypatch.context() as patch:
        patch.setattr(extraction, "_SECONDS", 0.01)
        patch.setattr(extraction, "_SECONDS_A_MEGABYTE", 0)
        with pytest.raises(InputError, match=r"a\.pdf is damaged, or expands past the limit"):
            pdf_text(slow, "a.pdf")
    assert pdf_text(COMET, "a.pdf")[1] == "A comet has a long orbit."


def test_no_command_reads_a_file_twice(save, tmp_path, monkeypatch, caplog):
    for number in range(12):
        save(f"papers/{number:02}.pdf", pdf(column(f"Comet {number} has a long orbit.")))
    save("papers/scan.pdf", pdf(PICTURE))
    papers, how = tmp_path / "papers", {"cache": tmp_path / "cache"}
    weighted = lexweight.weigh(["comet", "orbit"], corpus=papers, **how)
    assert [hit.id for hit in weighted.hits("comet")] == [f"{number:02}.pdf" for number in range(12)]
    with monkeypatch.context() as patch:
        patch.setattr(extraction, "in_process", None)
        (papers / "00.pdf").rename(papers / "first.pdf")
        assert len(lexweight.score(weighted, papers, **how)) == 12
        (papers / "first.pdf").rename(papers / "00.pdf")
        caplog.clear()
        lexweight.weigh(["comet", "orbit"], corpus=papers, **how)
        assert "scan.pdf is a scan" in caplog.text
    for kept in (tmp_path / "cache" / "documents").iterdir():
        kept.write_bytes(kept.read_bytes()[:-1] + b"?")
    assert texts(papers, **how)[3] == "Comet 3 has a long orbit."
