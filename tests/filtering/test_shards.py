"""`filter` over files: formats, names, faults and resuming."""

import bz2
import csv
import gzip
import io
import json
import lzma
import os
from datetime import date, datetime
from decimal import Decimal

import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet
from warcio.warcwriter import WARCWriter

import lexweight
from tests.bootstrapping.texts import SEEDS, documents

SKY, FOOD = (own["text"] for own in documents()[:2])
LINES = "".join(json.dumps(own) + "\n" for own in documents()).encode()


def written(out):
    return {
        path.relative_to(out).as_posix(): path.stat().st_mtime_ns for path in sorted(out.rglob("*.jsonl"))
    }


@pytest.fixture
def dump(tmp_path):
    (folder := tmp_path / "dump").mkdir()
    for name in "abc":
        (folder / f"{name}.jsonl").write_bytes(LINES)
    return folder


def test_a_json_record_is_copied_byte_for_byte(theme, tmp_path):
    line = f'{{"id":123456789012345678901234567890, "x":1.10,"y":NaN,"z":"\\u00e9\\ud83d", "text":"{SKY}"}}'
    (tmp_path / "a.jsonl").write_bytes(f'\ufeff{{"text":"{FOOD}"}}\r\n\r\n{line}\r\n'.encode())
    kept = lexweight.filter(theme, tmp_path / "a.jsonl", out=tmp_path / "out")
    assert kept.files[0].read_text() == f'{line[:-1]}, "theme_score": {lexweight.Scorer(theme)(SKY)}}}\n'


@pytest.mark.parametrize("top", [None, 1])
def test_a_json_array_stays_one(theme, tmp_path, top):
    (tmp_path / "a.json").write_text(json.dumps(documents(), indent=2))
    kept = lexweight.filter(theme, tmp_path / "a.json", out=tmp_path / "out", top=top)
    assert json.loads(kept.files[0].read_text()) == list(kept) and len(kept) == (top or 60)


@pytest.mark.parametrize(
    ("suffix", "pack", "unpack"),
    [
        ("gz", gzip.compress, gzip.decompress),
        ("bz2", bz2.compress, bz2.decompress),
        ("xz", lzma.compress, lzma.decompress),
        (
            "zst",
            lambda data: pa.compress(data, "zstd", asbytes=True),
            lambda data: pa.input_stream(pa.py_buffer(data), "zstd").read(),
        ),
    ],
)
def test_compression_is_kept(theme, tmp_path, suffix, pack, unpack):
    (tmp_path / f"a.jsonl.{suffix}").write_bytes(pack(LINES))
    lexweight.filter(theme, tmp_path / f"a.jsonl.{suffix}", out=tmp_path / "out")
    assert len(unpack((tmp_path / f"out/a.jsonl.{suffix}").read_bytes()).splitlines()) == 60


def test_a_table_keeps_its_separator_and_every_cell(theme, tmp_path):
    rows = [["note", "body", "note"], ["=1+1", f'"{SKY}"\nCafé; fin', "007"], ["", FOOD, ""]]
    with (tmp_path / "a.csv").open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)
    kept = lexweight.filter(theme, tmp_path / "a.csv", out=tmp_path / "out", encoding="cp1252")
    with kept.files[0].open(encoding="utf-8-sig", newline="") as file:
        header, row = csv.reader(file, delimiter=";")
    assert header == [*rows[0], "theme_score"] and row[:3] == rows[1]
    assert list(kept.to_frame()["theme_score"]) == [float(row[3])]


