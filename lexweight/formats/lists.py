"""Plain lists, a term on each line, and the tables that are saved under the same names."""

import re
from itertools import islice

from lexweight.formats import delimited
from lexweight.formats.cells import is_missing, is_value
from lexweight.formats.limits import capped
from lexweight.formats.reading import Entries, LexiconFile
from lexweight.formats.tables import find_separator, has_inner_tab, is_comment, lines, read_table
from lexweight.lexicon import Term

_BULLET = re.compile(r"([-*•]|\d+[.)])\s+(?=\S)")


def read(file: LexiconFile) -> Entries:
    if file.settings.column:
        return delimited.read(file)
    separator = find_separator(file.text)
    return delimited.read(file, separator) if _is_table(file, separator) else _listed(file)


def _is_table(file: LexiconFile, separator: str) -> bool:
    """Terms hold commas (`Diabetes Mellitus, Type 2`), so commas alone do not make a table."""
    if separator == "\t":
        return bool(has_inner_tab(file.text))
    if separator != ",":
        return bool(separator)
    table = read_table(file.text, file.place, separator=separator)
    if table.header:
        return True
    others = (
        cell for row in islice(table.rows, 200) if not is_comment(row.cells[0]) for cell in row.cells[1:]
    )
    return all(is_value(cell) or is_missing(cell) for cell in others)


def _listed(file: LexiconFile) -> Entries:
    numbered = enumerate(map(str.strip, lines(file.text)), 1)
    labels = list(capped((entry for entry in numbered if entry[1] and not is_comment(entry[1])), file.place))
    if all(_BULLET.match(label) for _, label in labels):
        labels = [(line, label.split(maxsplit=1)[1]) for line, label in labels]
    return ((line, Term(label)) for line, label in labels)
