"""Writing files so that a failure loses nothing."""

import os
import secrets
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path

from lexweight.errors import InputError, LexweightError


def check_outputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Refuse, before any long work, outputs that cannot be written or would replace an input."""
    inputs = [path for path in inputs if path.exists()]
    for output in outputs:
        if output.is_dir():
            raise InputError(f"{output} is a folder, so it cannot be written. Choose another --out.")
        if output.exists() and any(output.samefile(path) for path in inputs):
            raise InputError(f"The output {output} would replace an input. Choose another --out.")
        beside_texts = output.parent.exists() and any(output.parent.samefile(path) for path in inputs)
        if beside_texts and output.suffix in (".html", ".txt"):
            raise InputError(
                f"The output {output} would be among the documents that are read. Choose another --out."
            )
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
        raise LexweightError(
            f"Cannot write {path}: {error.strerror}. Free space or write elsewhere."
        ) from None
    finally:
        if os.path.lexists(scratch):
            scratch.unlink()


def write_files(contents: Mapping[Path, bytes]) -> None:
    """Write every file whole before any replaces an earlier one."""
    with ExitStack() as stack:
        for path, content in contents.items():
            stack.enter_context(replacing(path)).write_bytes(content)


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
