import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexweight

WEIGHTS = {"neutron star": 0.5, "comet": 0.3, "orbit": 0.15, "table": 0.05}
TEXTS = [
    "Two Comets orbit a neutron star.",
    "We saw a comet in the west.",
    "We saw a table in the west.",
    "It was a neutron. Star of the show!",
]


def scores(weighted, texts=TEXTS):
    return [row.score for row in lexweight.score(weighted, texts)]


def test_heavier_and_more_terms_score_higher():
    rows = lexweight.score(WEIGHTS, TEXTS)
    assert 1 > rows[0].score > rows[1].score > rows[2].score > rows[3].score == 0
    assert rows[0].terms == ("neutron star", "comet", "orbit")


def test_neither_length_nor_repetition_earns_a_score():
    passage = f"{TEXTS[0]} {'It is so. ' * 10}"
    once, tenfold, varied, stuffed = scores(WEIGHTS, [passage, passage * 10, TEXTS[0], "neutron star " * 50])
    assert once == pytest.approx(tenfold) and varied > stuffed


def test_forms_of_one_term_count_once():
    assert scores(WEIGHTS | {"comets": 0.1}) == scores(WEIGHTS)


@given(st.lists(st.lists(st.sampled_from([*WEIGHTS, "and", ".", "\n\n", "彗星"])).map(" ".join), max_size=5))
def test_a_score_depends_on_no_other_document(texts):
    assert scores(WEIGHTS, texts) == pytest.approx(list(map(lexweight.Scorer(WEIGHTS), texts)), abs=1e-6)


@pytest.mark.parametrize("format", ["tsv", "csv", "json", "xlsx"])
def test_a_weighted_file_scores_as_the_lexicon_that_it_came_from(write_corpus, tmp_path, format):
    weighted = lexweight.weigh(list(WEIGHTS), corpus=write_corpus(TEXTS), out=tmp_path, format=format)
    assert scores(weighted.files[0]) == pytest.approx(scores(weighted), abs=1e-4)


@pytest.mark.parametrize(
    "content",
    [
        "term;weight\nneutron star;0,5\ncomet;0,3\norbit;0,15\ntable;0,05\n",
        'Term,Weight\nneutron star,"0,5"\ncomet,"0,3"\norbit,1.5e-1\ntable,"0,05"\nwest,0\n',
        "neutron star,50\ncomet,30\norbit,15\ntable,5\n",
        "term,weight,status\nneutron star,10,ok\ncomet,6,ok\norbit,3,ok\ntable,1,thin\nwest,,failed\n",
    ],
)
def test_weights_are_read_as_people_write_them(tmp_path, content):
    (tmp_path / "weights.csv").write_text(content)
    assert scores(tmp_path / "weights.csv") == pytest.approx(scores(WEIGHTS))


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("comet,0.5\norbit,", "weight of 'orbit' is missing"),
        ("comet,0.5\norbit,-0.2", "weight of 'orbit' is negative"),
        ("comet,0.5\norbit,high", "not a number"),
        ("comet,0.5\norbit,inf", "not a number"),
        ("comet,0\norbit,0", "no term has a weight above 0"),
        ('comet,"1,200"\norbit,900', "decimals or thousands"),
        ("comet,0,5\norbit,1,25", "holds the separator"),
    ],
)
@pytest.mark.parametrize("function", ["score", "tuples", "bootstrap"])
def test_bad_weights_are_named(tmp_path, rows, cause, function):
    (tmp_path / "weights.csv").write_text(f"term,weight\n{rows}\n")
    with pytest.raises(lexweight.InputError, match=f"weights.csv.*{cause}"):
        getattr(lexweight, function)(tmp_path / "weights.csv", *([TEXTS] if function == "score" else []))


def test_a_plain_list_counts_equally_and_says_so(caplog):
    _, comet, table, _ = scores(list(WEIGHTS))
    assert comet == table > 0 and "count equally" in caplog.text


def test_the_command_writes_a_table_and_filters_whole_documents(cli, write_corpus, tmp_path):
    write_corpus({"text": text, "title": "=1+1", "year": 2000} for text in TEXTS)
    (tmp_path / "weights.json").write_text(json.dumps(WEIGHTS))
    done = cli("score", "weights.json", "corpus.jsonl", "--format=tsv", "--format=jsonl", "--min-score=0.1")
    assert done.returncode == 0
    kept = [json.loads(line) for line in (tmp_path / "out/corpus.scores.jsonl").read_text().splitlines()]
    assert [(row["text"], row["year"]) for row in kept] == [(text, 2000) for text in TEXTS[:2]]
    table = (tmp_path / "out/corpus.scores.tsv").read_text().splitlines()
    assert table[2] == f"2\t{kept[1]['score']}\t'=1+1\t\tcomet\t2000"


def test_a_field_may_hold_a_tuple_of_numbers(tmp_path):
    (table,) = lexweight.score(WEIGHTS, [{"text": "comet", "span": (1, 2)}], out=tmp_path).files
    assert table.read_text().endswith("\tcomet\t1; 2\n")


def test_an_empty_folder_is_named_and_nothing_is_written(tmp_path):
    (tmp_path / "empty").mkdir()
    with pytest.raises(lexweight.InputError, match="empty holds no"):
        lexweight.score(WEIGHTS, tmp_path / "empty", out=tmp_path / "out")
    assert not list(tmp_path.glob("out/*"))
