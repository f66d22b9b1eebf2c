"""Which columns hold the terms, in a table or in records."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from lexweight.errors import InputError
from lexweight.formats import cells, headings, languages
from lexweight.settings.base import LexiconSettings

log = logging.getLogger(__name__)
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
    spoken = _languages(records)
    candidates = _by_name(records, spoken, language)
    if spoken and not candidates:
        found = ", ".join(sorted(set(spoken.values())))
        raise _choice(records, f"has no column in {language!r}, only in {found} (--language)")
    candidates = candidates or _by_content(records)
    if len(candidates) != 1:
        raise _choice(records, "does not say which column holds the terms")
    return candidates[0]


def _languages(records: Records) -> dict[str, str]:
    """The columns that are headed by a language. `no` over numbers is not, nor is `id` on its own."""
    codes = ((column, headings.language_of(column)) for column in records.columns)
    spoken = {column: code for column, code in codes if code and records.has_words(column)}
    return {} if list(map(headings.plain, spoken)) == ["id"] else spoken


def _by_name(records: Records, spoken: Mapping[str, str], language: str) -> list[str]:
    own = [column for column, code in spoken.items() if code == languages.code_of(language)]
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
