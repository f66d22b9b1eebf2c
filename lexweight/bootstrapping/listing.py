"""What the functions of this package take and return."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any, Generic, TypeVar

from lexweight.collect.corpora import as_paths, held_document, stem_of
from lexweight.document import Document
from lexweight.errors import InputError
from lexweight.formats.documents import read_documents
from lexweight.settings.base import TextSettings

Row = TypeVar("Row")
DocumentsInput = (
    str | PathLike[str] | Iterable[PathLike[str]] | Iterable[str | Mapping[str, Any] | tuple[Any, ...]]
)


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
    """Documents given by their paths, or in memory."""

    paths: Sequence[Path]
    held: Sequence[Document] = ()

    @classmethod
    def of(cls, given: DocumentsInput) -> "Texts":
        """A string on its own is a path, and strings in a list are the texts themselves."""
        items: list[Any] = [Path(given)] if isinstance(given, str | PathLike) else list(given)
        if all(isinstance(item, PathLike) for item in items):
            return cls(as_paths(items))
        return cls([], [_document(item, number) for number, item in enumerate(items, 1)])

    @property
    def name(self) -> str:
        """Outputs are named after it."""
        return stem_of(self.paths[0]) if self.paths else "texts"

    def read(self, settings: TextSettings) -> Iterator[Document]:
        yield from read_documents(self.paths, settings.encoding, skip=settings.own_folders)
        yield from self.held


def _document(item: Any, number: int) -> Document:
    """From a text, a record that has one, or a document of a bootstrapped corpus."""
    fields = {"text": item} if isinstance(item, str) else item._asdict() if hasattr(item, "_asdict") else item
    if not isinstance(fields, Mapping) or not isinstance(fields.get("text"), str):
        raise InputError(f"Document {number} is {item!r:.60}. Give paths, texts, or dicts with a 'text'.")
    return held_document(fields, number)
