"""Which files of a folder are documents, and documents from a pipe."""

import gzip
import os
import threading

import pytest

import lexweight
from lexweight.common.errors import InputError
from tests.corpora.reading import read, texts
from tests.corpora.samples import column, pdf

TEXTS = ["A comet in a long orbit.", "The orbit of a comet near a nebula.", "The nebula has a comet."] * 2


def test_a_folder_of_shards_is_not_its_readme(save, tmp_path, caplog):
    save("README.md", "About this dump.")
    save("_SUCCESS", "")
    save("dataset_info.json", '{\n  "description": "About this dump.", "features": {"text": "string"}\n}')
    save("sizes.csv", "file,rows\na,1\n")
    save("test/part-00000", '{"text": "c"}\n')
    save("train/empty.jsonl", "")
    save("train/part.00001-of-00002.json.gz", gzip.compress(b'{"text": "a"}\n{"text": "b"}\n'))
    documents = read(tmp_path)
    assert [(own.id[:10], own.text) for own in documents] == [
        ("test/part-", "c"),
        ("train/part", "a"),
        ("train/part", "b"),
    ]
    assert len({own.id for own in documents}) == 3
    assert "sizes.csv" in caplog.text


def test_a_readme_is_a_document_only_among_texts(save, tmp_path):
    save("README.md", "About.")
    save("all.zip", b"PK\x03\x04")
    with pytest.raises(InputError, match=r"holds no documents.*all.zip is an archive"):
        read(tmp_path)
    save("paper.pdf", pdf(column("A comet.")))
    assert texts(tmp_path) == ["A comet."]
    save("chapter.md", "One.")
    assert texts(tmp_path) == ["About.", "One.", "A comet."]


def test_a_users_file_that_is_named_or_headed_like_an_output_is_read(save, tmp_path):
    save("course-evaluation-comments.csv", "text\na\n")
    save("glossary.csv", "term,label,Text\nstar,sky,b\n")
    save("staff-evaluation.json", '[{"text": "c"}]')
    assert texts(tmp_path) == ["a", "b", "c"]


@pytest.mark.parametrize("beside", ["sky.theme.tsv", "sky.filter.html"])  # a given theme is not written again
def test_what_filter_kept_is_not_read_beside_its_source(save, tmp_path, beside):
    save(
        f"kept/{beside}", '<meta name="generator" content="lexweight 0.2.0 filtering/templates/filter.html">'
    )
    save("kept/a.jsonl", '{"text": "a", "theme_score": 0.9}\n')
    save("kept/mine.jsonl", '{"text": "c"}\n')
    save("a.jsonl", '{"text": "a"}\n{"text": "b"}\n')
    assert texts(tmp_path) == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("name", "content"), [("b.jsonl", ""), ("b.csv", "text,theme_score\n"), ("README.md", "About.")]
)
def test_what_filter_kept_is_read_beside_an_empty_shard_or_a_note(save, tmp_path, name, content):
    save("sky.theme.tsv", "term\tweight\n")
    save("a.jsonl", '{"text": "a", "theme_score": 0.9}\n')
    save(name, content)
    assert texts(tmp_path) == ["a"]


def test_a_bad_shard_ends_the_run(save, tmp_path):
    save("a.jsonl", '{"text": "a"}\n')
    save("b.jsonl", '{"text"\n')
    with pytest.raises(InputError, match=r"b\.jsonl, line 1 is not valid JSON"):
        read(tmp_path)


@pytest.mark.parametrize("out", [".", "out", "stories"])
def test_outputs_in_the_corpus_are_not_documents_and_hide_none(save, tmp_path, caplog, out):
    corpus = tmp_path / "corpus"
    for number, text in enumerate(TEXTS):
        save(f"corpus/stories/{number}.txt", text)
    sky = save("sky.csv", "term,description\ncomet,Ice.\norbit,A path.\nnebula,Gas.\n")
    before, how = read(corpus), {"out": corpus / out}
    formats = ["tsv", "csv", "json", "xlsx", "tbx", "skos", "graphml", "html"]
    assert lexweight.weigh(sky, corpus=corpus, format=formats, **how)["comet"].results == 6
    lexweight.stability(sky, corpus=corpus, format=["json", "html", "tsv"], **how)
    lexweight.entangle(corpus, format=["tsv", "json", "graphml", "html"], **how)
    lexweight.score(sky.with_name("corpus") / out / "sky.tsv", corpus, format=["tsv", "csv", "jsonl"], **how)
    lexweight.bootstrap(sky, corpus=corpus, **how)
    lexweight.tuples(sky, **how)
    lexweight.extract(corpus, **how)
    caplog.clear()
    assert read(corpus) == before
    assert not [record.message for record in caplog.records if record.levelname == "WARNING"]


def test_a_corpus_that_lexweight_made_is_read_where_it_is_all_there_is(tmp_path):
    made = lexweight.bootstrap(
        ["comet", "orbit", "nebula"], corpus=TEXTS, out=tmp_path / "out", text_files=True
    )
    assert len(read(made.files[-1])) == len(read(tmp_path / "out")) == len(read(made.files[0])) > 0


@pytest.mark.parametrize(
    "given",
    [
        '{"text": "A comet, in orbit."}\n',
        'id,Abstract\n1,"A comet, in orbit."\n',
        "A comet, in orbit.\n",
        'id, text\n1, "A comet, in orbit."\n',
    ],
)
def test_a_pipe_is_read_by_what_it_holds(tmp_path, given):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[gzip.compress(given.encode())]).start()
    assert [text.strip() for text in texts(pipe)] == ["A comet, in orbit."]


def test_standard_input_leaves_no_copy(cli, save, tmp_path):
    save("sky.txt", "comet\norbit\n")
    (tmp_path / "tmp").mkdir()
    how = {
        "input": '{"text": "A comet in orbit."}\n' * 3,
        "env": os.environ | {"TMPDIR": str(tmp_path / "tmp")},
    }
    assert cli("weigh", "sky.txt", "--corpus", "-", "--format", "tsv", **how).returncode == 0
    assert "comet" in (tmp_path / "out" / "sky.tsv").read_text()
    assert not list((tmp_path / "tmp").iterdir())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("files.json", '[{"file": "a", "description": "Abstracts"}, {"file": "b"}]'),
        ("log.jsonl", '{"description": "Abstracts"}\n{"file": "b"}\n'),
        ("log.jsonl", "1\nnot JSON\n"),
    ],
)
def test_a_file_that_holds_no_documents_is_skipped_whatever_follows_its_first_record(
    save, tmp_path, name, content
):
    save("dump/a.jsonl", '{"text": "comet"}')
    save(f"dump/{name}", content)
    assert texts(tmp_path / "dump") == ["comet"]