@pytest.mark.parametrize(
    ("separator", "row", "copied"),
    [
        (",", '"007","{}\r\nand\rmore, too",x', None),
        ("\t", '1\t"Hale" said: {}\t5" wide', None),
        (",", "1,{}", "1,{},"),
        (",", '1,{},x,,""', "1,{},x"),
    ],
)
def test_a_row_is_copied_as_it_was_typed(theme, tmp_path, separator, row, copied):
    header, other = (separator.join(cells) for cells in (["id", "text", "note"], ["0", "Bread", ""]))
    sky = SKY.replace(",", "")
    lines = ["An export", "", header, other, "", row.format(sky), other, row.format(sky)]
    (tmp_path / "a.csv").write_bytes("\r\n".join(lines).encode())
    kept = lexweight.filter(theme, tmp_path / "a.csv", out=tmp_path / "out")
    line = f"{(copied or row).format(sky)}{separator}{next(iter(kept))['theme_score']}\n"
    assert kept.files[0].read_bytes().decode() == f"{header}{separator}theme_score\n{line}{line}"


def test_the_rows_kept_of_a_table_without_quoting_are_read_back_without(theme, tmp_path):
    texts = [f'"{SKY}"', f'"{SKY}', f'{SKY}"']
    rows = [f"{number}\t{text}" for number, text in enumerate([f'"Bread" said: {FOOD}', *texts])]
    (tmp_path / "a.tsv").write_text("\n".join(["id\ttext", *rows]))
    for resumed in (0, 1):
        kept = lexweight.filter(theme, tmp_path / "a.tsv", out=tmp_path / "out")
        assert [record["text"] for record in kept] == texts and kept.resumed == resumed


@pytest.mark.parametrize(
    ("header", "copied"),
    [
        ('text\tsize (")', None),
        ('"text"\t" two\r\nlines "', None),
        ("text\ttheme_score", "text\tinput_theme_score"),
    ],
)
def test_a_header_is_copied_as_it_was_typed(theme, tmp_path, header, copied):
    (tmp_path / "a.tsv").write_bytes(f"{header}\n{SKY}\t5\n".encode())
    kept = lexweight.filter(theme, tmp_path / "a.tsv", out=tmp_path / "out")
    assert kept.files[0].read_bytes().decode().startswith(f"{copied or header}\ttheme_score\n{SKY}\t5\t0.")


@pytest.mark.parametrize(("name", "separator"), [("a.csv", ","), ("a.tsv", "\t"), ("a.TAB", "\t")])
def test_a_table_of_one_column_gets_the_separator_of_its_name(theme, tmp_path, name, separator):
    (tmp_path / name).write_text(f'text\n"{SKY}, at last"\n{FOOD}\n')
    kept = lexweight.filter(theme, tmp_path / name, out=tmp_path / "out")
    header, row = csv.reader(kept.files[0].read_text().splitlines(), delimiter=separator)
    assert header == ["text", "theme_score"] and row[0] == f"{SKY}, at last"
    assert [record["text"] for record in kept] == row[:1]


def test_a_shard_that_keeps_nothing_is_read_back_under_any_name(theme, tmp_path):
    (dump := tmp_path / "dump").mkdir()
    for name, text in (("part-00000.gz", SKY), ("part-00001.gz", FOOD)):
        (dump / name).write_bytes(gzip.compress(json.dumps({"text": text}).encode()))
    kept = lexweight.filter(theme, dump, out=tmp_path / "out")
    assert [record["text"] for record in kept] == [SKY]


@pytest.mark.parametrize("min_score", [0.5, 1])
def test_parquet_keeps_its_types(theme, tmp_path, min_score):
    table = pa.table(
        {
            "page": [{"text": SKY}, {"text": FOOD}] * 1500,
            "when": pa.array(range(3000), pa.timestamp("ns", "UTC")),
            "price": [Decimal("1.10")] * 3000,
            "tags": pa.array(["a", None, "b"] * 1000).dictionary_encode(),
            "days": [[date(2000, 1, 1)]] * 3000,
        }
    )
    parquet.write_table(table, tmp_path / "a.parquet")
    table = parquet.read_table(tmp_path / "a.parquet")
    options = {"out": tmp_path / "out", "text_field": "page.text", "min_score": min_score}
    kept = parquet.read_table(lexweight.filter(theme, tmp_path / "a.parquet", **options).files[0])
    assert kept.schema.remove(5) == table.schema and kept.schema.names[5] == "theme_score"
    assert kept.drop_columns("theme_score").to_pylist() == table.to_pylist()[::2] * (min_score < 1)


