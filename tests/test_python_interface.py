"""The library as it is used from a notebook."""

import inspect
import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import lexweight

TERMS = ["comet", "orbit", "nebula"]
TEXTS = [
    "A comet in a long orbit.",
    "The orbit of a comet near a nebula.",
    "A nebula glows.",
    "Bread and butter.",
]
FRENCH = ["Les chevaux sont des animaux.", "Un cheval est un animal de la ferme.", "La ferme a un cheval."]
RECORDS = [{"keywords": "speed; radar; fine"}] * 10 + [{"keywords": "flour; yeast; oven"}] * 12
tables = pytest.mark.parametrize("table", [pd.DataFrame, pl.DataFrame, pa.table, dict])


def weights(weighted):
    return {row.term: row.weight for row in weighted}


@pytest.fixture
def weighted(write_corpus):
    return lexweight.weigh(TERMS, corpus=write_corpus(TEXTS))


@tables
def test_a_frame_is_read_by_its_rows(table, weighted):
    lexicon, documents = (
        table({"note": ["a", "b", None], "term": TERMS}),
        table({"Text": TEXTS, "id": [0, 1, 2, 3]}),
    )
    assert weights(lexweight.weigh(lexicon, corpus=documents)) == weights(weighted)
    scores = lexweight.score(table({"term": TERMS, "weight": [3, 2, 1]}), documents)
    assert [row.id for row in scores] == ["0", "1", "2", "3"]
    assert [row.score for row in scores] == [
        row.score for row in lexweight.score(dict(zip(TERMS, [3, 2, 1], strict=True)), TEXTS)
    ]


@pytest.mark.parametrize("reference", [[], [None, ""], ["... !", "1 2"], pd.DataFrame({"text": [None]})])
def test_a_reference_with_no_words_is_refused(reference):
    for function in (lexweight.weigh, lexweight.stability):
        with pytest.raises(lexweight.InputError, match="The reference has no words"):
            function(TERMS, corpus=TEXTS, reference=reference)


def test_a_reference_file_with_no_words_is_named(write_corpus):
    reference = write_corpus([""], "empty.jsonl")
    with pytest.raises(lexweight.InputError, match=r"empty\.jsonl has no words"):
        lexweight.weigh(TERMS, corpus=TEXTS, reference=reference)
    with pytest.raises(lexweight.InputError, match=r"empty\.jsonl has no words"):
        lexweight.extract(TEXTS, reference=reference)


def test_a_reference_may_be_piped_or_stand_beside_a_config(cli, tmp_path, write_corpus):
    (tmp_path / "run").mkdir()
    (tmp_path / "run/sky.txt").write_text("\n".join(TERMS))
    (tmp_path / "run/sky.yaml").write_text(
        "lexicon: sky.txt\ncorpus: ../corpus.jsonl\nreference: other.jsonl"
    )
    corpus, reference = write_corpus(TEXTS), write_corpus(["The orbit of the eye."], "run/other.jsonl")
    (expected,) = lexweight.run(tmp_path / "run/sky.yaml", format="tsv", out=tmp_path / "expected")
    assert weights(expected) != weights(lexweight.weigh(TERMS, corpus=corpus))
    cli(
        "run",
        "run/sky.yaml",
        "--reference",
        "-",
        "--format",
        "tsv",
        "--out",
        ".",
        input=reference.read_text(),
    )
    piped = pd.read_csv(tmp_path / "sky.tsv", sep="\t", index_col="term")
    assert dict(piped.weight) == pytest.approx(weights(expected))


def test_a_series_of_weights_is_read_by_its_index(weighted):
    expected, frame = lexweight.score(weighted, TEXTS), weighted.to_frame()
    for series in (
        frame.set_index("term").weight,
        frame.set_index("term").score,
        pd.Series(weights(weighted)),
    ):
        assert lexweight.score(series, TEXTS) == expected
    by_category = pd.Series({("sky", "comet"): 1, ("food", "bread"): 2}).rename_axis(["category", "term"])
    assert lexweight.Scorer(by_category).categories == ["sky", "food"]
    assert weights(lexweight.weigh(pd.Series(TERMS, index=list("abc")), corpus=TEXTS)) == weights(weighted)


def test_part_of_a_pandas_frame_keeps_its_language():
    frame = lexweight.weigh(["cheval", "animal", "ferme"], corpus=FRENCH, language="fr").to_frame()
    for part in (frame[["term", "weight"]], frame.tail(2), frame.set_index("term").weight, frame.term):
        assert lexweight.Scorer(part)(FRENCH[0]) == lexweight.Scorer(part, language="fr")(FRENCH[0]) > 0
        assert lexweight.Scorer(part, language="en")(FRENCH[0]) == 0


