"""Parquet."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any
from urllib.parse import unquote

import pyarrow
from pyarrow import parquet

from lexweight.corpora.document import Records
from lexweight.corpora.shard import Shard
from lexweight.corpora.streams import BLOCK, check_expansion, damaged

_CODECS = ("GZIP", "BROTLI", "LZ4", "ZSTD")  # that can be written, besides the default
_HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"
_BATCH_ROWS = 1_000
_USUAL_BYTES, _MOST_BYTES = 8_000_000, 300_000_000  # of a batch; the most if each row has the longest value


def read(shard: Shard) -> Records:
    return enumerate((record for batch in batches(shard) for record in records_of(batch, shard)), 1)


def _partition(shard: Shard) -> dict[str, str | None]:
    """The columns that Hive's layout moves into the names of folders, such as `year=2024/`."""
    folders = (unquote(folder).partition("=") for folder in shard.name.split("/")[:-1])
    return {name: None if value == _HIVE_NULL else value for name, sign, value in folders if name and sign}


def records_of(batch: Any, shard: Shard) -> list[dict[str, Any]]:
    schema = pyarrow.schema(map(_in_microseconds, batch.schema))
    records = list((batch if schema == batch.schema else batch.cast(schema, safe=False)).to_pylist())
    if partition := _partition(shard):
        return [record | partition | record for record in records]  # its own fields come first, and stand
    return records


def _in_microseconds(field: Any) -> Any:
    """Python has no nanoseconds, and without pandas Arrow refuses to drop them."""
    kind = field.type
    if getattr(kind, "unit", "") == "ns":
        alike = {pyarrow.time64("ns"): pyarrow.time64("us"), pyarrow.duration("ns"): pyarrow.duration("us")}
        kind = alike.get(kind) or pyarrow.timestamp("us", kind.tz)
    elif pyarrow.types.is_struct(kind):
        kind = pyarrow.struct(map(_in_microseconds, kind))
    elif pyarrow.types.is_list(kind):
        kind = pyarrow.list_(_in_microseconds(kind.value_field))
    elif pyarrow.types.is_large_list(kind):
        kind = pyarrow.large_list(_in_microseconds(kind.value_field))
    return field.with_type(kind)


def batches(shard: Shard) -> Iterator[Any]:
    """Its rows as Arrow's record batches, of a few megabytes however large its row groups are."""
    with _opened(shard) as file:
        stored, size, done = shard.path.stat().st_size, 0, 0
        schema, index = _with_index(file)
        for batch in file.iter_batches(min(map(_batch_rows, _groups(file)), default=1), use_threads=False):
            size += sum(map(_expanded_bytes, batch.columns))  # a value that is stored once may fill every row
            check_expansion(stored, size, shard.place)
            if index:
                labels = pyarrow.array(index[done : (done := done + len(batch))], pyarrow.int64())
                batch = pyarrow.RecordBatch.from_arrays([*batch.columns, labels], schema=schema)
            yield batch


def _expanded_bytes(column: Any) -> int:
    """Each batch of a categorical column comes with all the categories of its row group."""
    return int((column.dictionary_decode() if pyarrow.types.is_dictionary(column.type) else column).nbytes)


def layout(shard: Shard) -> tuple[Any, dict[str, Any]]:
    """The schema of its batches, and the options with which a writer stores them as they were."""
    with _opened(shard) as file:
        codec = next((group.column(0).compression for group in _groups(file) if group.num_columns), "")
        has_new_times = any(own.logical_type.type == "TIMESTAMP" for own in file.schema)
        return _with_index(file)[0], {
            "compression": codec if codec in _CODECS else "NONE" if codec == "UNCOMPRESSED" else "SNAPPY",
            "use_deprecated_int96_timestamps": bool(_old_times(file)) and not has_new_times,
        }


@contextmanager
def _opened(shard: Shard) -> Iterator[Any]:
    with shard.seekable() as data:
        open_file = partial(parquet.ParquetFile, data, buffer_size=16 * BLOCK, pre_buffer=False)
        try:
            file = open_file()
            size = sum(group.total_byte_size for group in _groups(file))
            check_expansion(shard.path.stat().st_size, size, shard.place)
            if times := _old_times(file):
                # In nanoseconds, as they are read by default, a year such as 9999 silently becomes another.
                coarse = open_file(coerce_int96_timestamp_unit="us")
                pairs = zip(*(own.iter_batches(columns=times) for own in (file, coarse)), strict=True)
                try:
                    for fine, rough in pairs:
                        rough.cast(fine.schema)
                except pyarrow.ArrowInvalid:
                    file = coarse
            yield file
        except (pyarrow.ArrowException, OSError, ValueError, OverflowError):
            raise damaged(shard.place, "a Parquet file") from None


def _with_index(file: Any) -> tuple[Any, range | None]:
    """pandas stores an index of evenly spaced numbers as a note. One with a name is a column all the same."""
    schema = file.schema_arrow
    with suppress(KeyError, TypeError, ValueError):  # there is no such note
        about = schema.pandas_metadata
        (note,) = about["index_columns"]
        name, index = note["name"], range(note["start"], note["stop"], note["step"])
        if name and name not in schema.names and len(index) == file.metadata.num_rows:
            about["index_columns"] = [name]
            about["columns"].append(
                {
                    "name": name,
                    "field_name": name,
                    "pandas_type": "int64",
                    "numpy_type": "int64",
                    "metadata": None,
                }
            )
            metadata = schema.metadata | {b"pandas": json.dumps(about)}
            return schema.append(pyarrow.field(name, pyarrow.int64())).with_metadata(metadata), index
    return schema, None


def _groups(file: Any) -> Iterator[Any]:
    return map(file.metadata.row_group, range(file.num_row_groups))


def _old_times(file: Any) -> list[str]:
    """The columns of timestamps as Spark and Hive store them."""
    return [own.path for own in file.schema if own.physical_type == "INT96"]


def _batch_rows(group: Any) -> int:
    columns = (group.column(number) for number in range(group.num_columns))
    # No value is longer than its column's dictionary.
    dictionaries = (
        (own.data_page_offset - own.dictionary_page_offset)
        * own.total_uncompressed_size
        // (own.total_compressed_size or 1)
        for own in columns
        if own.has_dictionary_page
    )
    usual = group.total_byte_size // (group.num_rows or 1)
    return int(min(_USUAL_BYTES // (usual or 1), _MOST_BYTES // max([*dictionaries, 1]), _BATCH_ROWS) or 1)
