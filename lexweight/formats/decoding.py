"""From a file's bytes to its text."""

from pathlib import Path

from lexweight.errors import InputError


def read_text(path: Path, encoding: str | None = None) -> str:
    """The file's text, with invalid characters replaced. A binary file is refused."""
    try:
        return decode(path.read_bytes(), str(path), encoding, "replace")
    except OSError as error:
        raise unreadable(path, error) from None


def unreadable(path: Path, error: OSError) -> InputError:
    return InputError(f"Cannot read {path}: {error.strerror}. Check its name and permissions.")


def decode(data: bytes, place: str, encoding: str | None = None, errors: str = "strict") -> str:
    encoding = encoding or _detect(data)
    if not encoding:
        raise InputError(
            f"{place} is a binary file, not text. Save it as UTF-8 text, or name its --encoding."
        )
    try:
        return data.decode(encoding, errors).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{place}, line {line}: the text is not valid {encoding}. Name its encoding with --encoding."
        ) from None


def _detect(data: bytes) -> str | None:
    import chardet

    # The whole file, since its first accent may be on its last line. Plain ASCII can pass for UTF-7 or HZ.
    return chardet.detect(
        data, max_bytes=len(data) + 1, prefer_superset=True, exclude_encodings=["utf-7", "hz"]
    )["encoding"]
