"""Where tasks run: in this process, in one for each core, or on a Dask cluster."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import accumulate
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from lexweight.common.errors import InputError, LexweightError, ServiceError
from lexweight.common.inputs import DocumentsInput
from lexweight.common.processes import Overrun, in_process
from lexweight.settings.filtering import FilterSettings

Result = TypeVar("Result")
_SMALL = 10_000_000  # bytes that are filtered in less time than another process takes to start
_CONNECTING = 30  # seconds to wait for a scheduler, and again for its first worker


class Workers(NamedTuple):
    # Gives each job's result in order, or the error that ended it.
    run: Callable[[Iterable[Callable[[], Any]]], Iterator[Any]]
    local: int = 1  # processes on this machine
    processes: int = 1  # that each job may spread its batches over

    def for_tasks(self, count: int) -> "Workers":
        """A task that is alone is read here, and only its scoring is shared out."""
        return (
            Workers(partial(map, _attempt), self.local, self.local) if count == 1 and self.local > 1 else self
        )


@contextmanager
def open_workers(settings: FilterSettings, documents: DocumentsInput) -> Iterator[Workers]:
    count = settings.processes
    if settings.cluster:
        with _connect(settings.cluster) as client:
            yield Workers(partial(_on_cluster, client))
    elif count == 1 or not _is_large(documents):
        yield Workers(partial(map, _attempt))
    else:
        threads = ThreadPoolExecutor(count)  # each only waits for a process
        try:
            yield Workers(partial(threads.map, lambda job: _attempt(partial(in_worker, job))), count)
        finally:
            threads.shutdown(cancel_futures=True)


def _is_large(documents: DocumentsInput) -> bool:
    """Whether they are files that take a while. It looks no further than it must."""
    given = documents if isinstance(documents, list | tuple) else [documents]
    paths = (Path(one).expanduser() for one in given if isinstance(one, str | PathLike))
    files = (file for path in paths for file in (path.rglob("*") if path.is_dir() else [path]))
    if any(isinstance(one, str | PathLike) and str(one) == "-" for one in given):  # a pipe may be of any size
        return True
    with suppress(OSError, ValueError, RuntimeError):  # a text is no path
        return any(
            size >= _SMALL for size in accumulate(file.lstat().st_size for file in map(Path.resolve, files))
        )
    return False


def in_worker(job: Callable[[], Result]) -> Result:
    try:
        return in_process(job, seconds=0)
    except Overrun:
        raise Crashed("its worker was killed, or ran out of memory") from None


class Crashed(LexweightError):
    """The worker gave no answer, so the message cannot name the file."""


def _attempt(job: Callable[[], Result]) -> Result | LexweightError:
    try:
        return job()
    except LexweightError as error:
        return error


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError('--cluster needs Dask. Run pip install "lexweight[cluster]".') from None
    try:
        client = Client(address, timeout=_CONNECTING, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise ServiceError(
            f"Cannot reach a Dask scheduler at {address} ({error}). Check --cluster, as in tcp://host:8786."
        ) from None
    try:
        client.wait_for_workers(1, _CONNECTING)
    except TimeoutError:
        client.close()  # type: ignore[no-untyped-call]
        raise ServiceError(f"The cluster has no workers. Start some with: dask worker {address}") from None
    return client


def _on_cluster(client: Any, jobs: Iterable[Callable[[], Result]]) -> Iterator[Result | LexweightError]:
    """The scheduler gives a dead worker's jobs to another."""
    from distributed import KilledWorker

    for future in [client.submit(partial(_attempt, job), pure=False) for job in jobs]:
        try:
            yield future.result()
        except KilledWorker:
            yield Crashed("every worker that tried it died")
        except Exception as error:  # whatever a worker or the connection raised
            raise ServiceError(
                f"The cluster failed ({error!r:.300}). Check that it is up, and that each worker has this "
                "version of lexweight and sees the files at the same paths. The same command resumes."
            ) from None
        future.release()