@tables
def test_a_scorer_takes_a_frame_or_its_column(table, weighted):
    frame, scorer = table({"text": [*TEXTS, None]}), lexweight.Scorer(weighted)
    assert scorer(frame) == scorer(frame["text"]) == [*scorer(TEXTS), 0]


def test_an_arrow_array_is_a_list(weighted):
    assert weights(lexweight.weigh(pa.array(TERMS), corpus=pa.array(TEXTS))) == weights(weighted)
    labels = pa.array([1] * 10 + [None] * 12)
    groups = lexweight.entangle(RECORDS, terms_field="keywords", group_by=labels)
    assert {group.group for group in groups} == {"1", "(no group)"}


def test_an_index_with_a_name_is_a_column(weighted):
    lexicon = pd.DataFrame({"term": TERMS, "year": [1, 2, 3]}).set_index("term")
    assert weights(lexweight.weigh(lexicon, corpus=pd.Series(TEXTS))) == weights(weighted)


@tables
def test_entangle_takes_a_frame_and_an_array_of_labels(table):
    frame = table({"keywords": [record["keywords"].split("; ") for record in RECORDS]})
    result = lexweight.entangle(frame, terms_field="keywords", group_by=np.array([1] * 10 + [0] * 12))
    assert sorted(result[0].main_terms) == ["flour", "oven", "yeast"]
    assert result[np.int64(1)].documents == 10
    assert (0 in result, 2 in result) == (True, False)


def test_labels_must_be_as_many_as_the_documents():
    with pytest.raises(lexweight.InputError, match="2 labels for 22 documents"):
        lexweight.entangle(RECORDS, terms_field="keywords", group_by=[0, 1])


@pytest.mark.parametrize("function", ["stability", "bootstrap", "explain", "weigh_all"])
def test_every_function_with_a_source_searches_records(function, write_corpus):
    arguments = {"explain": (TERMS, "comet"), "weigh_all": ([TERMS],)}.get(function, (TERMS,))
    seen = {
        "stability": lambda study: study.by_results,
        "bootstrap": lambda corpus: [document.text for document in corpus],
        "explain": lambda found: found.term,
        "weigh_all": lambda batch: weights(batch[0]),
    }[function]
    in_memory, on_disk = (
        seen(getattr(lexweight, function)(*arguments, corpus=corpus))
        for corpus in (({"text": text} for text in TEXTS), write_corpus(TEXTS))
    )
    assert in_memory and in_memory == on_disk


def test_weigh_all_takes_one_lexicon_as_a_batch_of_one(tmp_path):
    path = tmp_path / "terms.txt"
    path.write_text("\n".join(TERMS))
    alone = lexweight.weigh(path, corpus=TEXTS)
    table = {"term": TERMS}
    for given in (str(path), path, table, pd.DataFrame(table), alone, alone[:], alone.lexicon, iter([path])):
        (weighted,) = lexweight.weigh_all(given, corpus=TEXTS)
        assert weights(weighted) == pytest.approx(weights(alone))


def test_documents_in_memory_leave_no_copy_in_the_cache(tmp_path):
    weighted = lexweight.weigh(TERMS, corpus=TEXTS, cache=tmp_path)
    assert not list((tmp_path / "indexes").iterdir())
    assert weighted.hits("nebula")[0].text == "A nebula glows."


@pytest.mark.parametrize("format", ["tsv", "csv", "json", "xlsx", "tbx", "skos", "graphml"])
def test_a_weighted_file_keeps_its_language(format, tmp_path):
    weighted = lexweight.weigh(
        ["cheval", "animal", "ferme"], corpus=FRENCH, language="fr", out=tmp_path, format=format
    )
    expected = lexweight.score(weights(weighted), FRENCH, language="fr")
    assert expected[0].score > 0
    for given in (weighted, weighted.files[0], weighted.to_frame(), weighted.to_frame("polars")):
        assert lexweight.score(given, FRENCH) == expected
        assert lexweight.Scorer(given)(FRENCH[0]) == pytest.approx(expected[0].score, abs=1e-6)
    assert weights(lexweight.weigh(weighted.files[0], corpus=FRENCH)) == weights(weighted)
    assert lexweight.entangle(FRENCH, lexicon=weighted).provenance["language"] == "fr"


def test_the_command_line_takes_the_language_too(cli, tmp_path, write_corpus):
    corpus = write_corpus(FRENCH)
    lexweight.bootstrap(["cheval", "animal"], corpus=corpus, language="fr", out=tmp_path)
    done = cli("score", "lexicon.lexicon.tsv", corpus)
    assert "3 hold a term" in done.stdout
    assert "'fr'" in done.stderr


@pytest.mark.parametrize("format", ["tsv", "csv"])
def test_a_table_with_a_heading_of_two_lines_is_written_again(format, tmp_path):
    lexicon = {"term": TERMS, 'Definition\n("short")': ["a", "b", "c"]}
    first, second = (lexweight.weigh(lexicon, corpus=TEXTS, out=tmp_path, format=format) for _ in range(2))
    assert first.files == second.files


