"""What the reader of any format is given, what it gives back, and how much that may be."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from lexweight.common.decoding import declared_encoding, decode
from lexweight.common.errors import InputError
from lexweight.lexicons.categories import NESTING
from lexweight.lexicons.lexicon import Original, Term
from lexweight.settings.base import LexiconSettings
from lexweight.tables.headings import CATEGORY

Entries = Iterator[tuple[int, Term]]  # each term after its line, which is 0 in a format that has none
# Each limit is well above the largest thesauri in common use.
MAX_BYTES = 500_000_000  # of a file, and of a workbook once unpacked
MAX_ENTRIES = 1_000_000  # terms, rows or records, repeats included
MAX_TERM_LENGTH = 1_000  # characters
# How many times its own size a workbook or a YAML file may grow to: less than a corpus, being held whole.
MAX_EXPANSION = 100
FREE_EXPANSION = 10_000_000  # the size that any file may grow to, however small
MAX_DEPTH = 50  # of nesting in JSON and YAML
MAX_COLUMNS = 1_000


Item = TypeVar("Item")


@dataclass
class LexiconFile:
    place: str  # how messages name it
    data: bytes
    settings: LexiconSettings
    made_for: str | None = None  # the language in its provenance, if lexweight wrote it
    made_by: str | None = None  # and the version there
    original: Original | None = None  # set by a reader whose writer can give the file back whole

    @property
    def language(self) -> str:
        """That of the labels to read."""
        return self.made_for if self.made_for and not self.settings.names_language else self.settings.language

    @property
    def wants_categories(self) -> bool:
        """Whether they are asked for, which those of a thesaurus or termbase must be."""
        settings = self.settings
        return settings.categories and bool(settings.category or settings.category_level)

    def note_provenance(self, entries: Iterable[str]) -> None:
        """Each is `key=value`."""
        about = dict(entry.partition("=")[::2] for entry in entries)
        if "version" in about:
            self.made_for, self.made_by = about.get("language", self.made_for), about["version"]

    @cached_property
    def text(self) -> str:
        """XML is in the encoding that it declares, whatever the language."""
        encoding = self.settings.encoding or declared_encoding(self.data)
        return decode(self.data, self.place, encoding, language=self.settings.language)

    def read_as_unicode(self) -> None:
        """For a format that is never in a code page. A stray byte then costs one character."""
        encoding = self.settings.encoding or declared_encoding(self.data)
        self.text = decode(self.data, self.place, encoding, "replace", language=None)


class Outline:
    """Where each line of an indented text stands."""

    def __init__(self) -> None:
        self._open: list[tuple[int, str]] = []

    def enter(self, depth: int, name: str) -> tuple[str, ...]:
        """The names that the line is under, and then its own."""
        self._open = [*(above for above in self._open[:MAX_DEPTH] if above[0] < depth), (depth, name)]
        return tuple(name for _, name in self._open)


def filed_under(path: Iterable[str]) -> dict[str, str]:
    """The column that puts an entry in a category. In it, a bar or a semicolon would start another."""
    name = NESTING.join(path).replace("|", "/").replace(";", ",")
    return {CATEGORY: name} if name else {}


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
