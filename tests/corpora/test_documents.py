import csv
import gzip
import io
import json
import os
import random
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexweight.common.errors import InputError
from lexweight.corpora.fields import field_named
from lexweight.corpora.load import in_memory, load_corpus
from lexweight.settings.base import TextSettings
from tests.corpora.reading import read, texts

RECORDS = [
    {"id": "a", "title": "Été", "text": 'La comète, dit-il, "brûle" déjà; très près.\nÀ côté, une étoile.'},
    {"id": "b", "title": "Nébuleuse", "text": "Le télescope révèle une nébuleuse éloignée, là-bas."},
]
EXPECTED = [(record["id"], "", record["title"], record["text"]) for record in RECORDS]


def table(separator, rows=RECORDS):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), delimiter=separator, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
FILES = {
    "lines.jsonl": LINES,
    "blank.JSONL": "\n" + LINES.replace("}\n", "}\n  \n"),
    "keys.jsonl": LINES.replace('"text"', '"Text"', 1).replace('"id"', '"ID"'),
    "no-suffix": LINES,
    "array.json": json.dumps(RECORDS, ensure_ascii=False),
    "indented.json": json.dumps(RECORDS, indent=2),
    "objects.json": "\n".join(json.dumps(record, indent=2) for record in RECORDS),
    "commas.csv": table(","),
    "semicolons.csv": table(";").replace("id;title;text", "ID; Title ;TEXT"),
    "titled.csv": "Our corpus, 2026\n\n" + table(",") + ",,\n",
    "tabs.tsv": table("\t"),
}


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_every_kind_of_file_gives_the_same_documents(save, name, encoding):
    # JSON is Unicode, unless the user says otherwise.
    options = {"encoding": encoding} if encoding == "cp1252" and not name.endswith("sv") else {}
    for line_end in ["\n", "\r\n", "\r"]:
        data = FILES[name].replace("\n", line_end).encode(encoding)
        for path in [save(name, data), save(f"{name}.gz", gzip.compress(data))]:
            assert [document[:4] for document in read(path, **options)] == EXPECTED


@given(st.lists(st.text(st.characters(exclude_categories=["Cs", "Cc"]) | st.sampled_from('\n\t",[]{}'))))
def test_any_text_comes_back(tmp_path_factory, given_texts):
    rows = [{"id": "x", "text": f"a{text}"} for text in ["", *given_texts]]
    folder = tmp_path_factory.mktemp("corpus")
    for name, content in {
        "a.csv": table(",", rows),
        "a.tsv": table("\t", rows),
        "a.json": json.dumps(rows),
    }.items():
        (folder / name).write_bytes(content.encode())
        assert texts(folder / name) == [row["text"] for row in rows]


def test_a_legacy_encoding_is_found_after_a_long_stretch_of_ascii(save):
    path = save(
        "late.csv", table(",", [dict.fromkeys(RECORDS[0], "plain " * 40)] * 30_000 + RECORDS).encode("cp1252")
    )
    assert texts(path)[-1] == RECORDS[1]["text"]


def test_a_given_encoding_wins(save):
    assert texts(save("a.txt", "мир".encode("koi8-r")), encoding="koi8-r") == ["мир"]


def test_invalid_characters_are_replaced_and_spoil_nothing_else(save):
    data = LINES.encode() + b'{"text": "bad \xff byte"}\n{"text": "half \\ud83d \\ud83d\\ude00", "n": NaN}\n'
    expected = [RECORDS[1]["text"], "bad \ufffd byte", "half \ufffd 😀"]
    assert texts(save("a.jsonl", data))[-3:] == expected
    assert read(save("a.json", '[{"text": "", "tags": ["\\udc00"]}]'))[0].fields["tags"] == ["\ufffd"]


def test_own_fields_are_text_and_the_record_is_kept_whole(write_corpus):
    given_records = [{"id": 0, "title": None, "text": ["One.", "Two."], "Tags": [1]}, {"text": None}]
    first, second = read(write_corpus(given_records))
    assert first == ("0", "", "", "One.\n\nTwo.", given_records[0])
    assert second[:4] == ("2", "", "", "")
    assert field_named(first.fields, "tags") == "Tags"


def test_records_may_lack_text_when_it_is_not_needed(save):
    for path in [save("a.jsonl", '{"year": "1", "terms": "a"}'), save("a.csv", "Title\nyear;terms\n1;a\n")]:
        assert read(path, text_needed=False) == [("1", "", "", "", {"year": "1", "terms": "a"})]


def test_long_cells_and_unquoted_tsv(save):
    long = "word " * 100_000
    assert texts(save("a.csv", f'text\n"{long}"\n')) == [long]
    assert texts(save("a.tsv", 'id\ttext\n1\t"Stars" shine\n2\t"open\n')) == ['"Stars" shine', '"open']


def test_made_up_ids_are_distinct_across_paths(save):
    paths = [save(name, '{"text": "a"}') for name in ["x/a.jsonl", "y/a.jsonl", "b.jsonl"]]
    paths += [save(name, "words").parent for name in ["one/a.txt", "two/a.txt"]]
    ids = [document.id for document in read(*paths, paths[0])]
    assert len(set(ids)) == len(ids) == 5
    assert ids[2:] == ["b.jsonl:1", "one/a.txt", "two/a.txt"]


