"""Fetching the pages of results that the cache lacks, while telling bad queries from a failing service."""

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from lexweight.collect.client import Client, Unanswered
from lexweight.collect.pacing import in_parallel
from lexweight.collect.searches import Search
from lexweight.progress import progress
from lexweight.search.engine import Ask, Blocked, Page, Refused, Reply

Item = TypeVar("Item")
Batch = Sequence[Search]
# How many in a row put the service itself in doubt: when a query is known to work, and when none is.
_MOST_REFUSED = (10, 50)
_MOST_UNANSWERED = (1, 3)  # each has had all its retries
_MOST_EMPTY = 20  # where a failure can look like "no results"


def batches(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[start : start + size] for start in range(0, len(items), size))


class _Unconfirmed(Refused):
    """An empty reply, from a service that has yet to show that it works."""


class Fetcher:
    """When the service is in doubt, it is asked again for a query that is known to have results."""

    def __init__(self, client: Client) -> None:
        self._client, self._engine = client, client.engine
        self._known: Search | None = None
        self._refusals = 0
        self._failing = False
        # Replies overtake one another, so results vouch only for the time before they were asked for.
        self._worked_at = self._blocked_at = -math.inf
        self._empty: list[tuple[float, Search, int]] = []

    def fetch(self, searches: Batch) -> None:
        self._known = self._known or next((search for search in searches if search.hits), None)
        try:
            with progress("Searching", "pages", sum(search.pages_left for search in searches)) as advance:
                self._fetch(searches, advance)
                passing = (Unanswered, _Unconfirmed) if self._known else ()
                again = [search for search in searches if isinstance(search.failure, passing)]
                for search in again:
                    search.failure = None
                self._fetch(again, advance)
        finally:
            for search, start in self._unconfirmed() if self._failing else ():
                search.cache.forget_page(search.key, start)

    def _fetch(self, searches: Batch, advance: Callable[[int], object]) -> None:
        def next_page(batch: Batch) -> Batch:
            left = sum(search.pages_left for search in batch)
            self._next_page(batch)
            advance(left - sum(search.pages_left for search in batch))
            return [search for search in batch if search.pages_left]

        def first_page(batch: Batch) -> None:
            next_page(batch)

        # Level by level, so that a run cut short has some results for every term.
        self._run(first_page, (search for search in searches if search.start == 0))
        self._run(next_page, sorted(searches, key=lambda search: search.start or 0))

    def _run(self, work: Callable[[Batch], Batch | None], searches: Iterable[Search]) -> None:
        jobs = list(batches([search for search in searches if search.pages_left], self._engine.batch))
        in_parallel(work, jobs, min(len(jobs), self._client.workers), self._client.halt)

    def _next_page(self, batch: Batch) -> None:
        for search in batch:
            search.read_cached()  # another run may have fetched it meanwhile
        requests = {search: self._engine.request(search.ask) for search in batch if search.pages_left}
        for search, page in self._client.ask(requests, partial(self._read, time.monotonic())):
            if isinstance(page, Refused):
                self._fail(search, page)
            elif page.missing and not page.hits and not search.hits:
                search.failure = Refused(f"No results, but no answer from {', '.join(page.missing)}.")
            else:
                self._keep(search, page)

    def _keep(self, search: Search, page: Page) -> None:
        start, self._refusals = search.ask.start, 0
        search.store(page)
        if page.hits:
            self._known = search
        elif self._engine.silent_when_blocked:
            self._empty.append((time.monotonic(), search, start))
            # After a short page, an empty one is no surprise.
            if sum(len(search.hits) >= start for search, start in self._unconfirmed()) >= _MOST_EMPTY:
                self._confirm("Its replies are empty")

    def _unconfirmed(self) -> list[tuple[Search, int]]:
        """The empty pages stored since the service last gave results."""
        return [(search, start) for came, search, start in self._empty if came > self._worked_at]

    def _read(self, asked: float, reply: Reply) -> Page:
        page = self._parse(asked, reply)
        if self._engine.silent_when_blocked and not page.hits and self._worked_at <= self._blocked_at:
            if not self._known:
                raise _Unconfirmed("No query has had results, so the instance's engines may be suspended")
            self._confirm("Its replies are empty")
        return page

    def _parse(self, asked: float, reply: Reply) -> Page:
        try:
            page = self._engine.parse(reply)
        except Blocked:
            self._blocked_at = time.monotonic()
            raise
        if page.hits:
            self._worked_at = max(self._worked_at, asked)
        return page

    def _fail(self, search: Search, refusal: Refused) -> None:
        search.failure = refusal
        self._refusals += 1
        checked, unchecked = _MOST_UNANSWERED if isinstance(refusal, Unanswered) else _MOST_REFUSED
        if self._refusals >= (checked if self._known else unchecked):
            self._confirm(str(refusal).rstrip("."))

    def _confirm(self, symptom: str) -> None:
        """Stop the run, unless the service still gives results for a query that had some."""
        if not self._known:
            raise self._client.stop(f"{symptom}. Every query failed, so check the service and the settings.")
        request = self._engine.request(Ask(self._known.phrases, 0, self._engine.page_size))
        ((_, page),) = self._client.ask({0: request}, partial(self._parse, time.monotonic()))
        if isinstance(page, Refused) or not page.hits:
            self._failing = True
            raise self._client.stop(f"{symptom}, even for a query that had results. Try again later.")
        self._refusals = 0
