"""Naming, checking and writing files, so that neither a failure nor a clash of names loses anything."""

import os
import secrets
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from lexweight.common.errors import InputError, unwritable
from lexweight.common.marks import has_mark


class Outputs:
    """The files of one result. They are checked at once, so that no long work is wasted."""

    def __init__(
        self, folder: Path, stem: str, marks: Mapping[str, bytes], inputs: Iterable[Path | None]
    ) -> None:
        """`marks` has each file's suffix, with a pattern that opens the file if this command wrote it."""
        self.paths = {suffix: folder / f"{stem}{suffix}" for suffix in marks}
        present = [path for path in inputs if path and path.exists()]
        for suffix, path in self.paths.items():
            _check(path, present)
            if path.exists() and not has_mark(path, marks[suffix]):
                raise InputError(
                    f"{path} exists, and is not an earlier output of this command. "
                    "Choose another --out, or give --overwrite to replace it."
                )

    @contextmanager
    def writing(self) -> Iterator[dict[str, Path]]:
        """A scratch file for each suffix. None takes its place until the block has ended well."""
        with ExitStack() as stack:
            yield {suffix: stack.enter_context(replacing(path)) for suffix, path in self.paths.items()}

    def write(self, render: Callable[[str], bytes]) -> tuple[Path, ...]:
        """Write what `render` gives for each suffix."""
        with self.writing() as scratch:
            for suffix, path in scratch.items():
                path.write_bytes(render(suffix))
        return self.files

    @property
    def files(self) -> tuple[Path, ...]:
        return tuple(self.paths.values())


def _check(output: Path, inputs: list[Path]) -> None:
    if output.is_dir():
        raise InputError(f"{output} is a folder, so it cannot be written. Choose another --out.")
    if output.exists() and any(map(output.samefile, inputs)):
        raise InputError(f"The output {output} would replace an input. Choose another --out.")
    try:
        nearest = next(folder for folder in output.absolute().parents if folder.exists())
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise InputError(
            f"Cannot write in {output.parent}: {error.strerror}. Choose another --out."
        ) from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file that takes the place of `path` if the block ends well."""
    scratch = path.with_name(f".{secrets.token_hex(6)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield scratch
        scratch.replace(path)
    except OSError as error:
        raise unwritable(path, error) from None
    finally:
        if os.path.lexists(scratch):
            scratch.unlink()


def private_folder(cache: Path, name: str) -> Path:
    """Make a folder in the cache that only its owner can read: it holds the user's terms and texts."""
    folder = cache / name
    try:
        cache.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot use {cache} as the cache: {error.strerror}. Choose another --cache."
        ) from None
    return folder
