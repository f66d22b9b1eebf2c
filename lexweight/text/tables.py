"""A language's tables, which are slow to make from their libraries and are kept in the cache."""

import importlib.metadata
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import numpy as np
from numpy.typing import NDArray

from lexweight.common.errors import LexweightError
from lexweight.common.outputs import private_folder, replacing
from lexweight.common.version import VERSION

Table = TypeVar("Table")
Arrays = list[NDArray[Any]]
IN_MEMORY = 8  # languages whose tables a process holds, at tens of megabytes each
being_made: dict[Path, Callable[[], object]] = {}  # by other processes, each with the way to wait for it
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=being_made.clear)


@cache
def version_of(library: str) -> str:
    return importlib.metadata.version(library)


def table_path(cache: Path, folder: str, code: str, library: str) -> Path:
    return private_folder(cache, folder) / f"{code}-{VERSION}-{version_of(library)}.npz"


def data_file(library: str, name: str) -> Path:
    """Found without importing the library, which takes longer than reading most of its files."""
    return Path(str(importlib.metadata.distribution(library).locate_file(f"{library}/{name}")))


def wordfreq_data(name: str) -> Any:
    """One of wordfreq's files, or None."""
    import gzip

    import msgpack

    path = data_file("wordfreq", f"data/{name}.msgpack.gz")
    return msgpack.loads(gzip.decompress(path.read_bytes()), strict_map_key=False) if path.exists() else None


def kept(
    path: Path | None,
    make: Callable[[], Table],
    write: Callable[[BinaryIO, Table], object],
    read: Callable[[BinaryIO], Table],
) -> Table:
    """Read the table at `path`, or make and store it if it is absent or damaged."""
    if path is None:
        return make()
    if wait := being_made.get(path):
        wait()
    with suppress(Exception), path.open("rb") as stored:  # numpy has many ways to say that a file is damaged
        return read(stored)
    table = make()
    # A read-only cache only costs time.
    with suppress(LexweightError), replacing(path) as scratch, scratch.open("wb") as file:
        write(file, table)
    return table


def kept_arrays(path: Path | None, make: Callable[[], Arrays]) -> Arrays:
    return kept(
        path, make, lambda file, arrays: np.savez(file, *arrays), lambda file: [*np.load(file).values()]
    )