def filtered_table(theme, folder, table, **how):
    """The file that is written for a table."""
    parquet.write_table(table, folder / "a.parquet", **how)
    return lexweight.filter(theme, folder / "a.parquet", out=folder / "out").files[0]


def test_parquet_keeps_views_of_strings(theme, tmp_path):
    view = pa.string_view()
    table = pa.table(
        {"text": pa.array([FOOD, SKY], view), "tags": pa.array([[], ["a", None]], pa.list_(view))}
    )
    table = table.append_column("meta", pa.array([[("a", "b")], None], pa.map_(view, view)))
    kept = parquet.read_table(filtered_table(theme, tmp_path, table)).drop_columns("theme_score")
    assert (
        kept.to_pylist() == [{"text": SKY, "tags": ["a", None], "meta": None}] and kept["text"].type == view
    )


def test_parquet_may_have_many_categories(theme, tmp_path):
    sites = pa.array([f"https://www.site-{number}.example/" for number in range(100_000)]).dictionary_encode()
    table = pa.table({"text": [FOOD[:20]] * 99_999 + [SKY], "site": sites})
    kept = parquet.read_table(filtered_table(theme, tmp_path, table, compression="zstd"))
    assert kept["site"].to_pylist() == ["https://www.site-99999.example/"] and kept["site"].type == sites.type
    assert (tmp_path / "out/a.parquet").stat().st_size < 10_000


@pytest.mark.parametrize("codec", ["none", "snappy", "gzip", "zstd"])
def test_parquet_keeps_its_compression(theme, tmp_path, codec):
    kept = filtered_table(theme, tmp_path, pa.table({"text": [SKY]}), compression=codec)
    stored = parquet.read_metadata(kept).row_group(0).column(0).compression
    assert stored == codec.upper().replace("NONE", "UNCOMPRESSED")


@pytest.mark.parametrize(
    ("time", "unit"), [(datetime(9999, 12, 31), "us"), (1_000_000_001, "ns"), (-1_000_000_001, "ns")]
)
def test_parquet_keeps_the_timestamps_of_spark(theme, tmp_path, time, unit):
    times = pa.array([time], pa.timestamp(unit))
    table = pa.table({"text": [SKY], "until": times, "all": pa.ListArray.from_arrays([0, 1], times)})
    kept = filtered_table(theme, tmp_path, table, use_deprecated_int96_timestamps=True, store_schema=False)
    file = parquet.ParquetFile(kept, coerce_int96_timestamp_unit=unit)
    assert file.read().drop_columns("theme_score") == table and file.schema[1].physical_type == "INT96"


def test_parquet_keeps_an_index_that_pandas_stored_as_a_range(theme, tmp_path):
    frame = pd.DataFrame({"text": [FOOD, SKY] * 1500}, pd.RangeIndex(100, 3100, name="id"))
    kept = pd.read_parquet(filtered_table(theme, tmp_path, pa.Table.from_pandas(frame)))
    assert kept.index.name == "id" and list(kept.index) == list(range(101, 3100, 2))
    assert lexweight.score(theme, tmp_path / "a.parquet")[-1].id == "3099"


@pytest.mark.parametrize("writes", [False, True])
def test_the_folders_of_partitioned_parquet_are_fields(theme, tmp_path, writes):
    table = pa.table({"text": [SKY, SKY, FOOD], "site": ["a/b c", None, "d"]})
    parquet.write_to_dataset(table, tmp_path / "dump", ["site"])
    out = {"out": tmp_path / "out"} if writes else {}
    kept = lexweight.filter(theme, tmp_path / "dump", title_field="site", **out)
    assert [record["site"] for record in kept] == [None, "a/b c"]
    assert all("site" not in parquet.read_schema(path).names for path in kept.files[:-1])


