"""Fetching the pages of results that the cache lacks, and asking again for those that are in doubt."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from lexweight.common.batches import batches
from lexweight.common.terminal import Advance, progress
from lexweight.search.engine import Page, Refused
from lexweight.search.web.client import Client, Unanswered
from lexweight.search.web.health import Health
from lexweight.search.web.pacing import in_parallel
from lexweight.search.web.paging import Search

Batch = Sequence[Search]


class Fetcher:
    def __init__(self, client: Client) -> None:
        self._client, self._engine, self._health = client, client.engine, Health(client)
        self._begun = time.time()
        self._checked: set[tuple[str, int]] = set()  # a run asks again for a page once at most

    def fetch(self, searches: Batch) -> None:
        pages = sum(search.pages_left for search in searches)
        with self._watching(searches), progress("Searching", "pages", pages) as advance:
            self._fetch(searches, advance)
            again = [search for search in searches if isinstance(search.failure, Unanswered)]
            if again and self._health.blanks and self._health.control:
                self._health.require()
            for search in again:
                search.failure = None
            self._fetch(again, advance)

    def doubts(self, search: Search) -> list[int]:
        """The starts of the pages in doubt that this run has yet to look into."""
        return [start for start in search.doubts if (search.key, start) not in self._checked]

    def confirm(self, searches: Batch) -> None:
        """Ask again for the pages in doubt, once the service has shown that it works."""
        with self._watching(searches):
            # Apart, since a service may give first pages and fail on later ones.
            for later in (False, True):
                doubts = {
                    search: starts
                    for search in searches
                    if (starts := [start for start in self.doubts(search) if (start > 0) == later])
                }
                self._checked.update((search.key, start) for search in doubts for start in doubts[search])
                if doubts and (down := self._parts_down(doubts, later)) is not None:
                    self._ask_again(doubts, down)
            if self._engine.silent_when_blocked and not self._health.control:
                self._health.require()

    @contextmanager
    def _watching(self, searches: Batch) -> Iterator[None]:
        """If the service turns out to be failing, drop the blank pages that it gave since it last worked."""
        self._health.consider(searches)
        self._health.failing = False
        try:
            yield
        finally:
            for search in searches if self._health.failing else ():
                fetched = search.pages[search.blank or 0].fetched if search.unconfirmed else 0
                if fetched >= self._begun and not self._health.worked_since(fetched):
                    search.forget_blank()

    def _fetch(self, searches: Batch, advance: Advance) -> None:
        def next_page(batch: Batch) -> Batch:
            left = sum(search.pages_left for search in batch)
            self._next_page(batch)
            advance(left - sum(search.pages_left for search in batch))
            return [search for search in batch if search.pages_left]

        def first_page(batch: Batch) -> None:
            next_page(batch)

        # Level by level, so that a run cut short has some results for every term.
        self._run(first_page, (search for search in searches if search.start == 0 and search.pages_left))
        later = (search for search in searches if search.pages_left)
        self._run(next_page, sorted(later, key=lambda search: search.start or 0))

    def _next_page(self, batch: Batch) -> None:
        for search in batch:
            search.read_cached()  # another run may have fetched it meanwhile
        starts, asked = {search: search.start or 0 for search in batch if search.pages_left}, time.time()
        for search, page in self._ask(starts):
            start = starts[search]
            if isinstance(page, Refused):
                search.failure = page
                self._health.note_refusal(page)
            elif page.missing and not page.hits and not start:
                cause = self._client.shown(page.cause or ", ".join(page.missing))
                search.failure = Unanswered(f"No results, and some engines did not answer ({cause}).")
                self._health.note_blank(f"Its engines did not answer ({cause})")
            else:
                search.store(start, page)
                if search.blank != start:
                    self._health.note_hits(search, start, asked)
                elif not search.may_end(start):
                    self._health.note_blank()

    def _parts_down(self, doubts: Mapping[Search, list[int]], later: bool) -> Collection[str] | None:
        """The parts of the service that do not answer now. None if it fails on such pages altogether."""
        health = self._health
        pages = [search.pages[start] for search, starts in doubts.items() for start in starts]
        whole = not any(page.missing for page in pages)
        if not health.control or (whole and health.worked_since(max(page.fetched for page in pages), later)):
            return ()
        if not (later and health.control.second):
            return health.require().missing
        if page := health.test(health.control.second):
            return page.missing
        health.require()
        return None

    def _ask_again(self, doubts: Mapping[Search, list[int]], down: Collection[str]) -> None:
        control = self._health.control
        pages_on = bool(control and control.second)

        def is_due(search: Search, start: int) -> bool:
            page = search.pages.get(start)
            return bool(page and (search.checks_left(start) or set(page.missing).difference(down)))

        def take(search: Search, start: int, page: Page) -> None:
            # With no later page for a control, only a second run can show that later pages work.
            vouched = (
                not start or pages_on or search.may_end(start) or search.pages[start].fetched < self._begun
            )
            # An engine that is up, and gave the first page, has no more. DuckDuckGo's calls that a CAPTCHA.
            ended = set(search.pages[start].missing).difference(down, search.pages[0].missing)
            search.store(start, page, confirms=bool(control) and vouched, excused=ended)
            self._health.consider([search])

        def next_doubt(batch: Batch) -> Batch:
            starts = {search: due[search].pop(0) for search in batch}
            for search, page in self._ask({s: start for s, start in starts.items() if is_due(s, start)}):
                if isinstance(page, Refused):
                    self._health.note_refusal(page)
                elif page.hits or starts[search] or not page.missing:
                    take(search, starts[search], page)
            advance(len(batch))
            return [search for search in batch if due[search]]

        due = {search: [start for start in doubts[search] if is_due(search, start)] for search in doubts}
        with progress("Confirming", "pages", sum(map(len, due.values()))) as advance:
            self._run(next_doubt, (search for search in due if due[search]))

    def _ask(self, starts: Mapping[Search, int]) -> Iterator[tuple[Search, Page | Refused]]:
        requests = {search: self._engine.request(search.ask(start)) for search, start in starts.items()}
        return self._client.ask(requests, self._engine.parse)

    def _run(self, work: Callable[[Batch], Batch | None], searches: Iterable[Search]) -> None:
        jobs: list[Batch] = list(batches(list(searches), self._engine.batch))
        in_parallel(work, jobs, min(len(jobs), self._client.workers), self._client.halt)
