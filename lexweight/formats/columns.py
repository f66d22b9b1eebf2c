"""Which columns hold the terms, in a table or in records."""

import logging
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from lexweight.errors import InputError
from lexweight.formats import cells, headings, languages
from lexweight.formats.limits import capped, check_columns
from lexweight.formats.reading import Entries
from lexweight.formats.tables import Row, Table, is_comment
from lexweight.lexicon import Term
from lexweight.settings.base import LexiconSettings

log = logging.getLogger(__name__)
_LISTED = 30  # columns in a message
_TOTAL = re.compile(r"(grand )?totale?s?:?|sum(me)?:?|合计|合計", re.IGNORECASE)
_OUR_NAMES = {"id", "alternatives", *headings.FIGURES}


class Several(str):
    """A cell made from a list. In a column of terms, each of its parts is a term."""


@dataclass(frozen=True)
class Records:
    place: str
    columns: Sequence[str]
    rows: Sequence[tuple[int, dict[str, str]]]  # each after its line; a row may lack columns
    named: bool = True  # False for a table with no header

    def values(self, column: str) -> Iterator[str]:
        return (value for _, row in self.rows if (value := row.get(column)))

    def has_words(self, column: str) -> bool:
        return not all(cells.is_value(value) or cells.is_missing(value) for value in self.values(column))


def wanted_names(settings: LexiconSettings) -> list[str]:
    return [column for column in settings.column if not column.isdecimal()]


def table_terms(table: Table, place: str, settings: LexiconSettings) -> Entries:
    header = table.header.cells if table.header else []
    rows = list(capped(table.rows, place))
    if headings.is_ours(header):
        header = list(map(cells.unguard, header))
    else:
        rows = [
            row
            for row in rows
            if not is_comment(row.cells[0]) or (row.cells[0] == "#" and any(row.cells[1:]))
        ]
    if len(rows) > 2 and _is_total(rows[-1], rows[:-1]):
        log.info(f"{place}: line {rows.pop().line} was skipped as a total.")
    if not rows:
        return iter(())
    width = max(len(header), max(len(row.cells) for row in rows))
    check_columns(width, place)
    names = _distinct([*header, *[""] * (width - len(header))])
    kept = [
        number
        for number in range(width)
        if any(header[number : number + 1]) or any(any(row.cells[number : number + 1]) for row in rows)
    ]
    records = [(row.line, {names[n]: row.cells[n] for n in kept if n < len(row.cells)}) for row in rows]
    if table.titles and table.header:
        log.info(f"{place}: the header is on line {table.header.line}; what is above it was skipped.")
    elif table.titles:
        log.info(f"{place}: what is above line {rows[0].line} was skipped as a title.")
    return record_terms(Records(place, names, records, named=bool(header)), settings)


def record_terms(records: Records, settings: LexiconSettings) -> Entries:
    if not records.rows:
        return
    chosen = list(dict.fromkeys(_resolve(records, column) for column in settings.column))
    chosen = chosen or [_find_column(records, settings.language)]
    renamed = _our_names(records, chosen)
    weights = None if records.named else _find_weights(records, chosen)
    if not records.named and not weights:
        _note_first_row(records, chosen[0])
    skipped = 0
    for line, row in _in_language(records, settings.language):
        labels = [row.pop(column, "") for column in chosen]
        skipped += not any(labels)
        if renamed:
            row = {renamed.get(column, column): value for column, value in row.items()}
        if weights:
            row["weight"] = row.get(weights, "")
        id, alternatives = row.pop("id", ""), row.pop("alternatives", "")
        for label in filter(None, labels):
            for part in cells.split(label) if isinstance(label, Several) else (label,):
                yield line, Term(part, cells.split(alternatives) if alternatives else (), id, row)
    if 0 < skipped < len(records.rows):
        log.info(
            f"{records.place}: skipped {skipped:,} of {len(records.rows):,} entries, with no {chosen[0]!r}."
        )


def _is_total(last: Row, rows: Sequence[Row]) -> bool:
    """Whether a spreadsheet's last row is called a total and adds up a column."""
    if not any(map(_TOTAL.fullmatch, last.cells)):
        return False
    sums = (
        (total, sum(cells.number(cell) or 0 for row in rows for cell in row.cells[number : number + 1]))
        for number, total in enumerate(map(cells.number, last.cells))
        if total
    )
    return any(math.isclose(*pair, rel_tol=0.01) for pair in sums)


