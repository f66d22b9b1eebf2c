"""The parts of an xlsx file. openpyxl takes ten times as long, and stamps its files with the time."""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping
from itertools import chain, count, islice, product
from string import ascii_uppercase

from lexweight.formats.markup import DECLARATION, escape
from lexweight.formats.sheet import Columns

_MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_PACKAGE = "http://schemas.openxmlformats.org/package/2006"
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_CONTENT = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_CELL_LENGTH = 32_767  # Excel's limit
_LOOKS_ESCAPED = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_PLAIN_STYLE = '<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'
# Style 1 is text, which stays text when edited; style 2 is bold text.
_STYLES = (
    '<fonts><font><sz val="11"/><name val="Calibri"/></font>'
    '<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills><fill><patternFill patternType="none"/></fill>'
    '<fill><patternFill patternType="gray125"/></fill></fills>'
    f"<borders><border/></borders><cellStyleXfs>{_PLAIN_STYLE}</cellStyleXfs><cellXfs>{_PLAIN_STYLE}"
    '<xf numFmtId="49" fontId="0" applyNumberFormat="1"/>'
    '<xf numFmtId="49" fontId="1" applyFont="1"/></cellXfs>'
    '<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>'
)


def workbook(sheets: Mapping[str, Columns]) -> bytes:
    """Each sheet has a frozen header. Strings are text cells, never formulas."""
    strings: dict[str, int] = {}
    # Each part's file, its kind and its content.
    parts = [
        (f"worksheets/sheet{number}.xml", "worksheet", _worksheet(columns, strings))
        for number, columns in enumerate(sheets.values(), 1)
    ]
    parts.append(("sharedStrings.xml", "sharedStrings", _root("sst", "".join(map(_string, strings)))))
    parts.append(("styles.xml", "styles", _root("styleSheet", _STYLES)))
    tabs = "".join(
        f'<sheet name="{escape(name)}" sheetId="{number}" r:id="rId{number}"/>'
        for number, name in enumerate(sheets, 1)
    )
    kinds = {"workbook.xml": "sheet.main"} | {path: kind for path, kind, _ in parts}
    return _zipped(
        {
            "[Content_Types].xml": _content_types(kinds),
            "_rels/.rels": _relations({"xl/workbook.xml": "officeDocument"}),
            "xl/workbook.xml": _root("workbook", f'<sheets xmlns:r="{_RELATIONS}">{tabs}</sheets>'),
            "xl/_rels/workbook.xml.rels": _relations({path: kind for path, kind, _ in parts}),
            **{f"xl/{path}": content for path, _, content in parts},
        }
    )


def _worksheet(columns: Columns, strings: dict[str, int]) -> str:
    letters = list(islice(_column_letters(), len(columns)))
    rows = []
    for number, row in enumerate(chain([tuple(columns)], zip(*columns.values(), strict=True)), 1):
        style = 2 if number == 1 else 1
        cells = [
            f'<c r="{letter}{number}" s="{style}" t="s"><v>{strings.setdefault(value, len(strings))}</v></c>'
            if isinstance(value, str)
            else f'<c r="{letter}{number}"><v>{value}</v></c>'
            for letter, value in zip(letters, row, strict=True)
            if value is not None and value != ""
        ]
        rows.append(f'<row r="{number}">{"".join(cells)}</row>')
    widths = "".join(
        f'<col min="{number}" max="{number}" customWidth="1" '
        f'width="{min(50, 2 + max(len(str(value)) for value in (name, *values[:1000])))}"/>'
        for number, (name, values) in enumerate(columns.items(), 1)
    )
    frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
    return _root(
        "worksheet",
        f'<dimension ref="A1:{letters[-1]}{len(rows)}"/>'
        f'<sheetViews><sheetView workbookViewId="0">{frozen}</sheetView></sheetViews>'
        f"<cols>{widths}</cols><sheetData>{''.join(rows)}</sheetData>",
    )


def _column_letters() -> Iterator[str]:
    return ("".join(letters) for size in count(1) for letters in product(ascii_uppercase, repeat=size))


def _string(text: str) -> str:
    # Excel reads `_x0041_` as `A`.
    return (
        f'<si><t xml:space="preserve">{_LOOKS_ESCAPED.sub("_x005F_", escape(text[:_CELL_LENGTH]))}</t></si>'
    )


def _root(name: str, content: str) -> str:
    return f'<{name} xmlns="{_MAIN}">{content}</{name}>'


def _content_types(kinds: Mapping[str, str]) -> str:
    overrides = "".join(
        f'<Override PartName="/xl/{path}" ContentType="{_CONTENT}.{kind}+xml"/>'
        for path, kind in kinds.items()
    )
    return (
        f'<Types xmlns="{_PACKAGE}/content-types"><Default Extension="xml" ContentType="application/xml"/>'
        '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        f"{overrides}</Types>"
    )


def _relations(kinds: Mapping[str, str]) -> str:
    relations = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONS}/{kind}" Target="{path}"/>'
        for number, (path, kind) in enumerate(kinds.items(), 1)
    )
    return f'<Relationships xmlns="{_PACKAGE}/relationships">{relations}</Relationships>'


def _zipped(files: Mapping[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            # A `ZipInfo` is dated 1980 unless told otherwise, so two runs give the same bytes.
            archive.writestr(
                zipfile.ZipInfo(name), DECLARATION + content, zipfile.ZIP_DEFLATED, compresslevel=3
            )
    return buffer.getvalue()