def test_a_weighted_lexicon_holds_its_terms(weighted):
    assert ("comet" in weighted, "bread" in weighted, weighted["comet"] in weighted) == (True, False, True)


def test_a_pickle_outlives_the_index(write_corpus, tmp_path):
    weighted = lexweight.weigh(TERMS, corpus=write_corpus(TEXTS), cache=tmp_path / "cache")
    stored, hits = pickle.dumps(weighted), weighted.hits("comet")
    shutil.rmtree(tmp_path / "cache")
    copy = pickle.loads(stored)
    assert (list(copy), copy.hits("comet"), copy.supporters("comet")) == (
        list(weighted),
        hits,
        weighted.supporters("comet"),
    )


@pytest.mark.parametrize(
    "series", [list, pd.Series, pl.Series, lambda texts: pd.Series(texts, dtype="string")]
)
def test_a_missing_text_is_empty(series, weighted):
    texts, scorer = series([TEXTS[0], None]), lexweight.Scorer(weighted)
    assert scorer(texts) == [scorer(TEXTS[0]), 0]
    assert [row.score > 0 for row in lexweight.score(weighted, texts)] == [True, False]
    assert (scorer(None), scorer([])) == (0, [])


@pytest.mark.parametrize("counts", [False, True])
def test_terms_with_no_category_get_no_column(counts, caplog):
    dictionary = {"term": ["comet", "orbit", "bread"], "category": ["sky", "sky", None]}
    assert lexweight.score(dictionary, TEXTS, counts=counts).categories == ["sky"]
    assert "left out (1, such as 'bread')" in caplog.text
    assert lexweight.Scorer(dictionary, categories=False)("bread") > 0


def test_file_names_are_never_scored_as_texts(weighted, write_corpus, caplog):
    names = [str(write_corpus(TEXTS, name)) for name in ("one.jsonl", "two.jsonl")]
    assert len(lexweight.score(weighted, names)) == 8
    with pytest.raises(lexweight.InputError, match=r"three\.jsonl"):
        lexweight.score(weighted, [*names, "three.jsonl"])
    assert len(lexweight.score(weighted, [names[0], "A comet, at last!"])) == 2
    assert "taken for a text" in caplog.text
    assert [row.score > 0 for row in lexweight.score(weighted, ["comet", "bread"])] == [True, False]


def test_a_missing_folder_is_no_text():
    with pytest.raises(lexweight.InputError, match="Cannot read"):
        lexweight.entangle(["no-such-folder"])


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_results_that_are_tables_become_frames(library, weighted):
    results = {
        "rank": weighted,
        "terms": lexweight.score(weighted, TEXTS),
        "tuple": lexweight.tuples(weighted, size=2, count=2),
        "query": lexweight.bootstrap(weighted, corpus=TEXTS),
        "divergence": lexweight.stability(TERMS, corpus=TEXTS),
        "verdict": lexweight.entangle(RECORDS, terms_field="keywords"),
        "entries": lexweight.cache_info(),
    }
    for column, result in results.items():
        frame = pickle.loads(pickle.dumps(result)).to_frame(library)
        assert type(frame).__module__.startswith(library)
        assert len(frame[column]) > 0
    assert list(weighted.to_frame(library)["term"]) == [row.term for row in weighted]


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_a_field_may_mix_whole_numbers_and_fractions(library, weighted):
    records = [{"text": "comet", "price": price} for price in (1, 2.5, None)]
    assert list(lexweight.score(weighted, records).to_frame(library)["price"])[:2] == [1, 2.5]


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_lists_objects_and_long_numbers_reach_the_frame_unchanged(library, weighted):
    records = [
        {"text": "comet", "tags": [], "meta": {"a": 1}, "reply_to": 2**60 + 1, "pairs": [["a", 1]]},
        {"text": "orbit", "tags": ["x", "y"], "meta": {"a": 2, "b": "z"}, "reply_to": None, "pairs": []},
    ]
    frame = lexweight.score(weighted, records).to_frame(library)
    assert frame["tags"].to_list() == [[], ["x", "y"]] and frame["meta"][1] == {"a": 2, "b": "z"}
    assert int(frame["reply_to"][0]) == 2**60 + 1
    assert frame["pairs"][0] == ([["a", 1]] if library == "pandas" else '[["a",1]]')


def test_objects_that_share_no_keys_reach_polars_as_json(weighted):
    records = [{"text": "comet", "meta": {"counts": {f"w{number}": 1}}} for number in range(1000)]
    assert lexweight.score(weighted, records).to_frame("polars")["meta"][7] == '{"counts":{"w7":1}}'


