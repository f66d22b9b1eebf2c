"""Plain lists, a term on each line, and the tables that are saved under the same names."""

import logging
import re
from itertools import islice

from lexweight.lexicons.formats import csv
from lexweight.lexicons.lexicon import Term
from lexweight.lexicons.reading import Entries, LexiconFile, capped
from lexweight.tables import headings
from lexweight.tables.cells import is_missing, is_value
from lexweight.tables.header import find_separator, first_rows, has_inner_tab, is_comment, lines

log = logging.getLogger(__name__)
_BULLET = re.compile(r"([-*•]|\d+[.)])\s+(?=\S)")
_TIGHT_COMMA = re.compile(r'[^\W\d]{2}"?,"?\w')  # unlike those of `1,2-Dioxane` and `N,N-Dimethyl`


def read(file: LexiconFile) -> Entries:
    if file.settings.column:
        return csv.read(file)
    separator = find_separator(file.text)
    return csv.read(file, separator) if _is_table(file, separator) else _listed(file)


def _is_table(file: LexiconFile, separator: str) -> bool:
    """Terms hold commas (`Diabetes Mellitus, Type 2`), so commas alone do not make a table."""
    if separator == "\t":
        return bool(has_inner_tab(file.text))
    if separator != ",":
        return bool(separator)
    if first_rows(file.text, separator).header:
        return True
    sample = list(islice((line.strip() for line in lines(file.text) if "," in line), 200))
    return 2 * sum(map(_has_cells, sample)) > len(sample)


def _has_cells(line: str) -> bool:
    last = line.rpartition(",")[2].strip()
    return bool(is_value(last) or is_missing(last) or _TIGHT_COMMA.search(line))


def _listed(file: LexiconFile) -> Entries:
    numbered = enumerate(map(str.strip, lines(file.text)), 1)
    labels = list(capped((entry for entry in numbered if entry[1] and not is_comment(entry[1])), file.place))
    if all(_BULLET.match(label) for _, label in labels):
        labels = [(line, label.split(maxsplit=1)[1]) for line, label in labels]
    if labels and labels[0][1].lower() in headings.TERM:
        log.info(f"{file.place}: {labels[0][1]!r} is read as a term. If it is a header, give it to --column.")
    return ((line, Term(label)) for line, label in labels)
