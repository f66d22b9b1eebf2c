"""Copying the records that are kept into a file of the format that they came in, each with its score."""

import bz2
import csv
import gzip
import io
import lzma
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from itertools import chain, islice, starmap
from typing import Any, BinaryIO, TypeVar

from lexweight.common.batches import batches
from lexweight.corpora.document import RECORD, DocumentBlock
from lexweight.corpora.formats import csv as csv_format
from lexweight.corpora.formats import json as json_format
from lexweight.corpora.formats import suffix_of
from lexweight.corpora.records import RecordBlock
from lexweight.corpora.shard import Shard
from lexweight.corpora.streams import BLOCK

FIELD = "theme_score"
_ROW_GROUP = 32_000_000  # bytes of Parquet that are held before they are written
_CATEGORIES = 1_000  # of a column; beyond so many, the unused ones are not stored again in each row group
_LEVEL = 3  # of gzip and xz, whose defaults take longer than scoring does and save a tenth

# For each block in turn, the rows that are kept and their scores.
Choose = Callable[[Iterable[DocumentBlock]], Iterator[tuple[list[int], list[float]]]]
Rows = TypeVar("Rows")
Part = TypeVar("Part")


def copy_shard(shard: Shard, choose: Choose, file: BinaryIO) -> bool:
    """Returns whether it is a table without quoting."""
    next(shard.blocks(), None)  # so that what is no file of documents is told as such
    with _compressing(file, shard.compression) as packed:
        if shard.format == "csv":
            table = csv_format.open_table(shard)
            _copy_table(shard, table, choose, packed)
            return not table.quoted
        {"json": _copy_json, "parquet": _copy_parquet}[shard.format](shard, choose, packed)
    return False


def kept_records(blocks: Iterable[DocumentBlock], choose: Choose, with_ids: bool) -> Iterator[dict[str, Any]]:
    parts = ((partial(zip, block.ids, block.fields), block) for block in blocks)
    for (id, fields), score in _each(_kept(parts, iter, choose)):
        yield _scored({"id": id, **fields} if with_ids else fields, score)


def _kept(
    blocks: Iterable[tuple[Rows, Part]],
    read: Callable[[Iterator[Part]], Iterable[DocumentBlock]],
    choose: Choose,
) -> Iterator[tuple[Rows, list[int], list[float]]]:
    """Each block comes as its rows to copy from, and as the part to `read` its documents from.

    Scoring runs some blocks ahead of writing. Only the rows wait meanwhile, since they take far less memory.
    Those of a block that has any to keep are yielded, with the places and scores of these.
    """
    waiting: deque[Rows] = deque()

    def parts() -> Iterator[Part]:
        for rows, part in blocks:
            waiting.append(rows)
            yield part

    for places, scores in choose(read(parts())):
        rows = waiting.popleft()
        if places:
            yield rows, places, scores


def _each(
    kept: Iterable[tuple[Callable[[], Iterable[Any]], list[int], list[float]]],
) -> Iterator[tuple[Any, float]]:
    """Each row that is kept, and its score. Here a block's rows are a function that gives them."""
    for rows, places, scores in kept:
        yield from zip(map(list(rows()).__getitem__, places), scores, strict=True)


def _scored(record: Mapping[str, Any], score: float) -> dict[str, Any]:
    return dict(zip(_with_field(record), [*record.values(), score], strict=True))


def _with_field(names: Collection[str]) -> list[str]:
    """The score from an earlier filter is kept, as `input_theme_score`."""
    earlier = FIELD
    while earlier in names:
        earlier = f"input_{earlier}"
    return [*(earlier if name == FIELD else name for name in names), FIELD]


def _copy_json(shard: Shard, choose: Choose, file: BinaryIO) -> None:
    """Byte for byte, since parsing and writing would change how a number is spelled, or round it."""
    parts = ((block.sources, block) for block in shard.records())
    lines = starmap(_scored_json, _each(_kept(parts, shard.documents_of, choose)))
    if shard.text(BLOCK).lstrip().startswith("["):
        file.write(b"[")
        file.writelines((b",\n" if number else b"\n") + line for number, line in enumerate(lines))
        file.write(b"\n]\n")
    else:
        file.writelines(line + b"\n" for line in lines)


def _scored_json(source: bytes, score: float) -> bytes:
    if b'"' not in source or (b"score" in source and FIELD in json_format.parse(source)):
        return json_format.dump(_scored(json_format.parse(source), score))
    return source.strip()[:-1] + f', "{FIELD}": {score}}}'.encode()


