"""CSV and TSV."""

from lexweight.formats import cells, headings
from lexweight.formats.columns import wanted_names
from lexweight.formats.reading import Entries, LexiconFile
from lexweight.formats.rows import table_terms
from lexweight.formats.sheet import Sheet, flat
from lexweight.formats.tables import read_table


def read(file: LexiconFile, separator: str | None = None) -> Entries:
    table = read_table(file.text, file.place, wanted_names(file.settings), separator)
    if table.header and "'" in file.text and headings.is_ours(table.header.cells):
        rows = (row._replace(cells=list(map(cells.unguard, row.cells))) for row in table.rows)
        table = table._replace(rows=rows)
    return table_terms(table, file.place, file.settings)


def write_csv(sheet: Sheet) -> bytes:
    return _write(sheet, ",")


def write_tsv(sheet: Sheet) -> bytes:
    return _write(sheet, "\t")


def _write(sheet: Sheet, separator: str) -> bytes:
    # A comment line would trip other programs, so provenance is the first cell of a last column.
    provenance = ["; ".join(f"{key}={value}" for key, value in sheet.provenance.items())]
    columns = {**flat(sheet.columns), "provenance": (provenance + [""] * len(sheet))[: len(sheet)]}
    return cells.delimited([list(columns), *zip(*columns.values(), strict=True)], separator)