def test_a_folder(save, tmp_path, caplog):
    story = "The comet passed close to the Sun, and its long tail was seen from every continent. " * 5
    page = f"<title>Comets</title><nav><a href='/'>Home</a></nav><article><p>{story}</p></article>"
    _ = [
        save("a.TXT", "First.\r\n"),
        save("sky/b.md", "---\nlayout: post\n---\n# Second"),
        save("sky/deep/c.html", page),
    ]
    for name in [".hidden.txt", ".git/d.txt", "paper.doc"]:
        save(name, "left out")
    (tmp_path / "sky" / "loop").symlink_to(tmp_path)
    documents = read(tmp_path)
    assert [document[:4] for document in documents] == [
        ("a.TXT", "", "", "First.\n"),
        ("sky/b.md", "", "", "# Second"),
        ("sky/deep/c.html", "", "Comets", story.strip()),
    ]
    assert (documents[2].fields["category"], documents[2].fields["folder"]) == ("sky", "sky/deep")
    assert "paper.doc" in caplog.text


BINARY = random.Random(0).randbytes(4000)
BAD = {
    "broken.jsonl": ('{"text": "a"}\n\n{"text": "b\n', "line 3 is not valid JSON"),
    "deep.jsonl": ('{"text": ' + "[" * 100_000, "line 1 is not valid JSON"),
    "body.jsonl": ('{"text": "a"}\n{"body": "b"}\n', "line 2 has no field named 'text'.*body"),
    "number.jsonl": ('{"text": "a"}\n7\n', "line 2 is not a record"),
    "nested.jsonl": ('{"text": {"en": "a"}}', "line 1: 'text' is an object"),
    "broken.json": ('[\n{"text": "a"},\n{"text":\n b}]', "line 4 is not valid JSON"),
    "cut.json": ('[\n{"text": "a"},', "line 2 is not valid JSON"),
    "body.csv": ("id,words\n1,a\n", "no field named 'text'.*words.*--text-field"),
    "open.csv": ('id,text\n1,"a\nb"\n2,"c\n3,d\n', "line 4: a cell opens with a quotation"),
    "wide.csv": ("id,text\n1,a\n2,b, c\n", "line 3 has 3 cells"),
    "narrow.tsv": ("id\ttext\n1\ta\nb\n", "line 3 has 1 cells"),
    "cut.jsonl.gz": (gzip.compress(LINES.encode())[:-20], "cut short"),
    "bomb.jsonl.gz": (gzip.compress(b" " * 40_000_000), "expands more than"),
    "empty.jsonl": ("\n", "holds no documents"),
    "header.csv": ("id,text\n", "holds no documents"),
    "binary.jsonl": (BINARY, "a binary file"),
    "binary.txt": (BINARY, "a binary file"),
    "binary.html": (BINARY, "a binary file"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_files_are_refused_with_place_and_cause(save, name):
    content, message = BAD[name]
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        read(save(name, content))


def test_paths_that_hold_no_corpus(tmp_path):
    for name, message in {
        "": "holds no documents",
        "absent": "No such file",
        os.devnull: "is a device",
    }.items():
        with pytest.raises(InputError, match=message):
            read(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.jsonl", '{"text": "%s"}'),
        ("a.json", '[{"text": "%s"}]'),
        ("a.csv", "text\n%s"),
        ("a.txt", "%s"),
        ("lines.csv", 'id,text\n1,"%s'),
    ],
)
def test_a_giant_document_is_refused(save, monkeypatch, name, form):
    for module in ("shard", "records", "formats.json", "formats.csv"):
        monkeypatch.setattr(f"lexweight.corpora.{module}.MAX_DOCUMENT", 300_000)
    with pytest.raises(InputError, match="limit for one document"):
        read(save(name, form % (("word\n" if name == "lines.csv" else "word ") * 400_000)))


@pytest.mark.parametrize("name", ["a.jsonl", "a.json", "a.csv"])
def test_memory_does_not_grow_with_the_file(save, name):
    rows = [{"text": "word " * 1000}] * 3000
    content = {"a.jsonl": "\n".join(map(json.dumps, rows)), "a.json": json.dumps(rows)}
    path = save(name, content.get(name) or table(",", rows))
    tracemalloc.start()
    count = sum(1 for _ in load_corpus(path, TextSettings(check_texts=False)).documents())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 3000
    assert peak < path.stat().st_size / 5


def test_the_command_names_a_broken_line(cli, save):
    save("terms.txt", "star\ncomet\n")
    save("a.jsonl", '{"text": "A star."}\n{"text"\n')
    done = cli("weigh", "terms.txt", "--corpus", "a.jsonl")
    assert done.returncode == 2
    assert "a.jsonl, line 2" in done.stderr


@pytest.mark.parametrize("nested", [str, lambda text: [text], lambda text: [[text], [text]]])
def test_long_documents_are_not_held_together_however_their_text_is_nested(nested):
    blocks = in_memory([{"text": nested("comet " * 50_000)}] * 5)
    assert [len(block.ids) for block in blocks] == [1] * 5