def _copy_table(shard: Shard, table: csv_format.Table, choose: Choose, file: BinaryIO) -> None:
    """In UTF-8, with a byte order mark if the input had one or was in a code page, as Excel needs it."""
    separator, _, header, heading, rows = table
    # One column shows no separator, and is read as if by tabs. The score makes a second.
    needs_commas = len(header) == 1 and suffix_of(shard.path.name) not in (".tsv", ".tab")

    def part(numbered: list[tuple[int, list[str]]]) -> tuple[Any, RecordBlock]:
        numbers, records = zip(*csv_format.records(header, numbered), strict=True)
        return numbered.__iter__, RecordBlock(numbers, records)

    parts = map(part, batches(rows, BLOCK, lambda row: sum(map(len, row[1])), each=RECORD))
    kept = _each(_kept(parts, shard.documents_of, choose))
    with shard.open() as data:
        is_marked = data.read(3) == "\ufeff".encode() or not shard.encoding.startswith("utf-8")
    text = io.TextIOWrapper(file, "utf-8", newline="")
    text.write("\ufeff" * is_marked)
    writer = csv.writer(text, delimiter="," if needs_commas else separator, lineterminator="\n")
    is_as_typed = header and FIELD not in header and not needs_commas
    if not is_as_typed:
        writer.writerow(_with_field(header))
    if needs_commas:
        writer.writerows([*row, score] for (_, row), score in kept)
    else:
        text.writelines(
            _scored_rows(shard, separator, chain([(heading, FIELD)], kept) if is_as_typed else kept)
        )
    text.detach()


def _scored_rows(shard: Shard, separator: str, kept: Iterable[tuple[Any, object]]) -> Iterator[str]:
    """As they were typed, since writing their cells again would change their quoting and their line ends."""
    with shard.open_text(newline="") as lines:
        done = 0
        for (first, row), score in kept:
            cells = separator.join(row)
            last = first + cells.count("\n")
            source, done = "".join(islice(lines, first - 1 - done, last - done)).rstrip("\r\n"), last
            # A row may lack its last cells, or have empty ones beyond the header.
            extra = source.count(separator) - cells.count(separator)
            fitted = source.rsplit(separator, max(extra, 0))[0] + separator * -extra
            yield f"{fitted}{separator}{score}\n"


def _copy_parquet(shard: Shard, choose: Choose, file: BinaryIO) -> None:
    """As Arrow's arrays, so that every column keeps its type."""
    import pyarrow as pa
    from pyarrow import parquet

    from lexweight.corpora.formats.parquet import batches as record_batches
    from lexweight.corpora.formats.parquet import layout, records_of

    given, options = layout(shard)
    fields = zip([*given, pa.field(FIELD, pa.float64())], _with_field(given.names), strict=True)
    schema = pa.schema([field.with_name(name) for field, name in fields], given.metadata)
    # Only the columns that make a document become Python's objects.
    roles = shard.fields(given.names)
    wanted = {
        part.casefold() for key in (*roles[:4], *roles.keywords) if key for part in (key, *key.split("."))
    }
    needed = [name for name in given.names if name.casefold() in wanted]

    def parts() -> Iterator[tuple[Any, RecordBlock]]:
        done = 0
        for batch in filter(len, record_batches(shard)):
            numbers = range(done + 1, (done := done + len(batch)) + 1)
            yield batch, RecordBlock(numbers, records_of(batch.select(needed), shard))

    kept = (
        pa.RecordBatch.from_arrays(
            [*(_take(own, rows) for own in batch.columns), pa.array(scores)], schema=schema
        )
        for batch, rows, scores in _kept(parts(), shard.documents_of, choose)
    )
    with parquet.ParquetWriter(file, schema, **options) as writer:
        for group in batches(kept, _ROW_GROUP, lambda batch: batch.nbytes):
            writer.write_table(pa.Table.from_batches(group))


def _take(column: Any, rows: list[int]) -> Any:
    import pyarrow as pa

    if (
        pa.types.is_dictionary(column.type)
        and not column.type.ordered
        and len(column.dictionary) > _CATEGORIES
    ):
        return column.take(rows).dictionary_decode().dictionary_encode().cast(column.type)
    try:
        return column.take(rows)
    except pa.ArrowNotImplementedError:  # for views of strings, at any depth
        return pa.array([own if (own := column[row]).is_valid else None for row in rows], column.type)


def _compressing(file: BinaryIO, compression: str) -> AbstractContextManager[Any]:
    if compression == "gzip":  # with no name or date, so that two runs give the same bytes
        return gzip.GzipFile("", "wb", _LEVEL, file, mtime=0)
    if compression == "zstd":
        import pyarrow as pa

        stream: AbstractContextManager[Any] = pa.CompressedOutputStream(file, "zstd")
        return stream
    if compression == "xz":
        return lzma.open(file, "wb", preset=_LEVEL)
    return bz2.open(file, "wb") if compression else nullcontext(file)
