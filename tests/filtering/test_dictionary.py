"""`score` with a dictionary, and the documents' own fields."""

import csv
import json
import pickle
from functools import partial

import pytest
from openpyxl import load_workbook

import lexweight
from tests.bootstrapping.texts import SUBJECTS, documents

SKY = {"neutron star": 4, "star": 1, "comet": 2}
FOOD = {"bread": 300, "star": 100}
DICTIONARY = [
    {"term": term, "category": name, "weight": weight}
    for name, weights in {"sky": SKY, "food": FOOD}.items()
    for term, weight in weights.items()
]
RECORDS = [
    {"id": "a", "text": "A neutron star, two comets and a star.", "party": "Green", "year": 1999},
    {"id": "b", "text": "Bread with star anise.", "party": "=Red", "year": 2004},
    {"id": "c", "text": "Nothing of either."},
]


def table(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def records(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def test_each_category_scores_as_it_would_alone():
    coded = lexweight.score(DICTIONARY, RECORDS)
    for name, weights in {"sky": SKY, "food": FOOD}.items():
        alone = [row.score for row in lexweight.score(weights, RECORDS)]
        assert [row.scores[name] for row in coded] == alone
        assert [row.score for row in lexweight.score(DICTIONARY, RECORDS, category=name)] == alone
    assert lexweight.Scorer(DICTIONARY)(RECORDS[0]["text"]) == coded[0].scores


def test_a_mention_counts_once_in_each_of_its_categories():
    coded = lexweight.score(DICTIONARY, RECORDS, counts=True)
    assert [(row.words, *row.scores.values()) for row in coded] == [(8, 3, 2), (4, 1, 2), (3, 0, 0)]
    assert lexweight.Scorer(list(SKY), counts=True)(RECORDS[0]["text"]) == {"count": 3}


def test_counts_by_a_plain_list_speak_of_no_categories(cli, write_corpus, tmp_path):
    (tmp_path / "terms.txt").write_text("\n".join(SKY))
    shown = cli("score", "terms.txt", write_corpus(RECORDS), "--counts").stdout
    assert "of which 2 hold a term" in shown and "categor" not in shown


def test_the_table_has_the_documents_own_fields(cli, write_corpus, tmp_path):
    (tmp_path / "themes.json").write_text(json.dumps(DICTIONARY))
    done = cli("score", "themes.json", write_corpus(RECORDS), "--counts", "--format=csv")
    assert done.returncode == 0 and "--no-categories" in done.stdout
    rows = table(tmp_path / "out/corpus.scores.csv")
    assert list(rows[0]) == ["id", "title", "url", "words", "sky", "food", "party", "year"]
    assert [list(row.values())[-4:] for row in rows[1:]] == [["1", "2", "'=Red", "2004"], ["0", "0", "", ""]]


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_fields_of_any_type_and_name_reach_the_frame(library):
    given = [{"text": "comet", "sky": "clear", "tags": ["a"]}, {"text": "bread", "sky": 3, "tags": {"b": 1}}]
    frame = lexweight.score(DICTIONARY, given, counts=True).to_frame(library)
    assert list(frame["sky"]) == [1, 0] and list(frame["input_sky"]) == ["clear", "3"]
    assert list(frame["tags"]) == ['["a"]', '{"b":1}']


def test_a_records_own_score_is_never_replaced(tmp_path):
    given = [{"text": "comet"}, {"text": "star", "score": "high", "theme_score": 7}]
    scores = lexweight.score(SKY, given, out=tmp_path, format=["csv", "jsonl"])
    first, second = records(scores.files[1])
    assert second.items() >= given[1].items() and "score" not in first
    assert [first["theme_theme_score"], second["theme_theme_score"]] == [row.score for row in scores]
    assert [row["input_score"] for row in table(scores.files[0])] == ["", "high"]


def test_a_category_with_no_weights_counts_its_terms_equally(caplog):
    unweighed = [*DICTIONARY, {"term": "either", "category": "logic", "weight": 0}]
    assert lexweight.score(unweighed, RECORDS)[2].scores["logic"] > 0 and "'logic'" in caplog.text


@pytest.mark.parametrize(
    "function", [lexweight.tuples, lexweight.bootstrap, partial(lexweight.filter, documents=RECORDS)]
)
def test_commands_that_need_one_theme_ask_for_it(function):
    with pytest.raises(lexweight.InputError, match="--category NAME"):
        function(DICTIONARY)
    assert set(lexweight.tuples(DICTIONARY, category="food", size=1)) == set(FOOD)


def test_a_workbook_has_numbers_as_numbers_and_texts_as_texts(tmp_path):
    given = [RECORDS[1] | {"tweet": 1234567890123456789}]
    for _ in range(2):  # a rerun knows the file for its own
        scores = lexweight.score(DICTIONARY, given, counts=True, out=tmp_path, format="xlsx")
    cells = list(load_workbook(scores.files[0]).active.rows)[1][3:]
    assert [cell.value for cell in cells] == [4, 1, 2, "=Red", 2004, "1234567890123456789"]
    assert cells[3].data_type == "s"


def test_a_dictionary_scores_as_weigh_gives_it_and_as_its_file_does(tmp_path):
    dictionary = [{"term": term, "category": name} for name, terms in SUBJECTS.items() for term in terms[:6]]
    weighted = lexweight.weigh(
        [*dictionary, {"term": "comet", "category": "food"}], corpus=documents(), out=tmp_path, format="tsv"
    )
    scorers = [pickle.loads(pickle.dumps(lexweight.Scorer(given))) for given in (weighted, weighted.files[0])]
    for scorer in scorers:
        scores = scorer("We saw a comet.")
        assert scores["sky"] > scores["food"] > scores["ship"] == 0
        assert scores == pytest.approx(scorers[0]("We saw a comet."), abs=1e-4)


def test_wildcards_are_counted_and_are_completed_in_tuples():
    assert lexweight.Scorer(["teach*", "teacher"], counts=True)("Teachers teach.") == {"count": 2}
    assert lexweight.tuples({"governm*": 1}, size=1) == ["government"]