def test_a_notebook_shows_a_short_table_of_plain_text(weighted):
    page = lexweight.score(weighted, [{"title": "<b>", "text": "comet"}] * 500)._repr_html_()
    assert (page.count("<tr>"), "10 of 500 rows" in page, "<b>" in page) == (11, True, False)


def test_neither_kind_of_frame_is_imported():
    code = (
        "import sys; import lexweight; lexweight.weigh, lexweight.score, lexweight.entangle; "
        "print({'pandas', 'polars'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_a_notebook_can_complete_the_options():
    assert list(inspect.signature(lexweight.score).parameters)[:2] == ["weighted", "documents"]
    assert {"language", "min_score", "out"} < set(inspect.signature(lexweight.score).parameters)


def test_misspelt_names_are_type_errors():
    code = """import lexweight
lexweight.weigh(["a"], language="fr", corpus=["a text"], format=["tsv"], column=2, top=None)["a"].rank
lexweight.weigh(["a"], langauge="fr")
lexweight.wiegh
lexweight.weigh(["a"], results="many")
"""
    command = [sys.executable, "-m", "mypy", "--config-file=", "--follow-imports=silent", "-c", code]
    done = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[1])
    assert [line.split(":")[1] for line in done.stdout.splitlines() if ": error:" in line] == ["3", "4", "5"]


def test_a_pickle_equals_its_original(weighted):
    assert pickle.loads(pickle.dumps(weighted)) == weighted
    assert lexweight.weigh(TERMS, corpus=TEXTS[:2]) != weighted


def test_a_slice_is_the_first_rows_and_a_weighted_lexicon():
    weighted = lexweight.weigh(["cheval", "animal", "ferme"], corpus=FRENCH, language="fr")
    best = weighted[:2]
    assert (best, weighted[0], weighted[np.int64(-1)]) == (list(weighted)[:2], *list(weighted)[::2])
    pd.testing.assert_frame_equal(best.to_frame(), weighted.to_frame().head(2))
    assert lexweight.score(best, FRENCH) == lexweight.score(weights(best), FRENCH, language="fr")
    assert set(weights(lexweight.weigh(best, corpus=FRENCH))) == set(weights(best))
    with pytest.raises(lexweight.InputError, match="no terms"):
        lexweight.score(weighted[:0], FRENCH)


@pytest.mark.parametrize("dtype", [None, "category", "Int64"])
def test_whole_numbers_stay_whole_beside_a_missing_one(dtype):
    categories = pd.Series([1, 1, 2, 2, None], dtype=dtype)
    lexicon = pd.DataFrame({"term": [*TERMS, "glow", "bread"], "category": categories})
    assert list(lexweight.weigh(lexicon, corpus=TEXTS).categories) == ["1", "2", "(no category)"]
    documents = pd.DataFrame({"text": TEXTS[:3], "id": [7, None, 9], "share": [1, None, 0.5]})
    scores = lexweight.score(TERMS, documents)
    assert (scores[0].id, scores.to_frame().share[2]) == ("7", 0.5)


@pytest.mark.parametrize("format", ["tsv", "csv", "json", "xlsx", "tbx", "skos", "graphml"])
def test_the_share_on_theme_is_a_figure_that_is_written_afresh(format, tmp_path):
    lexicon = {"term": [*TERMS, "quasar"], "on_theme": ["yes", "yes", "no", "no"]}
    weighted = lexweight.weigh(lexicon, corpus=TEXTS, out=tmp_path, format=format)
    frame = weighted.to_frame("polars")
    assert frame.columns[:9] == [
        "term",
        "weight",
        "score",
        "rank",
        "status",
        "results",
        "verdict",
        "reason",
        "on_theme",
    ]
    assert frame["on_theme"].to_list() == [*(row.on_theme for row in weighted[:3]), None]
    again = lexweight.weigh(weighted.files[0], corpus=TEXTS).to_frame("polars")
    assert [name for name in again.columns if "on_theme" in name] == ["on_theme", "input_on_theme"]
    assert again.select("on_theme", "input_on_theme").equals(frame.select("on_theme", "input_on_theme"))


def test_the_labels_are_a_table(weighted, tmp_path):
    lexicon = {"term": TERMS, "alternatives": ["", "long orbit", "bread"]}
    with_labels = lexweight.weigh(lexicon, corpus=TEXTS, out=tmp_path, format="tsv")
    written = pd.read_csv(tmp_path / "lexicon.labels.tsv", sep="\t", keep_default_na=False)
    assert with_labels.labels.to_frame().to_dict("records") == written.to_dict("records")
    assert {row.label for row in with_labels.labels} == {"orbit", "long orbit", "nebula", "bread"}
    assert list(weighted.labels.to_frame()) == list(written)


def test_no_command_is_cut_short_in_the_help(cli):
    assert [line for line in cli("--help").stdout.split("Commands:")[1].splitlines() if "..." in line] == []
