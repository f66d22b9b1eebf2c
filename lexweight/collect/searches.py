"""A query's way through its pages of results, and what the cache already has of them."""

import hashlib
import math
import time
from dataclasses import dataclass, field

import orjson
from requests import Request

from lexweight.collect.cache import Cache, StoredPage
from lexweight.search.engine import Ask, Page, Refused, WebEngine
from lexweight.search.source import Hit


def cache_key(engine: WebEngine, edition: str, request: Request) -> str:
    """The request has all that changes the answer, and no secret yet."""
    parts = [engine.settings.engine, edition, request.method, request.url, request.params, request.json]
    parts += [request.data, dict(request.headers)]
    return hashlib.sha256(orjson.dumps(parts, repr, orjson.OPT_SORT_KEYS)).hexdigest()[:32]


def clean(text: object) -> str:
    """JSON can hold null, and half of a surrogate pair."""
    return str(text or "").encode(errors="replace").decode()


@dataclass(eq=False)
class Search:
    engine: WebEngine
    cache: Cache
    key: str
    phrases: tuple[str, ...]
    depth: int
    start: int | None = 0  # of the next page; None after the last
    hits: dict[str, Hit] = field(default_factory=dict)  # by id, best first
    dates: list[float] = field(default_factory=list)  # when each page was fetched
    missing: set[str] = field(default_factory=set)
    failure: Refused | None = None

    @property
    def pages_left(self) -> int:
        """At most: the results may end sooner."""
        if self.start is None or self.failure or len(self.hits) >= self.depth:
            return 0
        return max(0, math.ceil((self.depth - self.start) / self.engine.page_size))

    @property
    def ask(self) -> Ask:
        start, size = self.start or 0, self.engine.page_size
        return Ask(self.phrases, start, min(size, self.depth - start) if self.engine.any_size else size)

    def read_cached(self) -> None:
        while self.pages_left and (page := self.cache.page(self.key, self.start or 0)):
            self._add(page)

    def store(self, page: Page) -> None:
        ask = self.ask
        end = max(page.end or ask.start + ask.size, ask.start + 1)
        more = page.more and (page.total is None or end < page.total)
        hits = [Hit(clean(hit.id), clean(hit.url), clean(hit.title), clean(hit.text)) for hit in page.hits]
        stored = StoredPage(time.time(), end if more else None, list(map(clean, page.missing)), hits)
        about = (self.engine.settings.engine or "", self.engine.url, " + ".join(self.phrases))
        self.cache.store_page(self.key, ask.start, about, stored)
        self._add(stored)

    def _add(self, page: StoredPage) -> None:
        known = len(self.hits)
        for hit in page.hits:
            self.hits.setdefault(hit.id, hit)
        self.start = page.next if len(self.hits) > known else None
        self.dates.append(page.fetched)
        self.missing.update(page.missing)
