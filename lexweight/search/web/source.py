"""A `Source` made of any web engine, with the cache in front of it and a hold on what a run may cost."""

import logging
import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any

from lexweight.common.errors import DryRun, InputError, LexweightError, ServiceError
from lexweight.search.engine import Ask, Refused, WebEngine
from lexweight.search.engines import open_engine
from lexweight.search.source import Failure, Hit, Results, Source, analyse, prefer_pages
from lexweight.search.web.cache import Cache
from lexweight.search.web.client import Client
from lexweight.search.web.fetcher import Fetcher
from lexweight.search.web.paging import Search, cache_key
from lexweight.search.web.provenance import Provenance
from lexweight.search.web.wildcards import Wording, merge, wordings
from lexweight.settings.search import SourceSettings
from lexweight.text.language import Language
from lexweight.text.phrases import Query

if TYPE_CHECKING:
    from lexweight.search.web.whole_texts import Texts

log = logging.getLogger(__name__)
_UNASKED_SPENDING = 500  # requests to a paid service
Answer = list[Hit] | Failure


def open_web_source(settings: SourceSettings, language: Language) -> Source:
    if settings.offline and (settings.refresh or settings.no_cache):
        raise InputError("--offline reads the cache alone, so it cannot go with --refresh or --no-cache.")
    engine = open_engine(settings)
    stores = not (settings.no_cache or settings.offline or settings.dry_run)
    if stores and not (engine.storable or settings.storage_rights):
        raise InputError(
            f"The general terms of {settings.engine} forbid storing results, and the cache stores them. "
            "If your plan allows it, say so with --storage-rights. Otherwise pass --no-cache."
        )
    if settings.results > engine.most_results:
        log.warning(f"{settings.engine} gives at most {engine.most_results:,} results for a term.")
    return WebSource(engine, language)


