"""From a file's bytes to its text."""

from pathlib import Path

import chardet

from lexweight.errors import InputError


def read_text(path: Path, encoding: str | None = None) -> str:
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check its name and permissions.") from None
    return data.decode(encoding or chardet.detect(data)["encoding"] or "utf-8", "replace")
