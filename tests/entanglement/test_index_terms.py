"""Where terms and groups come from."""

from itertools import islice

import pytest

import lexweight
from lexweight.corpora.starter import starter_documents


def terms_of(records, **options):
    return list(lexweight.entangle(records, **options).terms)


def texts(*documents):
    return [{"text": text} for text in documents]


@pytest.mark.parametrize(
    ("values", "options", "terms"),
    [
        ([["b", "a", "a", None, " "], [7]], {}, ["7", "a", "b"]),
        (["a, b", "c"], {}, ["a", "b", "c"]),
        (["['a, b', 'c']", '["d"]', "[]", "[e]"], {}, ["[e]", "a, b", "c", "d"]),
        (["a|b", None], {}, ["a", "b"]),
        (["Paris, Texas; film", "Lee, Ang"], {}, ["Lee, Ang", "Paris, Texas", "film"]),
        (["a b;c"], {"separator": " "}, ["a", "b;c"]),
        ([["com\u00e8te"], ["come\u0300te"]], {}, ["com\u00e8te"]),
        ([["AIDS", "aids", "C++"]], {"ignore_terms": "aids"}, ["AIDS", "C++"]),
        ([["Lee, Ang", "Lee"]], {"ignore_terms": "Lee, Ang"}, ["Lee"]),
    ],
)
def test_terms_from_a_field(values, options, terms):
    assert terms_of([{"Tags": value} for value in values], terms_field="tags", **options) == terms


@pytest.mark.parametrize(
    ("path", "record"),
    [
        ("meta.k", {"Meta": {"K": ["a", "b"]}}),
        ("meta.k", {"meta": {"k": "['a', 'b']"}}),
        ("meta.k", {"meta.k": ["a", float("nan"), "b"]}),
        ("tags.name", {"tags": [{"name": "a"}, {}, {"name": ["b"]}]}),
    ],
)
def test_terms_and_groups_may_be_inside_a_field(path, record):
    result = lexweight.entangle([record, {"meta": None}], terms_field=path, group_by=path)
    assert list(result.terms) == ["a", "b"]
    assert {group.group for group in result} == {"a", "b", f"(no {path})"}


def test_content_words_are_the_default_and_inflections_are_one_term():
    assert terms_of(texts("The comets and the moon.", "Comets of 1910, a comet, the comets")) == [
        "comets",
        "moon",
    ]


def test_a_long_text_keeps_its_most_telling_words():
    words = [f"word{number}" for number in range(300)]
    (group,) = lexweight.entangle(texts(" ".join([*words, "zinc", "zinc"]), " ".join([*words, "zinc"])))
    assert [member.terms for member in group.members] == [100, 100]
    assert "zinc" in lexweight.entangle(texts(" ".join([*words, "zinc", "zinc"]), "zinc")).terms


def test_a_lexicon_is_matched_in_titles_and_texts_and_forms_of_a_term_are_one():
    records = [{"title": "Black holes", "text": "Stars fall in."}, {"text": "A star, a hole that is black."}]
    assert terms_of(records, lexicon=["stars", "black hole", "star", "quasar"]) == ["black hole", "star"]


def test_ignored_terms_come_from_lists_and_files(tmp_path, caplog):
    (tmp_path / "ignored.txt").write_text("orbit\n")
    ignored = ["Comet, moons", str(tmp_path / "ignored.txt"), "zzyzx"]
    assert terms_of(texts("comets moon orbit tail"), ignore_terms=ignored) == ["tail"]
    assert "no document has 'zzyzx'" in caplog.text


def test_a_document_may_be_in_several_groups_or_in_none():
    records = [{"text": "comet", "shelf": shelf} for shelf in (["a", "b", "a"], "a", 3, None)]
    sizes = {group.group: group.documents for group in lexweight.entangle(records, group_by="shelf")}
    assert sizes == {"a": 2, "b": 1, "3": 1, "(no shelf)": 1}


@pytest.mark.parametrize(
    ("documents", "options", "message"),
    [
        (
            texts("a"),
            {"terms_field": "tags"},
            "No document has a field named 'tags'; their fields are 'text'",
        ),
        (texts("a"), {"group_by": "shelf"}, "Give one to --group-by"),
        ([{"tags": [{"name": "a"}]}], {"terms_field": "tags"}, "nested.*inside it: tags.name"),
        ([{"meta": {"k": "a"}}], {"terms_field": "meta.j"}, "No document has a field named 'meta.j'"),
        (texts("a"), {"terms_field": "text", "lexicon": ["a"]}, "not both"),
        (texts("a"), {"engine": "starter"}, "in one way"),
        (None, {}, "in one way"),
        ([7], {}, "Document 1 is not a record"),
        ([{"tags": list(range(12_000))}] * 2, {"terms_field": "tags"}, "the limit"),
    ],
)
def test_bad_input_is_refused(documents, options, message):
    with pytest.raises(lexweight.InputError, match=message):
        lexweight.entangle(documents, **options)


def test_the_language_of_the_texts_is_taken():
    texts = [one.text for one in islice(starter_documents("fr"), 60)]
    assert lexweight.entangle(texts).provenance["language"] == "fr"
