"""Plain lists, CSV, TSV and workbooks."""

import datetime
import json

import pytest

import lexweight
from lexweight import InputError
from tests.lexicons.lexicon_files import labels, load, read, workbook

TERMS = ["comète", "étoile à neutrons", "nébuleuse"]
TABLE = "term,note\ncomète,glacée\nétoile à neutrons,très dense\nnébuleuse,étendue\n"


def test_a_list_skips_comments_but_not_terms_with_a_hash(tmp_path):
    text = "# languages, and a movement\nC#\n\n  #MeToo \n#\n## More\nC#\nc#\n"
    assert labels(tmp_path, "list.txt", text) == ["C#", "#MeToo", "c#"]


def test_a_byte_order_mark_is_not_part_of_a_term(tmp_path):
    assert labels(tmp_path, "list.txt", "\ufeffcomet\r\norbit\n\ufeffnova") == ["comet", "orbit", "nova"]


@pytest.mark.parametrize(
    ("name", "layout"),
    [
        ("a.txt", "{}\n"),
        ("a.csv", "{}\n"),
        ("a.csv", "{},1\n"),
        ("a.yaml", "- {}\n"),
        ("a.yml", "- term: {}\n"),
    ],
)
def test_terms_that_look_like_values_stay_text(tmp_path, name, layout):
    terms = ["NA", "null", "None", "NaN", "no", "007", "1.10"]
    assert labels(tmp_path, name, "".join(map(layout.format, terms))) == terms


@pytest.mark.parametrize(
    "terms",
    [
        ["Diabetes Mellitus, Type 2", "Infant, Term", "Anemia, Sickle Cell"],
        ["1,2-Dimethylhydrazine", "1,4-Dioxane", "N,N-Dimethyltryptamine"],
        ["Abdomen", "Sign Language, English", "Aorta", "Liver"],
        ["Code, Genetic", "Aorta", "Liver", "Spleen"],
        ["term", "word", "name"],
        ['"Big Bang" theory', '8" mirror', "<br> tag"],
        ['"Big Bang" theory, hot', '8" mirror, large', '"open, unclosed'],
        ["1) dust", "Messier 31", "[O III] line"],
        ["C++-style casts", "A+B-C", "~{ braces ~}"],
    ],
)
def test_a_list_is_not_taken_for_anything_else(tmp_path, terms):
    assert labels(tmp_path, "list.txt", "\n".join(terms)) == terms


@pytest.mark.parametrize(
    "text", ["- comet\n- dark matter", "1. comet\n2. dark matter", "comet\n\tdark matter"]
)
def test_bullets_and_indents_are_dropped(tmp_path, text):
    assert labels(tmp_path, "list.txt", text) == ["comet", "dark matter"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings(tmp_path, encoding):
    assert labels(tmp_path, "a.csv", TABLE.encode(encoding)) == TERMS


def test_an_accent_on_the_last_line_of_a_long_file(tmp_path):
    text = "".join(f"star number {number}\n" for number in range(20_000)) + "comète"
    assert labels(tmp_path, "a.txt", text)[-1] == "comète"


def test_a_named_encoding_is_used_and_checked(tmp_path):
    assert labels(tmp_path, "a.txt", "ёж\nуж".encode("cp866"), encoding="cp866") == ["ёж", "уж"]
    with pytest.raises(InputError, match=r"a\.txt, line 2.*--encoding"):
        labels(tmp_path, "a.txt", "nova\ncomète".encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize("name", ["a.csv", "a.TSV", "a.txt"])
@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        TABLE.replace(",", ";"),
        TABLE.replace(",", "\t"),
        TABLE.replace(",", "|"),
        TABLE.replace(",", ", "),
        TABLE.replace("\n", "\r"),
        TABLE.replace("\n", ",\r\n,,\r\n"),
        TABLE.replace("term,note", " Terme ,NOTE"),
        "sep=;\n" + TABLE.replace(",", ";"),
        "Mon lexique\n\n" + TABLE,
        "Name,Mon lexique\nLanguage,French\nDate,2024-01-31\n\n" + TABLE,
        "Entry,Remarks\n" + TABLE,
        '# exported, by "hand\n' + TABLE + "# the end, at last, really\n",
        "```csv\n" + TABLE + "```\n",
    ],
)
def test_how_a_table_was_saved_makes_no_difference(tmp_path, name, text):
    terms = read(tmp_path, name, text)
    assert [term.label for term in terms] == TERMS
    assert list(terms[0].row.values()) == ["glacée"]


