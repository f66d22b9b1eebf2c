"""`extract`, on made-up texts whose terms are known."""

import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexweight
from tests.bootstrapping.texts import SEEDS, text

PHRASES = ["neutron stars", "X-ray binaries", "line of sight", "Hubble's law", "active galactic nuclei (AGN)"]


def written(words, count=40):
    chance = random.Random(0)
    return [text(words, chance) for _ in range(count)]


def extracted(texts, **options):
    return [row.term for row in lexweight.extract(texts, **options)]


def test_terms_come_out_whole_and_as_they_are_written():
    texts = [*written(PHRASES), "Neutron Star", "The AGN is bright, as an AGN is."]
    terms = lexweight.extract(texts)
    assert {row.term for row in terms[:5]} == {*PHRASES[:4], "active galactic nuclei"}
    assert not {"neutron", "ray binaries", "galactic nuclei", "AGN", "the"} & {row.term for row in terms}
    assert {row.term: row.abbreviation for row in terms if row.abbreviation} == {
        "active galactic nuclei": "AGN"
    }
    stars = next(row for row in terms if row.term == "neutron stars")
    assert stars.occurrences == sum(own.lower().count("neutron star") for own in texts)
    assert stars.documents == sum("neutron star" in own.lower() for own in texts)


@pytest.mark.parametrize(
    ("language", "frame", "terms"),
    [
        (
            "fr",
            "On parle de la {} et de la {}, puis de la {}.",
            ["naine blanche", "pluie d’étoiles", "nébuleuse"],
        ),
        (
            "de",
            "Wir sehen das {} und das {}, aber nicht mit dem {}.",
            ["Radioteleskop", "Sternbild", "Magnetfeld"],
        ),
        (
            "id",
            "Ada {} dan {}, tetapi tidak ada {} di sana.",
            ["bintang neutron", "nebula", "teleskop radio"],
        ),
        ("ja", "私たちは{}と{}を見たが、{}は見なかった。", ["電波望遠鏡", "ブラックホール", "超新星"]),
        ("ko", "우리는 {}과 {}을 보았고, {}의 사진도 있습니다.", ["전파 망원경", "블랙홀", "초신성"]),
        ("th", "เราเห็น{}และ{} แต่ไม่มี{}", ["กล้องโทรทรรศน์", "ดาวหาง", "ดาวเคราะห์"]),
        ("zh", "我们讨论了{}和{}，还有{}。", ["黑洞", "射电望远镜", "超新星"]),
    ],
)
def test_other_languages(language, frame, terms):
    chance = random.Random(0)
    texts = [frame.format(*chance.choices(terms, k=3)) for _ in range(30)]
    assert set(extracted(texts, language=language, top=3)) == set(terms)


def test_a_reference_takes_away_what_it_shares(write_corpus):
    texts = written([*SEEDS[:4], "saucepan", "vinegar"])
    reference = write_corpus(written(["saucepan", "vinegar", "garlic"]))
    assert "saucepan" in extracted(texts, top=6)
    assert set(extracted(texts, reference=reference, top=4)) == set(SEEDS[:4])


def test_formulas_and_addresses_give_no_terms():
    texts = [
        f"{own} $M_\\odot \\approx \\mathrm{{const}}$ https://example.org/archive" for own in written(SEEDS)
    ]
    assert not {"odot", "mathrm", "const", "https", "archive"} & set(" ".join(extracted(texts)).split())


def test_the_length_of_terms_can_be_bounded():
    texts = written([*PHRASES, *SEEDS])
    assert all(" " in term for term in extracted(texts, min_words=2))
    assert not any(" " in term for term in extracted(texts, max_words=1))


@pytest.mark.parametrize("texts", [[], [""], ["One short sentence."], ["the the the the"], ["1 2 1 2 ..."]])
def test_too_little_text_gets_a_reason(texts):
    with pytest.raises(lexweight.NoEvidenceError, match="No term recurs"):
        lexweight.extract(texts)


