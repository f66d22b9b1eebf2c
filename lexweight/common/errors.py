"""What can go wrong. Each message names the place, the cause and the remedy."""

from typing import NamedTuple


class LexweightError(Exception):
    """Any failure that the user can act on; the command line prints it without a traceback."""

    exit_code = 1


class InputError(LexweightError):
    """Bad usage or a bad file."""

    exit_code = 2


class ServiceError(LexweightError):
    """The run cannot go on (outage, bad key, spent quota). What was fetched is kept."""


class NoEvidenceError(LexweightError):
    """The search gave nothing to weigh terms or choose documents by."""


class DryRun(LexweightError):
    """Ends a run with `dry_run` set, at the point where it would send its first request."""

    exit_code = 0

    def __init__(self, message: str, requests: int = 0, cached: int = 0) -> None:
        super().__init__(message)
        self.requests = requests
        self.cached = cached


class Unread(NamedTuple):
    """A kind of file that is given but not read, and what to do about it."""

    name: str
    remedy: str
    suffixes: str
    opening: bytes = b"(?!)"  # a pattern that gives it away under any name


def unreadable(path: object, error: OSError) -> InputError:
    return InputError(f"Cannot read {path}: {error.strerror}. Check its name and permissions.")


def unwritable(path: object, error: OSError) -> LexweightError:
    return LexweightError(f"Cannot write {path}: {error.strerror}. Free space or write elsewhere.")
