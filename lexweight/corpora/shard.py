"""One file of a corpus. It can be sent to another process, and read there alone."""

import io
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple, TextIO

from lexweight.common.decoding import UTF_8, detect_encoding
from lexweight.common.errors import InputError
from lexweight.corpora.document import DocumentBlock, NoText
from lexweight.corpora.fields import Fields, Named, find_fields, is_lesser
from lexweight.corpora.formats import FORMATS, OPENING, format_of
from lexweight.corpora.records import RecordBlock, from_records, record_blocks
from lexweight.corpora.streams import BLOCK, MAX_DOCUMENT, compression_of, open_bytes, too_long

_SAMPLE = 1 << 13  # bytes; an encoding is told from twice as many


class Reading(NamedTuple):
    """The settings that say how documents are read."""

    language: str = "en"
    encoding: str | None = None
    named: Named = Named()
    text_needed: bool = True
    cache: Path | None = None
    may_quote: bool = True  # False for a table that is known to have no quoting


@dataclass(frozen=True)
class Shard:
    path: Path
    name: str  # unique in its corpus, and the id of a file that is one document
    reading: Reading
    alone: bool = True  # whether it is its corpus's only file
    subfolder: str | None = None  # of the folder that it was found in; None if it was given itself
    alias: str = ""  # what messages call it, if not its path

    @property
    def place(self) -> str:
        return self.alias or str(self.path)

    @cached_property
    def format(self) -> str:
        """Its key in `FORMATS`."""
        with self.open() as data:
            return format_of(self.path.name, data.read(OPENING), self.place)

    @property
    def compression(self) -> str:
        return compression_of(self.path)

    @property
    def optional(self) -> bool:
        """Whether the corpus can do without it, should it have no text."""
        return not self.alone and (
            self.subfolder is not None or self.path.suffix.lower() in (".pdf", ".docx")
        )

    def blocks(self) -> Iterator[DocumentBlock]:
        blocks = self.documents_of(self.records())
        if self.subfolder is None or self.reading.named.text or not FORMATS[self.format].has_fields:
            return blocks
        return self._unless_about_others(blocks)

    def _unless_about_others(self, blocks: Iterator[DocumentBlock]) -> Iterator[DocumentBlock]:
        """In a folder, a table with only a `description` or the like is most often about the other files."""
        for first in islice(blocks, 1):
            if (name := self.fields(first.fields[0]).text) and is_lesser(name) and self.reading.text_needed:
                raise NoText(
                    f"{self.place} has no field named 'text'. To read {name!r}, give --text-field {name}."
                )
            yield first
        yield from blocks

    def records(self) -> Iterator[RecordBlock]:
        format = FORMATS[self.format]
        records = format.reader()(self)
        if self.subfolder and not format.has_fields:
            labels = {"category": self.subfolder.partition("/")[0], "folder": self.subfolder}
            records = ((line, record | labels) for line, record in records)
        return records if format.gives_blocks else record_blocks(records)

    def documents_of(self, blocks: Iterator[RecordBlock]) -> Iterator[DocumentBlock]:
        format = FORMATS[self.format]
        place, prefix = f"{self.place}, {format.unit}", "" if self.alone else f"{self.name}:"
        named = self.reading.named if format.has_fields else Named()
        return from_records(blocks, place, prefix, named, self.reading.text_needed)

    def fields(self, names: Collection[str]) -> Fields:
        return find_fields(names, self.reading.named)

    def open(self) -> AbstractContextManager[BinaryIO]:
        return open_bytes(self.path, self.place)

    @contextmanager
    def seekable(self) -> Iterator[BinaryIO]:
        """For a format whose table of contents is at its end."""
        with self.open() as data:
            yield data if data.seekable() else io.BytesIO(self.content())

    def content(self) -> bytes:
        """All of a file that must be held at once."""
        limit = 4 * MAX_DOCUMENT  # a character takes up to four bytes
        with self.open() as data:
            if data.seekable() and self.path.stat().st_size <= limit:
                return data.read()
            content = data.read(limit + 1)
        if len(content) > limit:
            raise InputError(
                f"{self.place} is over {limit // 10**6} MB, the limit for its kind of file. Split it."
            )
        return content

    @cached_property
    def encoding(self) -> str:
        if given := self.reading.encoding:
            return UTF_8 if given == "utf-8" else given
        with self.open() as data:
            if self.format == "json":
                return detect_encoding(data.read(BLOCK), self.place, None)
            return detect_encoding(_beyond_ascii(data), self.place, self.reading.language)

    @contextmanager
    def open_text(self, newline: str | None = None) -> Iterator[TextIO]:
        """By default line ends are read as `\\n`, and bytes that are not valid as U+FFFD."""
        try:
            with self.open() as data:
                yield io.TextIOWrapper(data, self.encoding, "replace", newline)
        except UnicodeError as error:
            raise InputError(f"Cannot decode {self.place}: {error}. Check --encoding.") from None

    def text(self, size: int | None = None) -> str:
        """Its first characters, or all of a file that is one document."""
        with self.open_text() as stream:
            text = stream.read(size or BLOCK)
            if not size and len(text) == BLOCK:  # asking for the most takes that much memory
                text += stream.read(MAX_DOCUMENT)
        if len(text) > MAX_DOCUMENT:
            raise too_long(self.place)
        return text

    def lines(self) -> Iterator[str]:
        """A line past the limit is refused unread."""
        with self.open_text() as text:
            read = partial(text.readline, MAX_DOCUMENT + 1)
            for number, line in enumerate(iter(read, ""), 1):
                while len(line) > MAX_DOCUMENT:
                    if len(line) - 5 * line.count("\\u") > MAX_DOCUMENT:  # JSON may write a character as six
                        raise too_long(f"{self.place}, line {number}")
                    if line.endswith("\n") or not (rest := read()):
                        break
                    line += rest
                yield line


def _beyond_ascii(data: BinaryIO) -> bytes:
    """The first stretch that is more than ASCII, which says nothing of an encoding."""
    before = b""
    while block := data.read(_SAMPLE):
        if not block.isascii() or b"\0" in block:
            return before + block + data.read(_SAMPLE)
        before = block[-40:]  # the start of a word
    return b""
