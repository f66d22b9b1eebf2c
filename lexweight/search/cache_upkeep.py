"""`cache info` and `cache prune`."""

import shutil
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, Unpack

from lexweight.common.errors import InputError, LexweightError
from lexweight.corpora import extraction
from lexweight.search.local import index
from lexweight.search.web.cache import FILE, FOLDER, LAST_MOMENT, Cache, day
from lexweight.settings.keywords import CacheOptions, PruneOptions
from lexweight.settings.search import CacheSettings, PruneSettings
from lexweight.tables.frames import Listing

_TABLE = "*-[0-9]*-[0-9]*.*"  # a language, our version and a library's
# What lexweight makes in each folder. `--cache` may name a folder that holds other things too.
_REBUILT = {
    index.FOLDER: f"{'[0-9a-f]' * 16}-{'[0-9a-f]' * 32}",
    extraction.FOLDER: f"{'[0-9a-f]' * 32}.z",
    "inflections": _TABLE,
    "frequencies": _TABLE,
}
_FETCHED = """
    SELECT CAST(engine AS TEXT), count(*), coalesce(sum(size), 0), min(fetched), max(fetched) FROM (
        SELECT engine, length(content) AS size, fetched FROM results
        UNION ALL SELECT engine, length(content), fetched FROM texts
    ) WHERE engine NOT NULL AND fetched BETWEEN 0 AND ? GROUP BY engine ORDER BY engine"""


class Holding(NamedTuple):
    name: str  # an engine, `pages`, `indexes`, `documents`, `inflections` or `frequencies`
    entries: int
    size: int  # in bytes
    oldest: str  # a date
    newest: str


def cache_info(**options: Unpack[CacheOptions]) -> Listing[Holding]:
    """What the cache holds."""
    folder = CacheSettings.of(options).cache
    held = [*_fetched(folder, float("inf")), *(held for held, _ in _rebuilt(folder, float("inf")))]
    return Listing(held, Holding._fields)


def cache_prune(**options: Unpack[PruneOptions]) -> Listing[Holding]:
    """Delete what costs no request to rebuild, or else the results of `engine`. Give what was deleted."""
    settings = PruneSettings.of(options)
    before = time.time() - settings.older_than * 86400
    if settings.engine:
        return Listing(_prune_fetched(settings, before), Holding._fields)
    found = list(_rebuilt(settings.cache, before))
    try:
        for path in () if settings.dry_run else (path for _, paths in found for path in paths):
            shutil.rmtree(path) if path.is_dir() else path.unlink()
    except OSError as error:
        raise LexweightError(f"Cannot delete {error.filename}: {error.strerror}.") from None
    return Listing((held for held, _ in found), Holding._fields)


def _prune_fetched(settings: PruneSettings, before: float) -> list[Holding]:
    names = [held.name for held in _fetched(settings.cache, float("inf"))]
    for name in settings.engine:
        if name not in names:
            raise InputError(f"The cache has no results of {name!r}. It has: {', '.join(names) or 'none'}.")
    expired = [held for held in _fetched(settings.cache, before) if held.name in settings.engine]
    if expired and not settings.dry_run:
        with closing(Cache(settings.cache)) as cache:
            for held in expired:
                cache.run("DELETE FROM results WHERE engine = ? AND fetched <= ?", held.name, before)
                cache.run("DELETE FROM texts WHERE engine = ? AND fetched <= ?", held.name, before)
            cache.run("VACUUM")
    return expired


def _fetched(folder: Path, before: float) -> list[Holding]:
    if not (folder / FOLDER / FILE).exists():
        return []
    with closing(Cache(folder)) as cache:
        rows = cache.run(_FETCHED, min(before, LAST_MOMENT))
    return [Holding(name, count, size, day(first), day(last)) for name, count, size, first, last in rows]


def _rebuilt(folder: Path, before: float) -> Iterator[tuple[Holding, list[Path]]]:
    for name, pattern in _REBUILT.items():
        built = {
            path: made for path in (folder / name).glob(pattern) if (made := path.stat().st_mtime) <= before
        }
        size = sum(
            file.stat().st_size for path in built for file in [path, *path.glob("*")] if file.is_file()
        )
        if built:
            yield (
                Holding(name, len(built), size, day(min(built.values())), day(max(built.values()))),
                list(built),
            )
