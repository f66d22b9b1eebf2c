import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lexweight import InputError, Term
from lexweight.settings.base import TextSettings
from lexweight.text.frequency import completions, query_frequencies
from lexweight.text.language import Language
from lexweight.text.mentions import TermCounter, caught, count_terms
from lexweight.text.packing import Packed
from lexweight.text.phrases import term_queries
from lexweight.text.stream import Tokenizer, tokenize
from lexweight.text.words import word_stream


def prepared(labels, texts, code="en"):
    language = Language.of(TextSettings(language=code))
    return term_queries([Term(label) for label in labels], language), tokenize(texts, language)


def test_a_wildcard_shows_what_it_caught():
    texts = ["Economy and economics", "the economy's labour markets", "An economy, a tax"]
    found = caught(*prepared(["econom*", "labour market*", "tax"], texts))
    assert found == [{"economy": 3, "economics": 1}, {"labour markets": 1}, {}]


def test_a_wildcard_shows_whole_words_in_a_script_without_spaces():
    assert caught(*prepared(["タイ*"], ["タイトルとタイ"], "ja")) == [{"タイ": 1, "タイトル": 1}]


def test_a_wildcard_that_would_catch_anything_is_none_and_the_user_is_told(caplog):
    counts = count_terms(*prepared(["*", "a*", "*s", "**"], ["a cat is as good as its words"]))
    assert counts.sum() == 0
    assert "*s, a*" in caplog.text


@pytest.mark.parametrize(
    ("code", "text", "words"),
    [
        ("ja", "中性子星の質量は", "中性子星 の 質量 は"),
        ("th", "ดาวหางโคจรรอบ", "ดาวหาง โคจร รอบ"),
        ("ko", "혜성들은 궤도에서", "혜성 들 은 궤도 에서"),
    ],
)
def test_texts_are_cut_into_words(code, text, words):
    stream = word_stream(prepared([], [text], code)[1])
    assert [stream.forms[form] for form in stream.form] == [*words.split(), "."]


def test_a_phrase_does_not_overlap_itself():
    counts = count_terms(*prepared(["la", "la la", "la la la", "la di la"], ["la " * 7, "la di " * 4 + "la"]))
    assert counts.toarray().tolist() == [[7, 3, 2, 0], [5, 0, 0, 2]]


def test_terms_that_repeat_one_word_take_little_memory(weigh):
    weigh(["la"], ["la"])  # the language's tables are not what is measured
    tracemalloc.start()
    weighted = weigh(
        ["la " * size + "la" for size in range(50)], ["la " * 250 + f"w{text} " * 200 for text in range(20)]
    )
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert weighted["la la"].documents == 20
    assert peak < 300e6


def test_terms_that_are_every_run_of_one_sentence_are_refused(weigh):
    words = [f"w{number}x" for number in range(90)]
    runs = [" ".join(words[start:end]) for end in range(91) for start in range(end)]
    with pytest.raises(InputError, match="overlap too much"):
        weigh(runs, [" ".join(words * 2 + [f"t{text}n{n}" for n in range(50)]) for text in range(9)])


def test_a_word_of_a_million_letters_inflects_as_its_last_part():
    start = "xq" * 500_000
    plural, singular = Language.of(TextSettings(language="de")).lemmas([f"{start}sternen", f"{start}stern"])
    assert plural == singular


def test_a_counter_gives_a_batch_the_same_counts_whatever_came_before():
    queries, other = prepared(["econom*", "tax"], ["taxes on economics"])
    counter, tokenizer = TermCounter(queries), Tokenizer(queries[0][0][0].language)
    streams = [
        tokenizer.stream(Packed.of(["a tax"])),
        tokenizer.stream(Packed.of(["economy, economic tax"])),
        other,
    ]
    assert [counter(stream).toarray().tolist() for stream in streams] == [[[0, 1]], [[2, 1]], [[1, 1]]]


PARTS = [
    *"aAsSbI1*?.-,'  αΩμßéʼ\u0301\u00ad\ue000",
    "St",
    "non",
    "alpha",
    "star",
    "タイ",
    "혜성",
    "은",
    "בו",
    "ال",
    "黑",
]


@pytest.mark.parametrize("code", ["en", "he", "ja", "ko", "zh"])
@settings(max_examples=15)
@given(
    st.lists(st.lists(st.sampled_from(PARTS), min_size=1, max_size=7).map("".join), max_size=8, unique=True)
)
def test_any_term_has_a_rate_and_one_without_wildcards_is_found_in_its_own_text(code, labels):
    for label in labels:
        (queries,), stream = prepared([label], [label], code)
        for (phrase,) in queries:
            assert query_frequencies([(phrase,)], phrase.language)[0] > 0
            assert completions(phrase, 2)
        if queries and "*" not in label and "?" not in label:
            assert count_terms([queries], stream).sum() > 0
