"""What the reader of any format is given, and what it gives back."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from lexweight.formats.decoding import decode
from lexweight.lexicon import Term
from lexweight.settings.base import LexiconSettings

Entries = Iterator[tuple[int, Term]]  # each term after its line, which is 0 in a format that has none


@dataclass(frozen=True)
class LexiconFile:
    place: str  # how messages name it
    data: bytes
    settings: LexiconSettings

    @cached_property
    def text(self) -> str:
        return decode(self.data, self.place, self.settings.encoding)
