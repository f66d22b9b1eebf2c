"""The documents that a command is given: the user's own, or the starter corpus."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from lexweight.document import Document
from lexweight.formats.documents import corpus_files, read_documents
from lexweight.lexicon import Lexicon
from lexweight.search.index import Corpus
from lexweight.search.starter import starter_documents, starter_file
from lexweight.settings.base import TextSettings

Location = str | PathLike[str]


def as_paths(given: Location | Iterable[Location]) -> list[Path]:
    return [Path(one).expanduser() for one in ([given] if isinstance(given, str | PathLike) else given)]


def stem_of(path: Path) -> str:
    """What the outputs made from these documents are named after."""
    return path.resolve().name if path.is_dir() else Path(path.name.removesuffix(".gz")).stem


def corpus_at(paths: Sequence[Path], settings: TextSettings, lexicons: Sequence[Lexicon] = ()) -> Corpus:
    """With no paths, the starter corpus. Nothing is read yet. A lexicon in a folder is none of its texts."""
    if not paths:
        language, files = settings.language, [starter_file(settings.language)]
        return Corpus("The starter corpus", files, files, partial(starter_documents, language))
    skip = [*settings.own_folders, *(lexicon.path for lexicon in lexicons if lexicon.path)]
    files = [file for path in paths for file in corpus_files(path, skip)]
    read = partial(read_documents, paths, settings.encoding, skip=skip)
    return Corpus(", ".join(map(str, paths)), paths, files, read, settings.encoding or "")


def held_document(record: Mapping[str, Any], number: int) -> Document:
    """From a record that a Python caller gave."""
    url, title, text = (str(record.get(key) or "") for key in ("url", "title", "text"))
    return Document(str(record.get("id", number)), url, title, text, record)
