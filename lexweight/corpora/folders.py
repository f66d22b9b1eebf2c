"""From the paths that a user gives to the files that hold documents."""

import atexit
import logging
import os
import re
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path

from lexweight.common.errors import InputError, unreadable
from lexweight.corpora.formats import BY_SUFFIX, suffix_of
from lexweight.corpora.own_files import is_result, without_derived
from lexweight.corpora.shard import Reading, Shard
from lexweight.corpora.streams import BLOCK

log = logging.getLogger(__name__)
STANDARD_INPUT = Path("-")
_MAX_PIPED = 10_000_000_000  # bytes, so that an endless pipe does not fill the disk
# Files of the system, of Spark's bookkeeping, and Office's locks.
_is_hidden = re.compile(r"\.|~\$|_(SUCCESS|metadata|common_metadata|_MACOSX)$").match
_is_note = re.compile(r"(?i)(read_?me|licen[cs]e|copying|citation|changelog|notice)\b|\w+sums?\.txt$").match
_PLAIN, _DUMPS = (".txt", ".md", ".markdown"), (".jsonl", ".ndjson", ".parquet", ".warc", ".wet")


def find_shards(paths: Sequence[Path], reading: Reading, skip: Collection[Path] = ()) -> list[Shard]:
    """In order, and at least one for each path. `skip` names what is no document even in a folder of them."""
    paths = list({os.path.realpath(path): path for path in paths}.values())
    names, alone = Counter(path.name for path in paths), len(paths) == 1
    shards = []
    for path in paths:
        name = _printable(path.name if names[path.name] == 1 else path.as_posix())
        if path != STANDARD_INPUT and _is_folder(path):
            shards += _folder_shards(path, "" if alone else f"{name}/", reading, skip)
        elif path != STANDARD_INPUT and path.is_file():
            shards.append(Shard(path, name, reading, alone))
        else:
            alias, name = ("Standard input", "stdin") if path == STANDARD_INPUT else (str(path), name)
            shards.append(Shard(_spooled(path, name), name, reading, alone, alias=alias))
    # A file may be given both itself and by its folder.
    return shards if alone else list({os.path.realpath(shard.path): shard for shard in shards}.values())


def _is_folder(path: Path) -> bool:
    try:
        path.stat()
    except OSError as error:
        raise unreadable(path, error) from None
    return path.is_dir()


def _spooled(path: Path, name: str) -> Path:
    """A copy of what a pipe gives, for as long as the process runs: a corpus is read more than once."""
    if path == STANDARD_INPUT and (not sys.stdin or sys.stdin.isatty()):
        raise InputError(
            "- is standard input, and nothing is piped to it. Pipe documents in, or give a path."
        )
    if path != STANDARD_INPUT and not path.is_fifo():
        raise InputError(f"{path} is a device. Give a file, a folder or a pipe.")
    try:
        copy = Path(tempfile.mkdtemp(prefix="lexweight-"), Path(name).name)
        atexit.register(shutil.rmtree, copy.parent, ignore_errors=True)
        with (
            nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else path.open("rb") as pipe,
            copy.open("wb") as file,
        ):
            while file.tell() <= _MAX_PIPED and (block := pipe.read(BLOCK)):
                file.write(block)
    except OSError as error:
        raise InputError(f"Cannot copy {name} to a temporary file: {error.strerror}. Check TMPDIR.") from None
    if copy.stat().st_size > _MAX_PIPED:
        raise InputError(f"{name} is over {_MAX_PIPED // 10**9} GB, the limit for a pipe. Save it to files.")
    return copy


def _folder_shards(folder: Path, prefix: str, reading: Reading, skip: Collection[Path]) -> list[Shard]:
    readable: list[Shard] = []
    others: list[Shard] = []
    results = []
    for name in _walk(folder, "", set(map(os.path.realpath, skip)) - {os.path.realpath(folder)}):
        id = _printable(name)
        shard = Shard(folder / name, prefix + id, reading, alone=False, subfolder=id.rpartition("/")[0])
        if is_result(shard.path):
            results.append(shard.path)
        else:
            (readable if _is_readable(shard) else others).append(shard)
    kept = without_derived(readable, results)
    if all(_is_note(shard.path.name) for shard in kept):  # a README is not the source of what we wrote
        readable = [shard for shard in readable if shard not in kept] or readable
        kept = without_derived(readable, results)
    if len(kept) < len(readable):
        log.info(f"{folder}: left out the corpora that lexweight wrote there. To read one, give it by name.")
    kept = _without_notes(kept, bool(others))
    if not kept:
        hint = _why_not(others[0]) if others else "Give a folder of texts, PDFs or files of records."
        raise InputError(f"{folder} holds no documents. {hint}")
    if others:
        log.warning(f"{folder}: left out {len(others):,} of its files, for their kind. {_why_not(others[0])}")
    return kept


def _without_notes(shards: list[Shard], has_others: bool) -> list[Shard]:
    """Among texts a README is one more, but it only describes a dump, PDFs or an archive."""
    rest = [shard for shard in shards if not (_is_note(shard.path.name) and _has_suffix(shard, _PLAIN))]
    if len(rest) == len(shards) or not (rest or has_others):
        return shards
    among_texts = any(_has_suffix(shard, _PLAIN) for shard in rest)
    return shards if among_texts and not any(_has_suffix(shard, _DUMPS) for shard in rest) else rest


def _has_suffix(shard: Shard, suffixes: Collection[str]) -> bool:
    return suffix_of(shard.path.name) in suffixes


def _is_readable(shard: Shard) -> bool:
    suffix = suffix_of(shard.path.name)
    if suffix not in ("", ".xml"):
        return suffix in BY_SUFFIX
    try:
        return shard.format != "text"
    except InputError:
        return False


def _why_not(shard: Shard) -> str:
    try:
        _ = shard.format
    except InputError as error:
        return str(error)
    return f"To read {shard.place}, give it by its own name."


def _walk(folder: Path, prefix: str, seen: set[str]) -> Iterator[str]:
    real = os.path.realpath(folder)
    if real in seen:  # skipped, or reached again by a link
        return
    seen.add(real)
    try:
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
            if _is_hidden(entry.name):
                continue
            if entry.is_dir():
                yield from _walk(Path(entry), f"{prefix}{entry.name}/", seen)
            elif entry.is_file() and f"{real}{os.sep}{entry.name}" not in seen:
                yield prefix + entry.name
    except OSError as error:
        raise InputError(f"Cannot read {folder}: {error.strerror}. Check its permissions.") from None


def _printable(name: str) -> str:
    """A file's name need not be valid UTF-8."""
    return os.fsencode(name).decode(errors="backslashreplace")
