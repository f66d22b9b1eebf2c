"""Tables with any separator."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, repeat
from typing import NamedTuple

from lexweight.common.errors import InputError
from lexweight.corpora.document import Records
from lexweight.corpora.fields import TEXT_NAMES
from lexweight.corpora.shard import Shard
from lexweight.corpora.streams import BLOCK, MAX_DOCUMENT, too_long
from lexweight.tables.header import find_separator, first_rows, has_quoting, numbered_rows

Rows = Iterator[tuple[int, list[str]]]  # each after its line


class Table(NamedTuple):
    separator: str
    quoted: bool
    header: list[str]  # the columns' names
    heading: tuple[int, list[str]]  # the row that gives them
    rows: Rows  # those below it, each as wide


def read(shard: Shard) -> Records:
    table = open_table(shard)
    return records(table.header, table.rows)


def records(header: Sequence[str], cells: Iterable[tuple[int, Sequence[object]]]) -> Records:
    names = _distinct(header)
    for number, row in cells:
        yield number, dict(zip(names, chain(row, repeat("")), strict=False))


def _distinct(header: Sequence[str]) -> list[str]:
    """A second column named `Note` becomes `Note (2)`, so that no cell is lost."""
    taken, seen, names = set(header), Counter[str](), []
    for name in header:
        own = name
        while seen[name] and own in taken:
            seen[name] += 1
            own = f"{name} ({seen[name]})".lstrip()
        seen[name] = seen[name] or 1
        taken.add(own)
        names.append(own)
    return names


def open_table(shard: Shard) -> Table:
    top, names = shard.text(BLOCK), header_names(shard)
    separator = find_separator(top, names) or "\t"  # in one column, commas and quotes may be text
    opening = first_rows(top, separator, names)
    first = opening.header or next(opening.rows, None)
    above = first.line - 1 if first else 0
    quoted = shard.reading.may_quote and has_quoting(islice(shard.lines(), above, None), separator)
    numbered = _numbered(shard, separator, quoted, above)
    filled = ((number, row) for number, row in numbered if any(map(str.strip, row)))
    heading = next(filled, (0, []))
    header = [name.strip() for name in heading[1]]
    return Table(separator, quoted, header, heading, _fitted(filled, header, separator, shard))


def _numbered(shard: Shard, separator: str, quoted: bool, above: int) -> Rows:
    """After a quote that is never closed, all the rest of a file would be held as one cell."""
    size, start = 0, above

    def lines() -> Iterator[str]:
        nonlocal size
        for line in islice(shard.lines(), above, None):
            size += len(line)
            if size > MAX_DOCUMENT:
                raise too_long(f"{shard.place}: the row after line {start}, which may lack a closing quote,")
            yield line

    for start, row in numbered_rows(lines(), shard.place, separator, quoted, above):
        size = 0
        yield start, row


def header_names(shard: Shard) -> Sequence[str]:
    """Names that tell the header from the titles above it."""
    return [shard.reading.named.text] if shard.reading.named.text else [*TEXT_NAMES, "AB"]


def _fitted(filled: Rows, header: list[str], separator: str, shard: Shard) -> Rows:
    # A short row may leave out any column after the text, but one without it has been broken in two.
    text, width = shard.fields(header).text, len(header)
    needed = header.index(text) if text in header else 0
    has_documents = text is not None or not shard.reading.text_needed  # or else that is the fault to name
    for number, row in filled:
        if has_documents and (len(row) <= needed or any(row[width:])):
            raise InputError(
                f"{shard.place}, line {number} has {len(row)} cells, but the header has {width}. "
                f"Put double quotes around a text that holds {separator!r} or a line end."
            )
        yield number, row if len(row) == width else (row + [""] * width)[:width]