def _distinct(header: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        name = name or f"column {number}"
        while name in names:
            name += f" {number}"
        names[name] = None
    return list(names)


def _resolve(records: Records, wanted: str) -> str:
    """The column that --column means: by its exact name, then its number, then its name spelled loosely."""
    if wanted in records.columns:
        return wanted
    if wanted.isdecimal() and 1 <= int(wanted[:9]) <= len(records.columns):
        return records.columns[int(wanted[:9]) - 1]
    alike = [column for column in records.columns if headings.plain(column) == headings.plain(wanted)]
    if len(alike) != 1:
        raise _choice(records, f"has no column {wanted!r}")
    return alike[0]


def _find_column(records: Records, language: str) -> str:
    if "term" in records.columns and headings.is_ours(records.columns):
        return "term"
    filled = list(dict.fromkeys(column for _, row in records.rows for column, value in row.items() if value))
    # `id` and `no` more often head numbers than Indonesian and Norwegian.
    spoken = {column: headings.language_of(column) for column in filled}
    spoken = {c: code for c, code in spoken.items() if code and records.has_words(c)}
    if [column.lower() for column in spoken] == ["id"]:
        spoken = {}
    own = [column for column, code in spoken.items() if code == languages.code_of(language)]
    unspoken = [column for column in records.columns if column not in spoken]
    terms, labels = (
        [column for column in unspoken if headings.plain(column.rpartition(".")[2]) in names]
        for names in (headings.TERM, headings.LABEL)
    )
    if own:  # `am.term` is a language that we have no name for, but `term` may be in ours
        terms = [column for column in terms if "." not in column]
    if candidates := [*own, *terms] or labels:
        if len(candidates) == 1:
            return candidates[0]
    elif found := set(filter(None, spoken.values())):
        raise _choice(
            records, f"has no column in {language!r}, only in {', '.join(sorted(found))} (--language)"
        )
    else:
        candidates = [column for column in filled if headings.plain(column) not in headings.OTHER]
        candidates = list(islice(filter(records.has_words, candidates), 2))
        if len(candidates) == 1:
            return candidates[0]
    raise _choice(records, "does not say which column holds the terms")


def _choice(records: Records, cause: str) -> InputError:
    listing = [
        f"  {number}. {column[:60]!r}: {', '.join(_shorten(value) for value in sample)}"
        for number, column in enumerate(records.columns[: _LISTED * 10], 1)
        if (sample := list(islice(dict.fromkeys(islice(records.values(column), 50)), 3)))
    ]
    more = ["  and more"] if len(listing) > _LISTED else []
    remedy = "Name one or more with --column, by name or number:"
    return InputError("\n".join([f"{records.place} {cause}. {remedy}", *listing[:_LISTED], *more]))


def _shorten(value: str) -> str:
    return repr(value if len(value) <= 30 else value[:27] + "...")


def _our_names(records: Records, chosen: Sequence[str]) -> Mapping[str, str]:
    """`Weight` is `weight` and `ID` is `id`, unless the file has both."""
    spelled = {column.lower(): column for column in records.columns if column not in chosen}
    return {spelled[name]: name for name in _OUR_NAMES if name in spelled and name not in records.columns}


def _find_weights(records: Records, chosen: Sequence[str]) -> str | None:
    """With no header: the one column of fractions, or else the one of whole numbers after the terms."""
    numeric = [
        column
        for column in records.columns
        if column not in chosen
        and any(map(cells.is_number, records.values(column)))
        and not records.has_words(column)
    ]
    fractions = [
        c for c in numeric if any(cells.is_number(v) and not v.isdecimal() for v in records.values(c))
    ]
    found = fractions or [c for c in numeric if records.columns.index(c) > records.columns.index(chosen[0])]
    return found[0] if len(found) == 1 else None


def _note_first_row(records: Records, column: str) -> None:
    _, row = records.rows[0]
    if row.get(column) and not any(map(cells.is_value, row.values())):
        log.info(
            f"{records.place}: no header was recognised, so {_shorten(row[column])} is read as a term. "
            "If it is the column's name, give it to --column."
        )


def _in_language(records: Records, language: str) -> Sequence[tuple[int, dict[str, str]]]:
    """Where a column gives each row's language and they differ, only the rows in ours."""
    column = next((name for name in records.columns if headings.plain(name) in ("lang", "language")), None)
    codes = {languages.code_of(tag) for tag in records.values(column)} if column else set()
    if not column or len(codes & languages.CODES.keys()) < 2:
        return records.rows
    if languages.code_of(language) not in codes:
        raise languages.lacking(records.place, language, codes)
    return [
        entry for entry in records.rows if languages.distance(entry[1].get(column, ""), language) is not None
    ]
