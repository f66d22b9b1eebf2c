"""Running a job in another process, where it has a core of its own and cannot crash or hang the run.

The standard pools will not do: they import the caller's script again, and cannot say which job crashed.
"""

import gc
import io
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeVar

from lexweight.common.batches import CORES
from lexweight.common.tuning import can_fork, tune_process

Item = TypeVar("Item")
Result = TypeVar("Result")
MAX_MEMORY = 900_000_000  # bytes for one job, where the system can hold it to that


class Overrun(Exception):
    """The job crashed, or passed its limit on time or memory."""


class _Worker:
    """A process that runs job after job, and ends when this one closes its pipe."""

    def __init__(self, limited: bool) -> None:
        # A fork has our imports and tables already, but their memory would count toward a limit.
        self._process = _Fork() if not limited and can_fork() else _spawn(limited)

    def start(self, function: Callable[..., object], arguments: tuple[object, ...], seconds: float) -> None:
        with self._talking() as (jobs, _):
            pickle.dump((function, arguments, seconds, Path.cwd()), jobs)
            jobs.flush()

    def outcome(self) -> Any:
        with self._talking() as (_, outcomes):
            return pickle.load(outcomes)

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def close(self) -> None:
        self._process.kill()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()
        self._process.wait()

    @contextmanager
    def _talking(self) -> Iterator[tuple[IO[bytes], IO[bytes]]]:
        assert self._process.stdin and self._process.stdout
        if self._process.stdout.closed:
            raise Overrun
        try:
            yield self._process.stdin, self._process.stdout
        except BaseException as error:
            self.close()
            if isinstance(error, OSError | EOFError | pickle.UnpicklingError):
                raise Overrun from None
            raise


_idle: defaultdict[bool, list[_Worker]] = defaultdict(list)  # those with limits, and those without
_cores = threading.Semaphore(CORES)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_idle.clear)


def in_process(function: Callable[..., Result], *arguments: object, seconds: float) -> Result:
    """The function's result or error. Any thread may call this.

    It has so many seconds of processor time and `MAX_MEMORY`; with 0 seconds, it has no limit on either.
    """
    with _cores:
        worker = _worker(seconds > 0)
        worker.start(function, arguments, seconds)
        outcome: Result | BaseException = worker.outcome()
        _idle[seconds > 0].append(worker)
    if isinstance(outcome, BaseException):
        raise Overrun if isinstance(outcome, MemoryError | RecursionError) else outcome
    return outcome


def start_workers(count: int) -> None:
    """Have so many ready for jobs with no limit. They start soonest before any thread does."""
    _idle[False] += [_worker(False) for _ in range(min(count, CORES))]


def in_parts(function: Callable[[list[Item]], Result], items: list[Item], least: int) -> list[Result]:
    """Its result for each part of the items: one a core, if each has so many and this process can fork."""
    count = min(len(items) // least, CORES)
    if count < 2 or not can_fork():
        return [function(items)]
    size = math.ceil(len(items) / count)
    first, *others = (items[start : start + size] for start in range(0, len(items), size))
    with suppress(OSError, Overrun), ExitStack() as running:
        workers = [running.enter_context(closing(_Worker(limited=False))) for _ in others]
        for worker, part in zip(workers, others, strict=True):
            worker.start(function, (part,), 0)
        results = [function(first), *(worker.outcome() for worker in workers)]
        if not any(isinstance(result, BaseException) for result in results):
            return results
    return [function(items)]  # where a fault shows as it would have


@contextmanager
def meanwhile(function: Callable[..., None], *arguments: object) -> Iterator[Callable[[], None]]:
    """Run it beside the block if that can be done, and no longer.

    Yields a way to wait for it, from any thread. That ignores its failure, but not Ctrl-C.
    """
    running: list[_Worker] = []
    waiting, outcome = threading.Lock(), None

    def wait() -> None:
        nonlocal outcome
        with waiting, suppress(Overrun):
            if running:
                with closing(running.pop()) as worker:
                    outcome = worker.outcome()
        if isinstance(outcome, KeyboardInterrupt):
            raise outcome

    try:
        with suppress(OSError, Overrun):
            running.append(_Worker(limited=False))
            running[0].start(function, arguments, 0)
        yield wait
    finally:
        outcome = None
        while running:
            running.pop().close()


def _worker(limited: bool) -> _Worker:
    with suppress(IndexError):
        while not (worker := _idle[limited].pop()).is_alive():
            worker.close()
        return worker
    return _Worker(limited)


def _spawn(limited: bool) -> "subprocess.Popen[bytes]":
    # -P keeps the user's own files from being imported.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, *["limited"] * limited],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
    )


class _Fork:
    """A worker that is a copy of this process, with as much of `subprocess.Popen` as a worker needs."""

    def __init__(self) -> None:
        (jobs, stdin), (stdout, outcomes) = os.pipe(), os.pipe()
        self._status: int | None = None
        self._id = os.fork()
        if not self._id:
            try:
                gc.freeze()  # the parent's garbage is for the parent to clear
                # Any other file would be held open: the terminal, or another worker's pipe.
                nothing = os.open(os.devnull, os.O_RDWR)
                for file in {int(path.name) for path in Path("/proc/self/fd").iterdir()} - {jobs, outcomes}:
                    os.dup2(nothing, file)
                _serve(os.fdopen(jobs, "rb"), os.fdopen(outcomes, "wb"), limited=False)
            finally:
                os._exit(0)
        os.close(jobs)
        os.close(outcomes)
        self.stdin, self.stdout = os.fdopen(stdin, "wb"), os.fdopen(stdout, "rb")

    def poll(self, until_ended: bool = False) -> int | None:
        if self._status is None and (ended := os.waitpid(self._id, 0 if until_ended else os.WNOHANG))[0]:
            self._status = ended[1]
        return self._status

    def wait(self) -> None:
        self.poll(until_ended=True)

    def kill(self) -> None:
        if self.poll() is None:
            os.kill(self._id, signal.SIGKILL)


def _serve(jobs: io.BufferedReader, outcomes: IO[bytes], limited: bool) -> None:
    if limited and sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # it is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    while jobs.peek(1):
        try:
            function, arguments, seconds, folder = pickle.load(jobs)
            os.chdir(folder)
            if sys.platform != "win32":
                signal.setitimer(signal.ITIMER_PROF, seconds)
            outcome: Any = function(*arguments)
        except (Exception, KeyboardInterrupt) as error:
            outcome = error
        pickle.dump(outcome, outcomes)
        outcomes.flush()


if __name__ == "__main__":
    _outcomes = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints must not pass for an outcome
    if "limited" not in sys.argv:  # which spends memory to save time
        tune_process()
    _serve(os.fdopen(0, "rb"), _outcomes, "limited" in sys.argv)
