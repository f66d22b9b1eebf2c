"""How much a lexicon may hold. Each limit is well above the largest thesauri in common use."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from lexweight.errors import InputError

MAX_BYTES = 500_000_000  # of a file, and of a workbook once unpacked
MAX_ENTRIES = 1_000_000  # terms, rows or records, repeats included
MAX_TERM_LENGTH = 1_000  # characters
MAX_EXPANSION = 100  # how many times its own size a workbook or a YAML file may grow to
FREE_EXPANSION = 10_000_000  # the size that any file may grow to, however small
MAX_DEPTH = 50  # of nesting in JSON and YAML
MAX_COLUMNS = 1_000

Item = TypeVar("Item")


def capped(entries: Iterable[Item], place: str) -> Iterator[Item]:
    for count, entry in enumerate(entries):
        if count == MAX_ENTRIES:
            raise InputError(f"{place} has over {MAX_ENTRIES:,} entries, which is the limit. Split it.")
        yield entry


def check_expansion(size: int, expanded: int, place: str) -> None:
    if expanded > min(MAX_BYTES, max(FREE_EXPANSION, size * MAX_EXPANSION)):
        raise InputError(
            f"{place} expands past the limit of {MAX_EXPANSION} times its size or {MAX_BYTES // 10**6} MB. "
            "Save its terms as a plain list or as CSV."
        )


def check_depth(depth: int, place: str) -> None:
    if depth > MAX_DEPTH:
        raise InputError(f"{place} is nested over {MAX_DEPTH} levels deep, which is the limit. Flatten it.")


def check_columns(count: int, place: str) -> None:
    if count > MAX_COLUMNS:
        raise InputError(
            f"{place} has over {MAX_COLUMNS:,} columns, which is the limit. Put one term in each row."
        )
