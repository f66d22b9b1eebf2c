"""Dividing a corpus into tasks, each of which gives one file."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from lexweight.common.batches import batches, in_threads
from lexweight.common.errors import InputError
from lexweight.corpora.corpus import Corpus
from lexweight.corpora.document import DocumentBlock, NoText
from lexweight.corpora.shard import Reading, Shard
from lexweight.corpora.streams import COMPRESSED

# The formats that are written as they were read, with the suffix for a pipe, which has none.
COPIED = {"json": ".jsonl", "csv": ".csv", "parquet": ".parquet"}
_PACKED = {"": "", "gzip": ".gz", "zstd": ".zst", "bzip2": ".bz2", "xz": ".xz"}
_ONE_DOCUMENT = ("text", "markdown", "html", "pdf", "docx", "subtitles")
# Such files are gathered into tasks of about a usual shard's size, in which each counts for a little more.
_GROUP_BYTES, _FILE_BYTES = 50_000_000, 20_000


@dataclass(frozen=True)
class Task:
    name: str  # of its file, within the output folder
    shards: tuple[Shard, ...]
    format: str = ""  # one of `COPIED`, or empty if it gives JSON Lines of another format's documents
    in_memory: Callable[[], Iterable[DocumentBlock]] = tuple

    @property
    def size(self) -> int:
        return sum(shard.path.stat().st_size for shard in self.shards)

    @property
    def source(self) -> str:
        """The path of the one file that it copies, if it does, as valid Unicode."""
        return os.fsencode(self.shards[0].path.resolve()).decode(errors="replace") if self.format else ""

    def written(self, out: Path, may_quote: bool) -> Shard:
        """Its file, to be read back."""
        reading = self.shards[0].reading if self.shards else Reading()
        return Shard(out / self.name, self.name, reading._replace(encoding="utf-8", may_quote=may_quote))

    def blocks(
        self, on_fault: Callable[[Shard, InputError], None], threads: int = 1
    ) -> Iterator[DocumentBlock]:
        """One bad file among several costs only itself."""
        yield from self.in_memory()
        if len(self.shards) == 1:
            yield from self.shards[0].blocks()
            return
        for shard, read in zip(self.shards, in_threads(_read, self.shards, threads), strict=True):
            if isinstance(read, InputError):
                on_fault(shard, read)
            else:
                yield from read


def is_skipped(shard: Shard, error: Exception) -> bool:
    """A file in a folder that has no text is no failure."""
    return shard.optional and isinstance(error, NoText)


def plan_tasks(corpus: Corpus, shards: Sequence[Shard], taken: Collection[str]) -> list[Task]:
    """No two have one name, in any letter case, and none a name that is `taken`."""
    if not shards:
        return [Task(f"{corpus.stem}.jsonl", (), in_memory=corpus.blocks)]
    # A worker may have another current folder.
    shards = [replace(shard, path=shard.path.absolute(), alias=shard.place) for shard in shards]
    top = os.path.commonpath([os.path.normpath(shard.path.parent) for shard in shards])
    tasks, singles = [], []
    for shard in shards:
        format, name = _format(shard), PurePosixPath(shard.name)
        if name.is_absolute() or ".." in name.parts:
            name = PurePosixPath(Path(os.path.relpath(shard.path, top)).as_posix())
        if format in _ONE_DOCUMENT:
            singles.append(shard)
        elif format in COPIED:
            suffix = "" if name.suffix else COPIED[format] + _PACKED[shard.compression]
            tasks.append(Task(f"{name}{suffix}", (shard,), format))
        else:
            bare = PurePosixPath(COMPRESSED.sub("", str(name)))
            tasks.append(Task(str(bare.with_suffix(".jsonl")), (shard,)))
    groups = list(batches(singles, _GROUP_BYTES, lambda shard: shard.path.stat().st_size + _FILE_BYTES))
    for number, group in enumerate(groups, 1):
        tasks.append(Task(f"{corpus.stem}{f'-{number:05}' if groups[1:] else ''}.jsonl", tuple(group)))
    return _named_apart(tasks, taken)


def _format(shard: Shard) -> str:
    with suppress(InputError):  # its task will say what is wrong
        return shard.format
    return ""


def _named_apart(tasks: Sequence[Task], taken: Collection[str]) -> list[Task]:
    """A file that keeps its format has the first claim to its name."""
    used, names = {name.casefold() for name in taken}, {}
    for place, task in sorted(enumerate(tasks), key=lambda pair: not pair[1].format):
        path, name, number = PurePosixPath(task.name), task.name, 1
        while name.casefold() in used:
            number += 1
            stem, dot, suffixes = path.name.partition(".")
            name = str(path.with_name(f"{stem}-{number}{dot}{suffixes}"))
        used.add(name.casefold())
        names[place] = name
    return [replace(task, name=names[place]) for place, task in enumerate(tasks)]


def _read(shard: Shard) -> list[DocumentBlock] | InputError:
    try:
        return list(shard.blocks())
    except InputError as error:
        return error