def test_the_output_of_extract_can_be_weighed(cli, write_corpus, tmp_path):
    corpus = write_corpus(written(PHRASES))
    assert "neutron stars" in cli("extract", corpus, "--top", 5).stdout
    weighted = lexweight.weigh(tmp_path / "out/corpus.terms.tsv", corpus=corpus)
    assert len(weighted) == 5 and weighted["active galactic nuclei"].entry.alternatives == ("AGN",)


def test_a_number_or_letter_that_is_part_of_a_name_stays():
    names = [
        "COVID-19",
        "SARS-CoV-2",
        "IL-6",
        "Apollo 11",
        "type 2 diabetes",
        "vitamin D",
        "T cell",
        "β-blocker",
    ]
    texts = [*written(names, 80), *["It is called COVID, or just COVID."] * 2]
    rows = {row.term: row for row in lexweight.extract(texts)}
    assert set(names) <= rows.keys()
    assert not {"SARS", "SARS-CoV", "CoV-2", "IL", "Apollo", "blocker", "vitamin"} & rows.keys()
    assert rows["COVID-19"].occurrences == sum(own.count("COVID-19") for own in texts)
    assert "COVID" not in list(rows)[: len(names)]


@pytest.mark.parametrize(
    ("piece", "words"),
    [
        ("We take a = λr sin ϕ for the blade.", {"λr", "sin", "ϕ"}),
        ("It has a flux of 3 Jy beam$^{-1}$ at the peak.", {"Jy", "beam"}),
        ("It weighs 12 kg, and lies 40 kpc from us.", {"kg", "kpc"}),
        ("It was seen in the 1980s, and in 1852-1864.", {"1980s", "1852-1864"}),
        ("Copy the disk.img to the H$_2$O folder.", {"disk", "img", "H", "O"}),
        ("\n\nUm1 Um2 Isd 0.5 Isq\n\n2 3 Ubus Eef 4 Pn\n\nk 7 Cem 9", {"Isd", "Isq", "Ubus", "Eef", "Cem"}),
    ],
)
def test_pieces_of_formulas_and_units_are_no_terms(piece, words):
    assert not words & set(" ".join(extracted([f"{own} {piece}" for own in written(SEEDS)])).split())


def test_a_name_is_not_cut():
    name = "Convention des Nations unies contre la corruption"
    frames = ["La {} est entrée en vigueur.", "Ils ont signé la {}, puis le traité.", "On parle de la {}."]
    terms = extracted([frame.format(name) for frame in frames * 10], language="fr", max_words=7)
    assert [term for term in terms if term in name] == [name]


def test_the_variants_of_a_term_share_its_row():
    labels = ["star formation rate"] * 4 + ["star-formation rates", "rate of star formation"]
    labels += ["light curve"] * 3 + ["lightcurve", "ionization", "ionization", "ionisation", "quasar"]
    texts = written(labels, 80)
    rows = {row.term: row for row in lexweight.extract(texts)}
    assert rows["star formation rate"].alternatives == ("rate of star formation",)
    assert rows["star formation rate"].variants == ("star-formation rates",)
    assert rows["light curve"].alternatives == ("lightcurve",)
    assert rows["ionization"].occurrences == sum(own.count("ioniz") + own.count("ionis") for own in texts)
    assert not {"lightcurve", "ionisation", "rate of star formation"} & rows.keys()


def test_typesetting_changes_nothing():
    texts = written(["magnetic field", "nébuleuse", "X-ray flux", "supernova"])
    changes = {"fi": "ﬁ", "é": "e\u0301", "-": "\u2011", "supern": "super\u00ad\nn"}
    typeset = texts
    for typed, set_as in changes.items():
        typeset = [own.replace(typed, set_as) for own in typeset]
    assert lexweight.extract(typeset) == lexweight.extract(texts)


