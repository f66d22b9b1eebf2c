"""The one way in for documents: from paths, a frame, a list of texts or records, or the starter corpus."""

import logging
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from lexweight.common.errors import InputError
from lexweight.common.inputs import DocumentsInput
from lexweight.corpora.corpus import Corpus
from lexweight.corpora.document import DocumentBlock
from lexweight.corpora.fields import Named
from lexweight.corpora.folders import STANDARD_INPUT, find_shards
from lexweight.corpora.reader import Reader
from lexweight.corpora.records import from_records, record_blocks
from lexweight.corpora.shard import Reading
from lexweight.corpora.starter import starter_blocks, starter_file
from lexweight.corpora.streams import COMPRESSED
from lexweight.settings.base import TextSettings
from lexweight.tables.frames import rows_of
from lexweight.text.language import Language

log = logging.getLogger(__name__)
# A name with a suffix, or one that could be a folder's.
_like_a_path = re.compile(r"[^\n]{1,250}[^\s.]\.[a-z]\w{1,7}|[\w.~:/\\-]+", re.ASCII).fullmatch
_LETTER = re.compile(r"[^\W\d_]")
# The least share of a corpus that must be in the language. One that the user names may be rare in a dump.
_NAMED_SHARE, _DEFAULT_SHARE = 0.05, 0.25


def load_corpus(
    given: DocumentsInput,
    settings: TextSettings,
    *,
    skip: Iterable[Path | None] = (),
    text_needed: bool = True,
    prefer_texts: bool = False,
    any_language: bool = False,
) -> Corpus:
    """`skip` names what is no document even in a folder of them, such as the lexicon.

    A string alone is a path. Strings in a list are paths if they all exist, and texts if they cannot be
    paths; `prefer_texts` settles the rest.

    Texts in another language are refused when they are first read. With `any_language` they are looked at
    now, and unless the user has named a language, theirs is taken: see `Corpus.language`.
    """
    items = [Path(given)] if isinstance(given, str | PathLike) else rows_of(given)
    named = Named.of(settings)
    reading = Reading(settings.language, settings.encoding, named, text_needed, settings.cache)
    if _are_paths(items, prefer_texts):
        paths = [Path(item).expanduser() for item in items]
        shards = find_shards(paths, reading, [settings.cache, *filter(None, skip)])
        name = ", ".join("Standard input" if path == STANDARD_INPUT else str(path) for path in paths)
        stem, reader = _stem(paths[0]), Reader(name, Language.of(settings), shards)
    else:
        paths, stem = [], "texts" if prefer_texts else "documents"
        reader = Reader("The input", Language.of(settings), (), partial(in_memory, items, text_needed, named))
    if settings.check_texts and text_needed:
        if any_language and not settings.names_language:
            reader = reader.in_its_language()
        else:
            reader.least_share = _NAMED_SHARE if settings.names_language else _DEFAULT_SHARE
    return Corpus(
        reader.name,
        stem,
        paths,
        files=[shard.path for shard in reader.shards],
        blocks=reader.blocks,
        language=reader.language.code,
        options=f"{settings.encoding} {named} {settings.check_texts}",
        shards=reader.shards,
        check=partial(reader.check, InputError),
        skipped=reader.skipped,
    )


def load_reference(given: DocumentsInput, settings: TextSettings) -> Corpus:
    """Documents that say how common words are elsewhere, so they must have some."""
    reference = load_corpus(given, settings)
    if not any(_LETTER.search(own.text) or _LETTER.search(own.title) for own in reference.documents()):
        name = f"The reference {reference.name}" if reference.paths else "The reference"
        raise InputError(f"{name} has no words. Give texts on other subjects, or leave out --reference.")
    return reference


def _stem(path: Path) -> str:
    if path == STANDARD_INPUT:
        return "stdin"
    return path.resolve().name if path.is_dir() else Path(COMPRESSED.sub("", path.name) or "corpus").stem


def own_or_starter(given: DocumentsInput | None, starter: bool, settings: TextSettings, **how: Any) -> Corpus:
    """For the commands that take either documents or `--engine starter`."""
    if (given is None or (isinstance(given, Sequence) and not given)) != starter:
        raise InputError("Say what to read, in one way: a file or folder of documents, or --engine starter.")
    if given is not None and not starter:
        return load_corpus(given, settings, **how)
    files = [starter_file(settings.language)]
    blocks = partial(starter_blocks, settings.language)
    return Corpus("The starter corpus", "starter", files, files, blocks, settings.language)


def in_memory(
    items: Iterable[object], text_needed: bool = True, named: Named | None = None
) -> Iterator[DocumentBlock]:
    """From texts and records. None is an empty text."""
    named = named or Named()
    records = (
        {named.text or "text": item} if item is None or isinstance(item, str) else item for item in items
    )
    return from_records(record_blocks(enumerate(records, 1)), "Document", "", named, text_needed)


def _are_paths(items: Sequence[Any], prefer_texts: bool) -> bool:
    if any(isinstance(item, PathLike) for item in items):
        if not all(isinstance(item, str | PathLike) for item in items):
            raise InputError("The documents mix paths with records. Give either paths, or texts and records.")
        return True
    if not items or not all(isinstance(item, str) for item in items):
        return False
    existing = [item for item in items if len(item) < 4096 and os.path.exists(os.path.expanduser(item))]  # noqa: PTH110, PTH111
    if len(existing) == len(items):
        if prefer_texts:
            log.warning(
                f"{items[0]!r} exists, so the strings are read as paths. Give a text as {{'text': ...}}."
            )
        return True
    if files := list(filter(os.path.isfile, existing)):
        if all(map(_like_a_path, set(items) - set(existing))):
            return True  # one is misspelt, and reading it will say so
        log.warning(
            f"{files[0]!r} is taken for a text, as the other strings are. Give a file as a pathlib.Path."
        )
        return False
    return not prefer_texts and all(map(_like_a_path, set(items) - set(existing)))
