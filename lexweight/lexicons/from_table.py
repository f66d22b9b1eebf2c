"""From the rows of a table, or from records, to terms: which columns hold them, and what the others mean."""

import logging
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

from lexweight.common.errors import InputError
from lexweight.lexicons.lexicon import Term
from lexweight.lexicons.reading import Entries, capped, check_columns
from lexweight.settings.base import LexiconSettings
from lexweight.tables import cells, headings
from lexweight.tables import language_names as languages
from lexweight.tables.header import Row, Table, is_remark

log = logging.getLogger(__name__)
_TOTAL = re.compile(r"(grand )?totale?s?:?|sum(me)?:?|合计|合計", re.IGNORECASE)
_OUR_NAMES = {"id", "alternatives", headings.CATEGORY, *headings.FIGURES}
_LISTED = 30  # columns in a message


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


def term_columns(records: Records, settings: LexiconSettings) -> list[str]:
    """Those asked for, or the one that must be meant. Any doubt is an error that lists the columns."""
    asked = list(dict.fromkeys(_resolve(records, column) for column in settings.column))
    return asked or [_find_column(records, settings.language)]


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
    spoken = _languages(records, language)
    candidates = _by_name(records, spoken, language)
    if spoken and not candidates:
        found = ", ".join(sorted(set(spoken.values())))
        raise _choice(records, f"has no column in {language!r}, only in {found} (--language)")
    candidates = candidates or _by_content(records)
    if len(candidates) != 1:
        raise _choice(records, "does not say which column holds the terms")
    return candidates[0]


def _languages(records: Records, language: str) -> dict[str, str]:
    """The columns that are headed by a language. `no` over numbers is not, nor is `id` on its own."""
    codes = ((name, language if name == language else headings.language_of(name)) for name in records.columns)
    spoken = {column: code for column, code in codes if code and records.has_words(column)}
    return {} if list(map(headings.plain, spoken)) == ["id"] else spoken


def _by_name(records: Records, spoken: Mapping[str, str], language: str) -> list[str]:
    own = [column for column, code in spoken.items() if code == languages.code_of(language)]
    own = [column for column in own if not languages.is_transcribed(column, language)] or own
    # `am.term` is in a language that has no name here, but `term` may be in ours.
    others = [column for column in records.columns if column not in spoken and not (own and "." in column)]
    terms, labels = (
        [column for column in others if headings.plain(column.rpartition(".")[2]) in names]
        for names in (headings.TERM, headings.LABEL)
    )
    return [*own, *terms] or labels


def _by_content(records: Records) -> list[str]:
    unfamiliar = (column for column in records.columns if headings.plain(column) not in headings.OTHER)
    wordy = list(islice(filter(records.has_words, unfamiliar), 2))
    if len(wordy) == 1 and records.named:
        log.info(f"{records.place}: the terms are read from the column {shorten(wordy[0])}.")
    return wordy


def _choice(records: Records, cause: str) -> InputError:
    listing = [
        f"  {number}. {column[:60]!r}: {', '.join(shorten(value) for value in sample)}"
        for number, column in enumerate(records.columns[: _LISTED * 10], 1)
        if (sample := list(islice(dict.fromkeys(islice(records.values(column), 50)), 3)))
    ]
    more = ["  and more"] if len(listing) > _LISTED else []
    remedy = "Name one or more with --column, by name or number:"
    return InputError("\n".join([f"{records.place} {cause}. {remedy}", *listing[:_LISTED], *more]))


def shorten(value: str) -> str:
    return repr(value if len(value) <= 30 else value[:27] + "...")


def table_terms(table: Table, place: str, settings: LexiconSettings) -> Entries:
    header = table.header.cells if table.header else []
    ours = headings.is_ours(header)
    header = list(map(cells.unguard, header)) if ours else header
    # Among our figures, `# of stars` is a term.
    rows = [row for row in capped(table.rows, place) if not is_remark(row) or (ours and any(row.cells[1:]))]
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
    chosen = term_columns(records, settings)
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
    for place, total in enumerate(map(cells.number, last.cells)):
        above = [cells.number(cell) or 0 for row in rows for cell in row.cells[place : place + 1]]
        if total and math.isclose(total, sum(above), rel_tol=0.01) and not _counts_on([*above, total]):
            return True
    return False


def _counts_on(numbers: Sequence[float]) -> bool:
    """Whether they only number the rows, which may add up by chance: 1, 2, 3 or 0, 10, 20, 30."""
    steps = {later - earlier for earlier, later in pairwise(numbers)}
    return len(steps) == 1 and steps != {0}


def _distinct(header: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        name = name or f"column {number}"
        while name in names:
            name += f" {number}"
        names[name] = None
    return list(names)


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
            f"{records.place}: no header was recognised, so {shorten(row[column])} is read as a term. "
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
    own = [
        entry for entry in records.rows if languages.distance(entry[1].get(column, ""), language) is not None
    ]
    return [entry for entry in own if not languages.is_transcribed(entry[1].get(column, ""), language)] or own