def test_a_stop_list_strikes_its_terms_and_their_variants(cli, write_corpus, tmp_path):
    texts = written([*PHRASES, "star", "comet"])
    stopped = ["Stars", "AGN", "*binar*"]
    kept = extracted(texts, stop_list=stopped)
    assert set(extracted(texts)) - set(kept) == {"star", "active galactic nuclei", "X-ray binaries"}
    (tmp_path / "stop.txt").write_text("\n".join(stopped))
    cli("extract", write_corpus(texts), "--stop-list", "stop.txt")
    lines = (tmp_path / "out/corpus.terms.tsv").read_text().splitlines()
    assert [line.partition("\t")[0] for line in lines[1:]] == kept
    assert lines[0].startswith("term\tkeyness\toccurrences\tdocuments\talternatives\t")


@pytest.mark.parametrize(
    ("entry", "struck"),
    [
        ("x ray bin*", {"X-ray binaries"}),
        ("active * nucleus", {"active galactic nuclei"}),
        ("* nuclei", {"active galactic nuclei"}),
        ("* comet", set()),
        ("com?t", {"comet"}),
        ("galact*", set()),
    ],
)
def test_a_wildcard_in_a_stop_list_matches_as_in_any_lexicon(entry, struck):
    texts = written([*PHRASES, "comet"])
    assert set(extracted(texts)) - set(extracted(texts, stop_list=[entry])) == struck


@pytest.mark.parametrize("format", ["tsv", "csv", "json", "xlsx", "tbx", "skos", "graphml"])
def test_each_format_is_a_lexicon_and_replaces_only_its_own(format, tmp_path):
    texts = written(PHRASES)
    lexweight.extract(texts, format=format, out=tmp_path)
    rows = lexweight.extract(texts, format=format, out=tmp_path, top=5)
    read = {row.term: row.entry for row in lexweight.weigh(rows.files[0], corpus=texts)}
    assert {row.term: (row.alternatives, row.example) for row in rows} == {
        term: (entry.alternatives, entry.row["example"]) for term, entry in read.items()
    }
    rows.files[0].write_text("term\nmy own")
    with pytest.raises(lexweight.InputError, match="not an earlier output"):
        lexweight.extract(texts, format=format, out=tmp_path)


def test_the_page_shows_texts_as_text(tmp_path):
    texts = ["The <script>alert(1)</script> shows the pulsar, and so does a picture of the pulsar."] * 5
    page = lexweight.extract(texts, format="html", out=tmp_path).files[0].read_text()
    assert "&lt;script&gt;alert(1)" in page and "<script>" not in page


def test_a_table_of_numbers_gets_a_reason():
    rows = (f"{1900 + row}\t{row / 7:.3f} kg\t{row * 37 % 999}\tn/a" for row in range(2000))
    with pytest.raises(lexweight.NoEvidenceError, match="running text"):
        lexweight.extract(["\n".join(["year\tmass\tprice\tnote", *rows])])


PIECES = [*"-'’$\\()\n.,ǀǂ\u00ad", " ", " ", " the ", " of ", "pulsar", "AGN", "19", "λ", "黑洞", "é"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), max_size=3))
def test_any_text_gives_terms_or_a_reason(texts):
    with suppress(lexweight.NoEvidenceError):
        for row in lexweight.extract([{"text": own} for own in texts * 6], language="en"):
            assert row.keyness > 0 and row.occurrences >= row.documents > 0
            assert row.term == row.term.strip() and row.term.lower() not in ("", "the", "of")


def test_a_list_of_the_first_release_is_replaced(tmp_path):
    path = tmp_path / "texts.terms.tsv"
    path.write_text("term\tkeyness\toccurrences\tdocuments\talternatives\nquark\t3.5\t4\t2\t\n")
    lexweight.extract(written(PHRASES), out=tmp_path)
    assert "neutron stars" in path.read_text()


def test_chinese_among_english_texts_gives_no_terms():
    texts = [f"{own} 我们的黑洞，这是一个黑洞。" for own in written(PHRASES)]
    assert all(term.isascii() for term in extracted(texts, language="en"))