def test_a_name_that_is_made_up_shows_the_compression(theme, tmp_path):
    (tmp_path / "part").write_bytes(gzip.compress(LINES))
    kept = lexweight.filter(theme, tmp_path / "part", out=tmp_path / "out")
    assert kept.files[0].name == "part.jsonl.gz" and len(list(kept)) == 60


def test_a_file_that_is_skipped_leaves_no_folder(theme, dump, tmp_path):
    (dump / "notes").mkdir()
    (dump / "notes/sizes.csv").write_text("file,bytes\na,1\n")
    lexweight.filter(theme, dump, out=tmp_path / "out")
    assert not (tmp_path / "out/notes").exists()


def test_a_text_of_common_crawl_keeps_its_language(theme, tmp_path):
    how = {
        "warc_content_type": "text/plain",
        "warc_headers_dict": {"WARC-Identified-Content-Language": "eng,fra"},
    }
    with (tmp_path / "a.warc.wet.gz").open("wb") as file:
        writer = WARCWriter(file)
        writer.write_record(
            writer.create_warc_record("http://sky.example", "conversion", io.BytesIO(SKY.encode()), **how)
        )
    (record,) = lexweight.filter(theme, tmp_path / "a.warc.wet.gz", out=tmp_path / "out")
    assert (record["url"], record["language"], record["text"]) == ("http://sky.example", "eng,fra", SKY)


def test_an_earlier_score_is_kept(theme):
    (record,) = lexweight.filter(theme, [{"text": SKY, "theme_score": "mine"}])
    assert record["input_theme_score"] == "mine" and record["theme_score"] > 0.5


@pytest.mark.parametrize("key", ["theme_score", r"theme\u005fscore"])
def test_an_earlier_score_is_kept_in_a_file(theme, tmp_path, key):
    (tmp_path / "a.jsonl").write_text(f'{{"text": "{SKY}", "{key}": "mine"}}')
    (record,) = lexweight.filter(theme, tmp_path / "a.jsonl", out=tmp_path / "out")
    assert record["input_theme_score"] == "mine" and record["theme_score"] > 0.5


def test_a_call_that_was_interrupted_can_be_made_again(theme, monkeypatch):
    def interrupt(words):
        raise KeyboardInterrupt

    texts = [f"{SKY} Unheard of before."]
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("lexweight.text.stream.fingerprints", interrupt)
        lexweight.filter(theme, texts)
    assert [record["text"] for record in lexweight.filter(theme, texts)] == texts


def test_a_folder_of_texts_gives_json_lines_and_a_bad_one_costs_only_itself(theme, tmp_path):
    (folder := tmp_path / "texts/old").mkdir(parents=True)
    (folder / "sky.txt").write_text(SKY)
    (folder / "food.txt").write_text(FOOD)
    (folder / "cut.txt.gz").write_bytes(gzip.compress(SKY.encode() * 100)[:-20])
    kept = lexweight.filter(theme, tmp_path / "texts", out=tmp_path / "out")
    assert [(record["id"], record["text"]) for record in kept] == [("old/sky.txt", SKY)]
    assert kept.files[0].name == "texts.jsonl" and "cut.txt.gz" in kept.failures[0]


@pytest.mark.parametrize("given", [["x"], ["x/1", "x/2"], ["x/1/a.jsonl", "x/2/a.jsonl"]])
def test_shards_with_one_name_do_not_collide(theme, tmp_path, given):
    for folder, lines in (("x/1", LINES), ("x/2", LINES * 2)):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "a.jsonl").write_bytes(lines)
    kept = lexweight.filter(theme, [tmp_path / path for path in given], out=tmp_path / "out")
    assert list(written(tmp_path / "out")) == ["1/a.jsonl", "2/a.jsonl"] and len(list(kept)) == 180


def test_a_run_says_so_if_it_replaces_what_was_kept_of_another_input(theme, dump, tmp_path, caplog):
    (tmp_path / "a.jsonl").write_bytes(LINES)
    for cut in (0.5, 0.6):
        lexweight.filter(theme, dump, out=tmp_path / "out", min_score=cut)
    assert "is replaced" not in caplog.text
    lexweight.filter(theme, tmp_path / "a.jsonl", out=tmp_path / "out")
    assert f"held what was kept of {dump / 'a.jsonl'}, and is replaced" in caplog.text


