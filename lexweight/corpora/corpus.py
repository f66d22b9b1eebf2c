"""What `load_corpus` gives."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from lexweight.corpora.document import Document, DocumentBlock, one_by_one
from lexweight.corpora.shard import Shard


@dataclass(frozen=True)
class Corpus:
    """Documents that can be read any number of times."""

    name: str  # in messages
    stem: str  # outputs are named after it
    paths: Sequence[Path]  # as they were given; none for documents in memory
    files: Sequence[Path]  # all that the documents are read from
    blocks: Callable[[], Iterable[DocumentBlock]]
    language: str
    options: str = ""  # whatever else changes what is read
    shards: Sequence[Shard] = ()
    check: Callable[[], None] = lambda: None  # for a caller that reads the shards, and not `blocks`
    skipped: list[str] = field(default_factory=list)  # why each file was, once they have all been read

    def documents(self) -> Iterator[Document]:
        return one_by_one(self.blocks())

    @cached_property
    def size(self) -> int:
        """In bytes on disk."""
        return sum(map(os.path.getsize, self.files))