class WebSource(Source):
    def __init__(self, engine: WebEngine, language: Language) -> None:
        self._engine, self._settings, self._language = engine, engine.settings, language
        # What is in the cache was stored by right.
        self.storable = engine.storable or self._settings.storage_rights or self._settings.offline
        self._client = Client(engine)
        self._fetcher = Fetcher(self._client)
        self._cache = Cache(None if self._settings.no_cache else self._settings.cache)
        self._provenance = Provenance(engine)
        self._fetches_texts = self._settings.evidence == "pages" and engine.whole_text != "hit"
        self._confirming = not self._settings.offline
        self._finished = False
        if self._settings.refresh:
            self._cache.begin_refresh(engine.url, record=not self._settings.dry_run)

    def search(self, queries: Sequence[Query], depth: int) -> Results:
        answers = self._answers(queries, depth)
        if self._fetches_texts:
            return self._with_pages(queries, answers)
        return analyse(queries, answers, self._language)

    def full_texts(self, hits: Sequence[Hit]) -> Sequence[Hit | None]:
        if self._engine.whole_text == "hit":
            return list(hits)
        with self._resumable():
            texts = self._texts.of(hits)
        self._provenance.note_texts(texts[hit.id] for hit in hits)
        return [hit._replace(text=text) if (text := texts[hit.id].text) else None for hit in hits]

    def provenance(self) -> dict[str, Any]:
        return self._provenance.fields()

    def close(self) -> None:
        self._provenance.tell()
        if self._settings.refresh and self._finished:
            self._cache.end_refresh(self._engine.url)
        if "_texts" in vars(self):
            self._texts.close()
        self._client.close()
        self._cache.close()

    @cached_property
    def _edition(self) -> str:
        if not (self._settings.offline or self._settings.dry_run):
            self._cache.set_edition(self._engine.url, edition := self._engine.edition(self._client.call))
            return edition
        return self._cache.edition(self._engine.url)

    @cached_property
    def _texts(self) -> "Texts":
        from lexweight.search.web.whole_texts import Texts

        return Texts(self._client, self._cache, self._edition)

    def _answers(self, queries: Sequence[Query], depth: int) -> list[Answer]:
        worded = [wordings(query, self._engine) for query in queries]
        for query, own in zip(queries, worded, strict=True):
            if not own[0].ask.prefixes:
                self._provenance.note_completed(phrase.text for phrase in query if phrase.has_wildcard)
        distinct: dict[str, Search] = {}
        with self._resumable():
            searches = [[self._begin(it.ask, it.depth(depth), distinct) for it in own] for own in worded]
            self._complete(list(distinct.values()))
        for search in distinct.values():
            self._provenance.note_search(search)
        return [_answer(own, its, depth) for own, its in zip(worded, searches, strict=True)]

    def _begin(self, query: Ask, depth: int, distinct: dict[str, Search]) -> Search:
        """Queries that would be sent alike share one search."""
        depth, edition = min(depth, self._engine.most_results), self._edition
        try:
            key = cache_key(self._engine, edition, self._engine.request(query))
        except Refused as refusal:
            return Search(self._engine, self._cache, "", query, depth, failure=refusal)
        search = distinct.setdefault(key, Search(self._engine, self._cache, key, query, depth))
        search.depth = max(search.depth, depth)
        search.read_cached()
        return search

    def _complete(self, searches: Sequence[Search]) -> None:
        self._fetch(searches)
        while self._confirming and any(map(self._fetcher.doubts, searches)):
            self._confirm(searches)
            self._fetch(searches)
        for search in searches:
            search.fall_back()
        self._fetch(searches)

    def _fetch(self, searches: Sequence[Search]) -> None:
        needed = self._requests(search.pages_left for search in searches)
        cached = self._requests(len(search.pages) for search in searches)
        estimate = f"{len(searches):,} queries need up to {needed:,} new requests, and {cached:,} are cached."
        if self._settings.dry_run:
            doubts = sum(len(search.doubts) for search in searches)
            estimate += f" Of the cached pages, {doubts:,} may be asked for again." if doubts else ""
            raise DryRun(estimate + self._duration(needed), needed, cached)
        if not needed:
            return
        self._afford(needed, estimate)
        try:
            if self._settings.offline:
                lacking = [search for search in searches if search.pages_left]
                raise ServiceError(
                    f"The cache lacks results for {len(lacking):,} of {len(searches):,} queries, such as "
                    f"{str(lacking[0].query)!r}. Run without --offline to fetch them."
                )
            self._fetcher.fetch(searches)
        except ServiceError as error:
            reached = min((search.start or 0 for search in searches if search.pages_left), default=0)
            if reached and not self._settings.no_cache:
                raise ServiceError(f"{error} The cache already has enough for --results {reached}.") from None
            raise

    def _confirm(self, searches: Sequence[Search]) -> None:
        """A run that has every page goes on without this, if the service or the key is not to be had."""
        needed = self._requests(len(self._fetcher.doubts(search)) for search in searches)
        try:
            self._afford(needed, f"It takes {needed:,} more requests.")
            self._fetcher.confirm(searches)
        except LexweightError as error:
            if any(search.pages_left for search in searches):
                raise
            self._confirming = False
            log.warning(f"Replies that are in doubt cannot be confirmed now. {error}")

    def _requests(self, pages: Iterable[int]) -> int:
        return math.ceil(sum(pages) / self._engine.batch)

    def _afford(self, requests: int, estimate: str) -> None:
        spending = self._client.sent + requests
        if self._engine.paid and self._settings.max_requests is None and spending > _UNASKED_SPENDING:
            raise ServiceError(
                f"{estimate} {self._settings.engine} may charge for each. To go ahead, give --max-requests "
                f"{spending} or another limit, or ask for fewer --results."
            )

    def _duration(self, requests: int) -> str:
        seconds = requests / (self._settings.rate or self._engine.rate)
        pace = f" At the allowed rate they take {seconds / 60:,.0f} minutes." if seconds >= 90 else ""
        texts = " Whole texts need one more request for each distinct result."
        return pace + (texts if self._fetches_texts else "")

    @contextmanager
    def _resumable(self) -> Iterator[None]:
        """Tell the user of a run that stops what becomes of its work."""
        self._finished = False
        kept = "" if self._settings.no_cache else " What was fetched is kept, and the same command resumes."
        try:
            yield
        except KeyboardInterrupt:
            log.warning(f"Interrupted.{kept}")
            raise
        except ServiceError as error:
            raise ServiceError(f"{error}{kept if self._client.sent else ''}") from None
        self._finished = True

    def _with_pages(self, queries: Sequence[Query], answers: Sequence[Answer]) -> Results:
        hits = [hit for answer in answers if not isinstance(answer, Failure) for hit in answer]
        whole = (page or hit for hit, page in zip(hits, self.full_texts(hits), strict=True))
        pages = [
            [] if isinstance(answer, Failure) else list(islice(whole, len(answer))) for answer in answers
        ]
        results, lacking = prefer_pages(queries, answers, pages, self._language)
        self._provenance.note_texts_without_term(lacking)
        return results


def _answer(worded: Sequence[Wording], searches: Sequence[Search], depth: int) -> Answer:
    for search in searches:
        if search.failure:
            return Failure(str(search.failure))
    found = (
        islice(search.hits.values(), wording.depth(depth))
        for wording, search in zip(worded, searches, strict=True)
    )
    return merge(zip(worded, found, strict=True), depth) if worded[1:] else list(next(found))
