"""Cutting work into batches, and running array work, which frees the interpreter, on several cores."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# More would only queue for the interpreter, each holding a batch in memory.
_THREADS = min(4, CORES)


def batches(
    items: Iterable[Job], limit: int, size_of: Callable[[Job], int] = lambda item: 1, each: int = 0
) -> Iterator[list[Job]]:
    """The items in order. A batch ends with the item that takes it to the limit.

    An item counts for its size, and `each` more.
    """
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += size_of(item) + each
        if size >= limit:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def in_threads(
    work: Callable[[Job], Result],
    jobs: Iterable[Job],
    threads: int = _THREADS,
    share_of: Callable[[Job], float] = lambda job: 1,
) -> Iterator[Result]:
    """Like `map`, but reading only a few jobs ahead, so that memory stays flat.

    That is one for each thread, or more as long as their shares of the memory come to less than 1.
    """
    jobs = iter(jobs)
    if len(opening := deque(islice(jobs, 2))) < 2:  # not worth a thread
        yield from map(work, opening)
        return
    pool = ThreadPoolExecutor(threads)
    running: deque[tuple[Future[Result], float]] = deque()
    try:
        for job in chain((opening.popleft() for _ in range(2)), jobs):
            running.append((pool.submit(work, job), share_of(job)))
            while len(running) > threads and sum(share for _, share in running) >= 1:
                yield running.popleft()[0].result()
        while running:
            yield running.popleft()[0].result()
    finally:
        pool.shutdown(cancel_futures=True)
