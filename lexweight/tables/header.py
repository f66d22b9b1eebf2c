"""Tables as people save them: with any separator, titles above the header and blank rows."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import TYPE_CHECKING, Literal, NamedTuple

from lexweight.common.errors import InputError
from lexweight.tables import headings
from lexweight.tables.cells import is_missing, is_value

if TYPE_CHECKING:
    from _csv import Reader

_SEPARATORS = "\t;|,"  # rarest in text first, which settles ties: `comet;0,5`
_NO_SEPARATOR = "\x1f"
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 500_000  # that show the separator and header, whatever a file's size
_TITLE_ROWS = 30  # the header is looked for among so many: a screenful
# How surely cells mark their row as the header. These are ranks, not measurements.
_FAMILIAR, _NAMES_TERMS, _NAMES_LANGUAGES, _ASKED_FOR = 1, 2, 3, 4
_DECLARED = re.compile(r'"?sep=([\t;|,:])"?[\r\n]')  # a first line that tells Excel the separator

# `C#` and `#MeToo` are not comments. A code fence is what a table copied from a chat comes in.
is_comment = re.compile(r"#+(\s|$)|#[-=#*]{2}|```").match
has_inner_tab = re.compile(r"\S *\t[ \t]*\S").search


class Row(NamedTuple):
    line: int  # where it starts, from 1
    cells: list[str]  # without the spaces around them
    after_gap: bool = False  # whether a blank row comes before it


class Table(NamedTuple):
    header: Row | None  # None if no row looks like one
    rows: Iterator[Row]  # those below it that are not blank; they may be shorter than the header
    titles: Sequence[Row]  # those above it


def read_table(text: str, place: str, wanted: Collection[str] = (), separator: str | None = None) -> Table:
    """`wanted` are names that mark the header, in any letter case. `place` names the file in errors."""
    separator = find_separator(text, wanted) if separator is None else separator
    table = find_table(
        numbered_rows(lines(text), place, separator, has_quoting(lines(text), separator)), wanted
    )
    return table._replace(rows=_within(table.header, table.rows, place)) if table.header else table


def find_table(numbered: Iterable[tuple[int, Sequence[str]]], wanted: Collection[str] = ()) -> Table:
    """Tell the header from the titles above it and the data below."""
    rows = _filled(numbered)
    sample = list(islice(rows, _SAMPLE_ROWS))
    uncommented = [row for row in sample if not is_remark(row)]
    header = _find_header(uncommented, {headings.plain(name) for name in wanted})
    if header:
        start = sample.index(header)
        return Table(header, chain(sample[start + 1 :], rows), uncommented[: uncommented.index(header)])
    titles = _bare_titles(uncommented)
    return Table(None, chain((row for row in sample if row not in titles), rows), titles)


def find_separator(text: str, wanted: Collection[str] = ()) -> str:
    """The separator that most rows share, or "" if the text is one column."""
    if declared := _DECLARED.match(text):
        return declared[1]
    fits = {mark: _fit(text, mark, wanted) for mark in _SEPARATORS if mark in text}
    best = max(fits, key=fits.__getitem__, default="")
    if best and fits[best]:
        return best
    return "\t" if "\t" in text and has_inner_tab(text) else ""


def first_rows(text: str, separator: str, wanted: Collection[str] = ()) -> Table:
    """They are read so leniently that any text gives some."""
    rows = islice(_reader(lines(text[:_SAMPLE_CHARACTERS]), separator), _SAMPLE_ROWS)
    return find_table(enumerate(rows, 1), wanted)


def lines(text: str) -> Iterable[str]:
    """With their ends, which are CR, LF or both. `StringIO` would take four bytes a character."""
    return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8", newline="")


def _fit(text: str, separator: str, wanted: Collection[str]) -> float:
    """The share of rows that have the usual number of cells, plus one under a header; 0 for no table."""
    table = first_rows(text, separator, wanted)
    names = set(map(headings.plain, wanted))
    widths = Counter(len(row.cells) for row in table.rows if not is_remark(row))
    header = table.header.cells if table.header else []
    usual = max((count for width, count in widths.items() if width > 1), default=0) / (widths.total() or 1)
    if len(header) == 1:
        return 0
    # Rows may leave out their last cells, but only under a header that leaves no doubt.
    sure = not table.titles and sum(_mark(cell, names, alone=False) for cell in header) >= 2
    if widths[1] * 2 < widths.total() or sure:
        return usual + bool(header)
    return 0


def _reader(lines: Iterable[str], separator: str, quoted: bool = True, strict: bool = False) -> "Reader":
    csv.field_size_limit(2**31 - 1)
    quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    return csv.reader(
        lines, delimiter=separator or _NO_SEPARATOR, quoting=quoting, skipinitialspace=True, strict=strict
    )


def has_quoting(lines: Iterable[str], separator: str) -> bool:
    """Many programs write TSV without quoting, and then a quotation mark is only a character."""
    try:
        deque(_reader(lines, separator, strict=True) if separator in ("\t", "") else (), maxlen=0)
    except csv.Error:
        return False
    return True


def numbered_rows(
    lines: Iterable[str], place: object, separator: str, quoted: bool, above: int = 0
) -> Iterator[tuple[int, list[str]]]:
    """Each row after the line where it starts. The lines are less those `above`."""
    reader, line = _reader(lines, separator, quoted, strict=True), above + 1
    try:
        for cells in reader:
            yield line, cells
            line = above + reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{place}, line {line}: a cell opens with a quotation mark but does not end with one. "
            'Put the whole cell in quotes and double those inside it: "the ""Big Bang"" theory".'
        ) from None


def _filled(numbered: Iterable[tuple[int, Sequence[str]]]) -> Iterator[Row]:
    gap = False
    for line, raw in numbered:
        cells = list(map(str.strip, raw))
        if any(cells):
            yield Row(line, cells, gap)
        gap = not any(cells)


def _within(header: Row, rows: Iterable[Row], place: str) -> Iterator[Row]:
    """A row that outruns the header has a separator in its text, which has shifted its cells."""
    width = len(header.cells)
    for row in rows:
        if len(row.cells) > width and any(row.cells[width:]) and not is_remark(row):
            raise InputError(
                f"{place}, line {row.line}: the row has {len(row.cells)} cells but the header has {width}. "
                "Put quotes around any cell that holds the separator, or name every column."
            )
        yield row


def is_remark(row: Row) -> bool:
    first = row.cells[0]
    if first == "#":  # often heads a column of row numbers
        return _width(row) == 1
    return bool(is_comment(first)) or (row.line <= 1 and first.startswith("sep="))


def _width(row: Row) -> int:
    return sum(map(bool, row.cells))


def _find_header(rows: Sequence[Row], wanted: Collection[str]) -> Row | None:
    """The less a row's place looks like the top of a table, the more its cells must look like names."""
    candidates = []
    widest = 0
    for number, row in enumerate(rows[:_TITLE_ROWS]):
        width = _width(row)
        under_groups = number == 1 and width > 1  # a header of two rows
        needed = 1 if width > widest else 2 if row.after_gap else 3 if under_groups else 4
        widest = max(widest, width)
        marks = [_mark(cell, wanted, alone=width == 1) for cell in row.cells if cell]
        likeness = sum(marks) - 2 * any(map(is_value, row.cells))
        if width > 1 and needed < 4:
            likeness += _heads_values(row, rows[number + 1 :])
        if likeness >= needed or max(marks) == _ASKED_FOR:
            # A glossary may well translate `term` and `name`, in a row that looks like a header too.
            surest = max(*marks, _NAMES_LANGUAGES * _names_languages(row))
            surest = surest if surest > _FAMILIAR else 0
            candidates.append(((surest, width, 0 if surest else likeness), row))
    return max(candidates, key=lambda candidate: candidate[0])[1] if candidates else None