def test_one_column_keeps_its_commas(tmp_path):
    terms = ["Anemia, Sickle Cell", "Infant, Term", "Aorta"]
    assert labels(tmp_path, "a.csv", "\n".join(["Term", *terms])) == terms
    assert labels(tmp_path, "a.csv", "\n".join(f'"{term}"' for term in terms)) == terms


def test_a_row_that_looks_like_a_header_midway_is_data(tmp_path):
    assert labels(tmp_path, "a.csv", "comet\nword\nterm\n\nname\n") == ["comet", "word", "term", "name"]
    assert labels(tmp_path, "a.csv", "word,12\nterm,7\n") == ["word", "term"]


def test_an_unknown_header_is_told_by_the_numbers_below_it(tmp_path):
    assert labels(tmp_path, "a.csv", "Objet;Vu\ncomète;3\nnova;1,5\n") == ["comète", "nova"]


def test_a_doubtful_first_row_is_mentioned(tmp_path, caplog):
    caplog.set_level("INFO")
    assert labels(tmp_path, "a.csv", "Planets\nMars\nVenus\n") == ["Planets", "Mars", "Venus"]
    assert "'Planets' is read as a term" in caplog.text
    assert labels(tmp_path, "a.csv", "Planets\nMars\nVenus\n", column="planets") == ["Mars", "Venus"]


def test_an_ambiguous_table_lists_its_columns(tmp_path):
    text = "Crosswalk\n\nOld,New,Link\nCOMETS,Comets,http://a.org/1\nNOVAE,Novae,http://a.org/2\n"
    with pytest.raises(InputError, match=r"(?s)--column.*1\. 'Old': 'COMETS', 'NOVAE'.*2\. 'New': 'Comets'"):
        labels(tmp_path, "a.csv", text)
    with pytest.raises(InputError, match=r"(?s)no column 'Newer'.*'New'"):
        labels(tmp_path, "a.csv", text, column="Newer")
    assert labels(tmp_path, "a.csv", text, column="new") == ["Comets", "Novae"]
    assert labels(tmp_path, "a.csv", text, column=[2, "Old"]) == ["Comets", "COMETS", "Novae", "NOVAE"]


@pytest.mark.parametrize("header", ["en,fr", "English,Français", "term_en,Term (fr-CA)"])
def test_language_chooses_the_column(tmp_path, header):
    text = f"id,{header}\nc1,comet,comète\nc2,star,étoile\n"
    assert labels(tmp_path, "a.csv", text) == ["comet", "star"]
    terms = read(tmp_path, "a.csv", text, language="fr")
    assert [(term.label, term.id) for term in terms] == [("comète", "c1"), ("étoile", "c2")]
    with pytest.raises(InputError, match="no column in 'de', only in en, fr"):
        labels(tmp_path, "a.csv", text, language="de")


def test_language_chooses_the_rows(tmp_path):
    text = "term,lang\ncomet,en\ncomète,fr\nnova,\n"
    assert labels(tmp_path, "a.csv", text, language="fr") == ["comète", "nova"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", "Term,Weight\ncomet,0.5\nnova,0.25\n"),
        ("a.csv", "comet,0.5\nnova,0.25\n"),
        ("a.txt", "comet \t 0.5\nnova \t 0.25\n"),
        ("a.txt", "comet,0.5\nnova,0.25\n"),
        ("a.tsv", "1\t0.5\tcomet\n2\t0.25\tnova\n"),
        ("a.json", '{"comet": 0.5, "nova": 0.25}'),
        ("a.yaml", "comet: 0.5\nnova: 0.25\n"),
    ],
)
def test_weights_are_in_the_row(tmp_path, name, text):
    weights = {term.label: term.row["weight"] for term in read(tmp_path, name, text)}
    assert weights == {"comet": "0.5", "nova": "0.25"}


@pytest.mark.parametrize("text", ["comet,comète\nstar,étoile\n", "comet, about 3\nnova, 2\nstar, 1\n"])
def test_columns_in_a_text_file_are_not_read_as_one_term(tmp_path, text):
    with pytest.raises(InputError, match="which column"):
        labels(tmp_path, "a.txt", text)


def test_remarks_added_to_our_own_table(tmp_path):
    text = "term,weight,score,rank,status,results\n# of stars,1,1,1,ok,9\n# checked\n```\n"
    assert labels(tmp_path, "a.csv", text) == ["# of stars"]


def test_a_total_is_not_a_term_unless_it_adds_nothing_up(tmp_path):
    assert labels(tmp_path, "a.csv", "comet,2\nnova,3\nTotal,5\n") == ["comet", "nova"]
    assert labels(tmp_path, "a.csv", "comet,2\nnova,3\ntotal,1\n") == ["comet", "nova", "total"]


