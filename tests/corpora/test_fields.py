import json

import pytest

import lexweight
from lexweight.common.errors import InputError
from tests.corpora.reading import read, texts


@pytest.mark.parametrize(
    "header",
    ["doc_id,Headline,content", "PMID,Title,Abstract", "Identifiant,Titre,Résumé", "_id,Titel,Full Text"],
)
def test_fields_are_found_under_other_names(save, header):
    assert read(save("a.csv", f"{header},Summary\n7,Ice,A comet.,Short.\n"))[0][:4] == (
        "7",
        "",
        "Ice",
        "A comet.",
    )


def test_text_wins_and_two_others_are_not_guessed_between(save):
    assert texts(save("a.csv", "abstract,text\na,b\n")) == ["b"]
    path = save("b.csv", "Abstract,Body\na,b\n")
    with pytest.raises(InputError, match=r"may be in 'Abstract' or 'Body'.*--text-field"):
        read(path)
    assert texts(path, text_field="body") == ["b"]


def test_named_fields_win_and_may_be_nested(write_corpus):
    path = write_corpus([{"id": "no", "text": "no", "n": 7, "head": "Ice", "meta": {"words": "A comet."}}])
    named = {"text_field": "meta.words", "title_field": "Head", "id_field": "n"}
    assert read(path, **named)[0][:4] == ("7", "", "Ice", "A comet.")
    for role, name in [*zip(named, ["absent"] * 3, strict=True), ("text_field", "meta.absent")]:
        with pytest.raises(InputError, match=f"no field named '{name}'.*--{role.replace('_', '-')}"):
            read(path, **{role: name})


def test_a_path_is_in_any_letter_case_and_goes_through_lists(write_corpus):
    path = write_corpus([{"Parts": [{"Words": "A comet."}, {"image": 1}, {"Words": "Ice."}]}])
    assert texts(path, text_field="parts.words") == ["A comet.\n\nIce."]


def test_named_fields_apply_to_records_in_memory():
    records = [{"no": number, "words": "A comet in orbit."} for number in (7, 8)]
    weighted = lexweight.weigh(["comet", "orbit"], corpus=records, text_field="words", id_field="no")
    assert [hit.id for hit in weighted.hits("comet")] == ["7", "8"]


@pytest.mark.parametrize("name", ["a.jsonl", "a.json"])
def test_integers_past_64_bits_stay_whole(save, tmp_path, name):
    records = [{"id": 2**64 + n, "text": "A comet.", "replies": [{"to": -(10**400) - n}]} for n in (1, 2)]
    path = save(name, "\n".join(map(json.dumps, records)) if name.endswith("l") else json.dumps(records))
    assert [document.id for document in read(path)] == ["18446744073709551617", "18446744073709551618"]
    (written,) = lexweight.score({"comet": 1, "orbit": 1}, path, format="jsonl", out=tmp_path / "out").files
    again = list(map(json.loads, written.read_text().splitlines()))
    assert [{key: record[key] for key in records[0]} for record in again] == records


def test_columns_with_one_name_are_all_kept(save):
    (document,) = read(save("a.csv", "text,Note,Note,Note (2),text\na,b,c,d,e\n"))
    assert document.fields == {"text": "a", "Note": "b", "Note (3)": "c", "Note (2)": "d", "text (2)": "e"}