def _names_languages(row: Row) -> bool:
    return len(set(map(headings.language_of, row.cells)) - {None, "id"}) > 1


def _mark(cell: str, wanted: Collection[str], alone: bool) -> int:
    """How strongly a cell suggests that its row is the header."""
    name = headings.plain(cell)
    if name in wanted:
        return _ASKED_FOR
    if name in headings.TERM:
        return _NAMES_TERMS
    return name in headings.LABEL or (
        not alone and bool(name in headings.OTHER or headings.language_of(cell))
    )


def _heads_values(row: Row, below: Sequence[Row]) -> bool:
    """Whether the row is all words, and one of them stands over a column of numbers or addresses."""
    if any(map(is_value, row.cells)):
        return False
    for number, cell in enumerate(row.cells):
        if is_missing(cell) or any(map(str.isdigit, cell[:100])):
            continue
        column = [other.cells[number] for other in below if number < len(other.cells)]
        column = [value for value in column if not is_missing(value)]
        if column and all(map(is_value, column)):
            return True
    return False


def _bare_titles(rows: Sequence[Row]) -> Sequence[Row]:
    """With no header: the rows that a blank one sets off and that are narrower than all the rest."""
    gap = next((number for number, row in enumerate(rows[:_TITLE_ROWS]) if number and row.after_gap), 0)
    return rows[:gap] if gap and max(map(_width, rows[:gap])) < min(map(_width, rows[gap:])) else []
