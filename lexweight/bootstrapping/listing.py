"""What the functions of this package take and return."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar

from lexweight.document import Document
from lexweight.errors import InputError
from lexweight.formats.documents import read_documents

Row = TypeVar("Row")
DocumentsInput = str | PathLike[str] | Iterable[str | PathLike[str]]


@dataclass(frozen=True)
class Listing(Sequence[Row], Generic[Row]):
    """A result that reads as a list of its rows."""

    rows: Sequence[Row]
    files: tuple[Path, ...] = ()  # those written

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, place: Any) -> Any:
        return self.rows[place]


@dataclass(frozen=True)
class Texts:
    """Documents given by their paths, or as strings."""

    paths: Sequence[Path]
    strings: Sequence[str]

    @classmethod
    def of(cls, given: DocumentsInput) -> "Texts":
        """A string on its own is a path, and strings in a list are the texts themselves."""
        items = [Path(given)] if isinstance(given, str | PathLike) else list(given)
        if all(isinstance(item, PathLike) for item in items):
            return cls([Path(item).expanduser() for item in items], [])
        if not all(isinstance(item, str) for item in items):
            raise InputError("Give the documents as a path, a list of Path objects or a list of texts.")
        return cls([], list(map(str, items)))

    @property
    def name(self) -> str:
        """Outputs are named after it."""
        return Path(self.paths[0].resolve().name.removesuffix(".gz")).stem if self.paths else "texts"

    def read(self, encoding: str | None) -> Iterator[Document]:
        yield from read_documents(self.paths, encoding)
        for number, text in enumerate(self.strings, 1):
            yield Document(str(number), "", "", text, {"id": str(number), "text": text})
