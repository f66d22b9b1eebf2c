"""Reading corpora."""

import gzip
from collections.abc import Iterator, Sequence
from pathlib import Path

import orjson

from lexweight.document import Document


def corpus_files(path: Path) -> list[Path]:
    """Every file that `read_documents` reads for this path, in order; at least one."""
    return [path]


def read_documents(paths: Sequence[Path], encoding: str | None = None) -> Iterator[Document]:
    for path in paths:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
            for number, record in enumerate(map(orjson.loads, lines), 1):
                get = record.get
                yield Document(
                    str(get("id", number)), get("url", ""), get("title", ""), record["text"], record
                )
