"""What a table's cells hold, and CSV and TSV that a spreadsheet opens as text, never as formulas."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")
_NEGATIVE = re.compile(r"-\d+(\.\d+)?")
_NUMBER = r"[-+]?(\d+([.,\s']\d+)*|\.\d+)([eE][-+]?\d+)?"
_UNESCAPED_BAR = re.compile(r"((?:\\.|[^|])+)", re.DOTALL)

is_number = re.compile(_NUMBER).fullmatch
# A number, a date or an address: never a column's name, and not what a column of terms is made of.
is_value = re.compile(rf"{_NUMBER} ?%?|\d+[-/]\d+[-/]\d+([T ]\d\S*)?|(https?://|urn:)\S+").fullmatch
is_missing = re.compile(r"|-|\?|#?n/?a|nan|null|none|-?inf|#[\w/]+[!?]", re.IGNORECASE).fullmatch


def number(cell: str) -> float | None:
    """As people write it, with a decimal point or comma. `NaN` and `inf` are none."""
    try:
        value = float(cell.replace(",", ".").replace("−", "-"))
    except ValueError:
        return None
    return value if math.isfinite(value) else None


def guard(cell: object) -> object:
    if not isinstance(cell, str):
        return cell
    if cell.startswith(_FORMULA_STARTS) and not _NEGATIVE.fullmatch(cell):
        cell = f"'{cell}"
    # Some versions of `csv` leave a carriage return unquoted, and it would start a new row.
    return cell.replace("\r\n", "\n").replace("\r", "\n") if "\r" in cell else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell.startswith(_FORMULA_STARTS, 1) else cell


def delimited(rows: Iterable[Sequence[object]], separator: str) -> bytes:
    """UTF-8. CSV that goes beyond ASCII has a byte-order mark, without which Excel garbles it."""
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator, lineterminator="\n").writerows(map(guard, row) for row in rows)
    text = buffer.getvalue()
    return text.encode("utf-8-sig" if separator == "," and not text.isascii() else "utf-8")


def with_header(columns: Mapping[str, Sequence[object]]) -> Iterator[Sequence[object]]:
    """The names of the columns, and then their rows."""
    yield list(columns)
    yield from zip(*columns.values(), strict=True)


def join(parts: Iterable[str]) -> str:
    """Several texts in one cell."""
    return " | ".join(part.replace("\\", "\\\\").replace("|", "\\|") for part in parts)


def split(cell: str) -> tuple[str, ...]:
    return tuple(re.sub(r"\\([\\|])", r"\1", part.strip()) for part in _UNESCAPED_BAR.findall(cell))