def test_a_bad_shard_is_named_and_a_rerun_does_only_that(cli, dump, tmp_path):
    (tmp_path / "seeds.txt").write_text("\n".join(SEEDS))
    (dump / "b.jsonl").write_bytes(LINES + b'{"text": "cut')
    done = cli("filter", "seeds.txt", "dump")
    assert done.returncode == 3 and f"{os.path.join('dump', 'b.jsonl')}, line 181" in done.stderr  # noqa: PTH118
    before = written(tmp_path / "out")
    assert list(before) == ["a.jsonl", "c.jsonl"]
    (dump / "b.jsonl").write_bytes(LINES)
    kept = lexweight.filter(tmp_path / "out/seeds.theme.tsv", dump, out=tmp_path / "out")
    assert (kept.resumed, len(kept), kept.read) == (2, 180, 540)
    assert written(tmp_path / "out").items() > before.items()


def test_a_rerun_redoes_what_has_changed_and_nothing_else(dump, tmp_path):
    out = tmp_path / "out"
    first = lexweight.filter(SEEDS, dump, out=out)
    page = first.files[-1].read_bytes()
    assert lexweight.filter(SEEDS, dump, out=out).resumed == 3 and first.files[-1].read_bytes() == page
    (out / "a.jsonl").unlink()
    stat = (dump / "b.jsonl").stat()
    (dump / "b.jsonl").write_bytes(LINES.replace(b"sky-", b"SKY-"))
    os.utime(dump / "b.jsonl", ns=(stat.st_atime_ns, stat.st_mtime_ns))
    again = lexweight.filter(first.files[-2], dump, out=out)
    assert again.resumed == 1 and len(list(again)) == 180 and b"SKY-" in (out / "b.jsonl").read_bytes()
    assert lexweight.filter(first.files[-2], dump, out=out, min_score=0).resumed == 0
    assert lexweight.filter(SEEDS[:5], dump, out=out, min_score=0).resumed == 0


def test_no_input_or_file_of_the_users_is_replaced(theme, dump, tmp_path):
    with pytest.raises(lexweight.InputError, match="would replace an input"):
        lexweight.filter(theme, dump, out=dump, overwrite=True)
    out = lexweight.filter(theme, dump, out=tmp_path / "out").files[0].parent
    (out / "b.jsonl").write_bytes(edited := (out / "b.jsonl").read_bytes().replace(b"sky-", b"SKY-"))
    with pytest.raises(lexweight.InputError, match=r"b\.jsonl exists"):
        lexweight.filter(theme, dump, out=out)
    assert (out / "b.jsonl").read_bytes() == edited
    assert lexweight.filter(theme, dump, out=out, overwrite=True).resumed == 2


def test_learning_again_does_not_replace_an_edited_theme(dump, tmp_path):
    theme = lexweight.filter(SEEDS, dump, out=tmp_path / "out").files[-2]
    theme.write_text(theme.read_text() + "moon\t30\t\t\n")
    with pytest.raises(lexweight.InputError, match=r"theme\.tsv exists"):
        lexweight.filter(SEEDS, dump, out=tmp_path / "out")
    assert lexweight.filter(theme, dump, out=tmp_path / "out").theme["moon"] == 30


def test_outputs_inside_the_input_are_not_read_again(theme, dump):
    assert [lexweight.filter(theme, dump, out=dump / "kept").read for _ in range(2)] == [540, 540]


def test_input_with_no_documents_is_an_error(theme, tmp_path):
    (tmp_path / "empty.jsonl").touch()
    for lexicon in (theme, SEEDS):
        with pytest.raises(lexweight.InputError, match="holds no documents"):
            lexweight.filter(lexicon, tmp_path / "empty.jsonl")
