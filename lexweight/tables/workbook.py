"""Excel workbooks, read as rows of text and written so that no text is a formula."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime, time
from typing import IO, Any

from lexweight.common.errors import InputError
from lexweight.common.marks import WORKBOOK
from lexweight.tables.frames import Columns

NumberedRows = list[tuple[int, list[str]]]
_LAST_ROW, _LAST_COLUMN = 1 << 20, 1 << 14  # of a worksheet
_CELL = 32_767  # what one holds, in the units of UTF-16
_CONTINUED = re.compile(r"(?s)(.*) \(continued \d+\)")  # heads a column with the rest of longer texts
_CREATED = datetime(1980, 1, 1)  # fixed, so that two runs give the same bytes
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_WIDEST, _WIDTH_SAMPLE = 50, 1000  # a column fits its first cells, up to so many characters


def read_sheets(
    source: IO[bytes], place: object, check_size: Callable[[int], None]
) -> dict[str, NumberedRows]:
    """The rows of each visible sheet that has any. `check_size` refuses too large a size, unpacked."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(source) as archive:
            check_size(sum(part.file_size for part in archive.infolist()))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            book = load_workbook(source, read_only=True, data_only=True, keep_links=False)
            visible = (sheet for sheet in book.worksheets if sheet.sheet_state == "visible")
            return {
                sheet.title: _rejoined(rows) for sheet in visible if (rows := list(_rows(sheet, check_size)))
            }
    except InputError:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part makes it trip on
        raise InputError(
            f"{place} is a damaged workbook, or not one in the xlsx format ({str(error)[:100]}). "
            "Open it in a spreadsheet and save it as .xlsx, without a password."
        ) from None


def _rows(sheet: Any, check_size: Callable[[int], None]) -> Iterator[tuple[int, list[str]]]:
    """Up to each row's last filled cell. One empty row stands for any number of them."""
    sheet.reset_dimensions()  # some programs state them wrongly, which would cut the rows short
    size, last = 0, 0
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if number > _LAST_ROW:
            raise ValueError(f"a sheet has over {_LAST_ROW:,} rows")
        cells = list(map(_text, values))
        # A far cell or a shared text takes little room in the file, however much it takes here.
        size += len(cells) + sum(map(len, cells))
        check_size(size)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            if number > last + 1:
                yield number - 1, []
            yield number, cells
            last = number


def _rejoined(rows: NumberedRows) -> NumberedRows:
    """Undo `_continued`."""
    header = list(rows[0][1])
    named = [found[1] if (found := _CONTINUED.fullmatch(title)) else title for title in header]
    for column in range(len(header) - 1, 0, -1):
        if header[column] != named[column] == named[column - 1]:
            for _, cells in rows[1:]:
                if len(cells) > column:
                    cells[column - 1] += cells.pop(column)
            del rows[0][1][column]
    return rows


def _text(value: object) -> str:
    if isinstance(value, str):
        return value.replace("_x000D_", "\r")  # as Excel escapes it, and openpyxl leaves it
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return "" if value is None else str(value)


def workbook(sheets: Mapping[str, Columns]) -> bytes:
    """Each sheet has its columns' names in a frozen first row."""
    from xlsxwriter import Workbook

    sheets = {name: dict(_continued(columns)) for name, columns in sheets.items()}
    for columns in sheets.values():  # XlsxWriter would drop the rest in silence
        if len(columns) > _LAST_COLUMN or any(len(values) >= _LAST_ROW for values in columns.values()):
            raise InputError(
                f"A worksheet holds at most {_LAST_ROW:,} rows and {_LAST_COLUMN:,} columns, and this "
                "table has more. Give --format csv."
            )
    with Workbook(content := io.BytesIO(), {"in_memory": True}) as book:
        book.set_properties({"created": _CREATED})
        book.define_name(WORKBOOK, "=1")
        # The text format, so that a cell stays text when it is edited.
        text, heading = (book.add_format({"num_format": "@", "bold": bold}) for bold in (False, True))
        for name, columns in sheets.items():
            page = book.add_worksheet(name)
            page.freeze_panes(1, 0)
            for column, (title, values) in enumerate(columns.items()):
                longest = max(len(str(one)) for one in (title, *values[:_WIDTH_SAMPLE]))
                page.set_column(column, column, min(_WIDEST, 2 + longest))
                for row, value in enumerate([title, *values]):
                    _write_cell(page, row, column, value, text if row else heading)
    return content.getvalue()


def _continued(columns: Columns) -> Iterator[tuple[str, Sequence[Any]]]:
    """A text that is too long for a cell goes on in further columns."""
    for title, values in columns.items():
        long = {
            row: _pieces(one)
            for row, one in enumerate(values)
            if isinstance(one, str) and 2 * len(one) > _CELL
        }
        yield (
            title,
            [long[row][0] if row in long else one for row, one in enumerate(values)] if long else values,
        )
        for part in range(1, max(map(len, long.values()), default=0)):
            rest = ["".join(long.get(row, [])[part : part + 1]) for row in range(len(values))]
            yield f"{title} (continued {part})", rest


def _pieces(text: str) -> list[str]:
    size = _CELL // 2 if max(text) > "\uffff" else _CELL
    return [text[start : start + size] for start in range(0, len(text), size)]


class _Exact(float):
    def __format__(self, spec: str) -> str:
        return repr(self)  # XlsxWriter asks for 16 digits, and a weight may need 17 to be read back


def _write_cell(page: Any, row: int, column: int, value: object, style: Any) -> None:
    if not isinstance(value, str):
        page.write(row, column, _Exact(value) if isinstance(value, float) else value)
    elif (text := _CONTROL.sub(" ", value)).startswith("<r>") and text.endswith("</r>"):
        page.write_rich_string(row, column, *text[:2], text[2:], style)  # whole, it would be taken for markup
    elif text:
        page.write_string(row, column, text, style)
