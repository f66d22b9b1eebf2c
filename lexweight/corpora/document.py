"""A document, and a block of them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, repeat, starmap
from typing import Any, NamedTuple

from lexweight.common.batches import batches
from lexweight.common.errors import InputError
from lexweight.corpora.streams import BLOCK

Records = Iterator[tuple[int, Any]]  # each after its line or number, for messages
RECORD = 200  # characters that a record counts for beside its text, so that a batch of short ones ends


class Document(NamedTuple):
    id: str
    url: str
    title: str
    text: str
    fields: Mapping[str, Any]  # the whole record, with labels, groups and index terms


class NoText(InputError):
    """A sound file with no text that we can read, such as a scan. Among other files, it is passed over."""


class DocumentBlock(NamedTuple):
    """One or more: enough to spare the interpreter a step for each, and few enough to stay in cache."""

    ids: Sequence[str]
    urls: Sequence[str]
    titles: Sequence[str]
    texts: Sequence[str]
    fields: Sequence[Mapping[str, Any]]


def one_by_one(blocks: Iterable[DocumentBlock]) -> Iterator[Document]:
    # Twice as fast as calling `Document`.
    return map(tuple.__new__, repeat(Document), chain.from_iterable(starmap(zip, blocks)))


def document_blocks(documents: Iterable[Document]) -> Iterator[DocumentBlock]:
    batched = batches(documents, BLOCK, lambda document: len(document.text), each=RECORD)
    return (DocumentBlock(*zip(*batch, strict=True)) for batch in batched)