@pytest.mark.parametrize(
    ("table", "terms"),
    [
        ("id,term\n1,mean\n2,median\n3,sum\n", ["mean", "median", "sum"]),
        ("term,code\nmean,10\nmedian,20\ntotal,30\n", ["mean", "median", "total"]),
        (",term\n0,mean\n1,median\n2,mode\n3,sum\n", ["mean", "median", "mode", "sum"]),
        ("id,term,count\n1,mean,7\n2,median,4\n3,Total,11\n", ["mean", "median"]),
    ],
)
def test_the_numbers_of_the_rows_make_no_total(tmp_path, table, terms):
    (tmp_path / "a.csv").write_text(table)
    weighted = lexweight.weigh(tmp_path / "a.csv", corpus=[{"text": "The mean and the median."}])
    assert [term.label for term in weighted.lexicon] == terms


def test_id_alone_is_not_indonesian(tmp_path):
    assert labels(tmp_path, "a.csv", "id,label\nc1,komet\n", language="id") == ["komet"]
    assert labels(tmp_path, "a.csv", "id,en\nkomet,comet\n", language="id") == ["komet"]


def test_tsv_may_be_quoted_or_not(tmp_path):
    assert labels(tmp_path, "a.tsv", 'term\tn\n"Big Bang" theory\t1\n') == ['"Big Bang" theory']
    assert labels(tmp_path, "a.tsv", 'term\tn\n"8"" mirror"\t1\n') == ['8" mirror']


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('term,note\ncomet,icy\n"nova,bright\nstar,hot\n', "line 3: a cell opens with a quotation mark"),
        ("term,note\ncomet,icy\nAnemia, Sickle Cell,blood\n", "line 3: the row has 3 cells"),
        ("term,note\n,icy\n,bright\n", "has no terms"),
        ("term,note\n", "has no terms"),
        ("0.5\n0.25\n", "which column"),
        ("comet,about 3\nnova,2\nstar,1\n", "which column"),
        ("weight,note\n1,icy\n2,bright\n", "which column"),
    ],
)
def test_broken_tables(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        labels(tmp_path, "a.csv", text)


def test_repeats_keep_their_first_row_and_all_alternatives(tmp_path, caplog):
    text = "term,id,alternatives\nnova,1,new star\ncomet,2,\nnova,3,guest star | new star\n"
    nova, _ = read(tmp_path, "a.csv", text)
    assert (nova.id, nova.alternatives) == ("1", ("new star", "guest star"))
    assert nova.row == {"other_ids": "3"}
    assert "'nova'" in caplog.text


def test_a_carriage_return_as_excel_escapes_it(tmp_path):
    book = workbook(Terms=[["term"], ["comet_x000D_\n"], ["nova_x000D_"]])
    assert labels(tmp_path, "a.xlsx", book) == ["comet", "nova"]


def test_a_workbook_with_a_title_and_typed_cells(tmp_path):
    rows = [
        ["My terms"],
        [],
        [None, "Term", "Seen"],
        [None, "comet", datetime.date(1986, 2, 9)],
        [None, 1987, 0.5],
    ]
    terms = read(tmp_path, "a.xlsx", workbook(Notes=[["Read me"]], Data=rows))
    assert [(term.label, term.row) for term in terms] == [
        ("comet", {"Seen": "1986-02-09"}),
        ("1987", {"Seen": "0.5"}),
    ]


def test_several_sheets_of_terms_need_a_choice(tmp_path):
    book = workbook(Stars=[["term"], ["nova"]], Planets=[["term"], ["Mars"]])
    with pytest.raises(InputError, match="'Stars', 'Planets'"):
        labels(tmp_path, "a.xlsx", book)
    assert labels(tmp_path, "a.xlsx", book, column="Planets!") == ["Mars"]
    assert labels(tmp_path, "a.xlsx", book, column="Stars!term") == ["nova"]


def test_a_python_list_is_taken_as_it_is():
    assert [term.label for term in load(["# one", " two ", "", "two"]).terms] == ["# one", "two"]
    with pytest.raises(InputError, match="Item 2 of the list is None"):
        load(["comet", float("nan")])


@pytest.mark.parametrize(
    "text",
    ["comet\norbit\n", "term,note\ncomet,a\norbit,b\n", '["comet", "orbit"]', "terms:\n- comet\n- orbit"],
)
def test_standard_input(cli, write_corpus, tmp_path, text):
    done = cli("weigh", "-", "--corpus", write_corpus(["A comet in orbit."]), "--format", "json", input=text)
    assert done.returncode == 0, done.stderr
    written = json.loads((tmp_path / "out" / "stdin.json").read_bytes())
    assert [row["term"] for row in written["terms"]] == ["comet", "orbit"]
