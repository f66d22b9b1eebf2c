"""What an output folder remembers of the work done in it, so that a run can resume.

A receipt says what a result was made from. It also tells our files from the user's, whose names they share.
"""

import hashlib
import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO

import orjson
from xxhash import xxh3_128, xxh3_128_hexdigest

from lexweight.common.errors import unwritable
from lexweight.common.outputs import replacing
from lexweight.common.version import VERSION
from lexweight.corpora.shard import Shard

FOLDER = ".lexweight-filter"


def fingerprint(shards: Iterable[Shard], *settings: object) -> str:
    """Of some work. A file's change time moves at any write, so a dump need not be read to be known."""
    files = [
        (shard.name, shard.reading._replace(cache=None), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
        for shard in shards
        for stat in [shard.path.stat()]
    ]
    return xxh3_128_hexdigest(ascii((VERSION, files, settings)).encode())


class Receipt:
    """For the file of this name in the output folder. A `step` on the way to it has a result and no file."""

    def __init__(self, out: Path, name: str, step: str = "", source: str = "") -> None:
        self.output, self._source = out / name, source
        self._path = out / FOLDER / f"{xxh3_128_hexdigest(ascii((name, step)).encode())}.json"

    @property
    def exists(self) -> bool:
        return bool(self._noted)

    @property
    def owns_output(self) -> bool:
        """Whether the file is as we wrote it."""
        return self._digest in self._noted.get("digests", ())

    @property
    def other_source(self) -> str:
        """The input that the file was made from, if that is not this one and has not merely moved."""
        earlier: str = self._noted.get("source", "")
        return (
            earlier
            if earlier not in ("", self._source) and os.path.lexists(earlier) and self.owns_output
            else ""
        )

    def result(self, work: str) -> Any:
        """That which was noted for this very work, if its file is still as it was written. Otherwise None."""
        digests = self._noted.get("digests")
        is_done = self._noted.get("work") == work and (not digests or digests[0] == self._digest)
        return self._noted.get("result") if is_done else None

    def note(self, work: str, result: Any, digests: Iterable[str] = ()) -> None:
        with replacing(self._path) as scratch:
            noted = {"work": work, "source": self._source, "digests": list(digests), "result": result}
            scratch.write_bytes(orjson.dumps(noted, default=list))

    @contextmanager
    def writing(self, work: str, result: Any) -> Iterator[BinaryIO]:
        """The file takes its place once the block has ended well. `result` is noted as it is by then."""
        # In a folder of its own, so that what a killed run left is found without listing every receipt.
        scratch = self._path.with_suffix("") / secrets.token_hex(4)
        try:
            shutil.rmtree(scratch.parent, ignore_errors=True)
            scratch.parent.mkdir(parents=True, exist_ok=True)
            with scratch.open("wb") as file:
                yield file
            self.output.parent.mkdir(parents=True, exist_ok=True)
            # The receipt comes first and owns the old file too, so a kill between the two confuses nothing.
            self.note(work, result, [_digest(scratch), *self._noted.get("digests", ())[:2]])
            scratch.replace(self.output)
        except OSError as error:
            raise unwritable(self.output, error) from None
        finally:
            with suppress(OSError):
                scratch.unlink(missing_ok=True)
                scratch.parent.rmdir()

    @cached_property
    def _noted(self) -> dict[str, Any]:
        with suppress(OSError, ValueError, TypeError):
            return dict(orjson.loads(self._path.read_bytes()))
        return {}

    @cached_property
    def _digest(self) -> str | None:
        with suppress(OSError):
            return _digest(self.output)
        return None


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxh3_128).hexdigest()
