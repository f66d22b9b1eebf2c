"""JSON Lines and JSON."""

import io
import json
import re
from collections.abc import Generator, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import Any, TextIO

# As fast as orjson, which rounds integers past 64 bits when it reads them and cannot write them.
from pydantic_core import from_json, to_json

from lexweight.common.decoding import UTF_8
from lexweight.common.errors import InputError
from lexweight.corpora.records import RecordBlock, record_blocks
from lexweight.corpora.shard import Shard
from lexweight.corpora.streams import BLOCK, MAX_DOCUMENT, too_long

Sourced = Iterator[tuple[int, Any, bytes]]
_LENIENT = json.JSONDecoder(strict=False, parse_constant=lambda name: None)
_SURROGATE = re.compile("[\ud800-\udfff]")
_BETWEEN_VALUES = re.compile(r"[\s,\[\]]*")
_OLD_LINE_END = re.compile(rb"\r(?!\n)")
_SPREAD = re.compile(r"\s*(\[|\{\s*\n)")


def dump(record: Mapping[str, Any]) -> bytes:
    """A record as one line of JSON, without the line's end. What JSON has no type for becomes a string."""
    return to_json(record, fallback=str, inf_nan_mode="null", bytes_mode="base64")


def read(shard: Shard) -> Iterator[RecordBlock]:
    """With the JSON that they were read from, in UTF-8."""
    if _SPREAD.match(shard.text(BLOCK)):
        with shard.open_text() as text:
            yield from record_blocks(_values(shard.place, text))
        return
    done = (yield from _sound_lines(shard)) if shard.encoding == UTF_8 else 0
    if done is not None:
        yield from record_blocks(_lines(shard, done))


def parse(source: bytes) -> Any:
    try:
        return from_json(source, allow_inf_nan=False, cache_strings="keys")
    except ValueError:
        return _repaired(_LENIENT.decode(source.decode()))


def _sound_lines(shard: Shard) -> Generator[RecordBlock, None, int | None]:
    """Twice as fast, for not decoding them. If a block needs more care, returns the lines before it."""
    done = 0
    with shard.open() as data:
        while block := data.read(BLOCK if done else 0) + data.readline(MAX_DOCUMENT):
            if len(block) >= MAX_DOCUMENT or (b"\r" in block and _OLD_LINE_END.search(block)):
                return done
            try:
                records = [
                    from_json(line, allow_inf_nan=False, cache_strings="keys") for line in io.BytesIO(block)
                ]
            except ValueError:
                return done
            numbers = range(done + 1, (done := done + len(records)) + 1)
            yield RecordBlock(numbers, records, partial(io.BytesIO, block))
    return None


def _lines(shard: Shard, skipped: int) -> Sourced:
    for number, line in islice(enumerate(shard.lines(), 1), skipped, None):
        # Files joined end to end have byte order marks inside.
        if source := line.strip().lstrip("\ufeff").encode():
            try:
                yield number, parse(source), source
            except (ValueError, RecursionError) as error:
                raise _not_json(shard.place, number, error) from None


def _values(place: str, text: TextIO) -> Sourced:
    """The members of an array, or indented objects in a row, without holding the whole file."""
    buffer, start, number, unclosed = "", 0, 1, 0
    while True:
        gap = _BETWEEN_VALUES.match(buffer, start)
        assert gap
        number, start = number + gap[0].count("\n"), gap.end()
        unclosed += gap[0].count("[") - gap[0].count("]")
        try:
            value, end = _LENIENT.raw_decode(buffer, start)
            value = _repaired(value)
        except (ValueError, RecursionError) as error:
            pending = len(buffer) - start
            more = text.read(max(pending, BLOCK)) if pending <= MAX_DOCUMENT else ""
            if more:
                buffer, start = buffer[start:] + more, 0
                continue
            if pending > MAX_DOCUMENT and "Unterminated" in str(error):
                raise too_long(f"{place}, line {number}") from None
            if pending or unclosed:
                number += buffer.count("\n", start, getattr(error, "pos", start))
                raise _not_json(place, number, error) from None
            return
        yield number, value, buffer[start:end].encode()
        number, start = number + buffer.count("\n", start, end), end


def _repaired(value: Any) -> Any:
    """Replace the halves of surrogate pairs that stand alone, as in a text cut inside an emoji."""
    if isinstance(value, str):
        return value if value.isascii() else _SURROGATE.sub("\ufffd", value)
    if isinstance(value, dict):
        return {_repaired(key): _repaired(item) for key, item in value.items()}
    return list(map(_repaired, value)) if isinstance(value, list) else value


def _not_json(place: str, number: int, error: Exception) -> InputError:
    cause = error.msg.removesuffix(" at") if isinstance(error, json.JSONDecodeError) else "too deep or long"
    return InputError(
        f"{place}, line {number} is not valid JSON ({cause[0].lower()}{cause[1:]}). Mend or remove that line."
    )
