"""The whole texts of hits, from the cache, the service or the web. Each is fetched once."""

import re
import time
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from lexweight.common.batches import batches
from lexweight.common.errors import ServiceError
from lexweight.common.terminal import Advance, progress
from lexweight.search.engine import Refused
from lexweight.search.source import Hit
from lexweight.search.web.cache import Cache, StoredText
from lexweight.search.web.client import Client, Unanswered
from lexweight.search.web.crawler import Crawler, NoPage
from lexweight.search.web.pacing import in_parallel
from lexweight.search.web.paging import cache_key, clean

PAGES = "pages"  # what texts from the web are cached under, whichever engine found them
_HOSTS_AT_ONCE = 32
_MOST_UNANSWERED = 3  # in a row, before it is taken for an outage
_PROBLEM_LASTS = 7 * 86400  # seconds for which one that two runs met is believed
_WORDS_COMPARED = 50  # about a snippet's worth


class Texts:
    def __init__(self, client: Client, cache: Cache, edition: str) -> None:
        self._client, self._engine, self._cache, self._edition = client, client.engine, cache, edition
        self._crawler = Crawler(client.engine.settings, client.halt)
        self._begun = time.time()

    def of(self, hits: Iterable[Hit]) -> dict[str, StoredText]:
        """By the hit's id."""
        documents = {hit.id: hit for hit in hits}
        keys = {id: self._key(hit) for id, hit in documents.items()}
        texts = {key: text for key in set(keys.values()) if (text := self._cached(key))}
        wanted = {key: documents[id] for id, key in keys.items() if key not in texts}
        if wanted and self._engine.settings.offline:
            raise ServiceError(
                f"The cache lacks {len(wanted):,} whole texts. Run without --offline, or count in snippets."
            )
        if wanted:
            fetch = self._from_web if self._engine.whole_text == "web" else self._from_service
            with progress("Fetching", "texts", len(wanted)) as advance:
                fetch(wanted, texts, advance)
        return {id: texts[key] for id, key in keys.items()}

    def close(self) -> None:
        self._crawler.close()

    def _key(self, hit: Hit) -> str:
        if self._engine.whole_text == "web":
            return hit.url.partition("#")[0]
        return cache_key(self._engine, self._edition, self._engine.request_text(hit))

    def _cached(self, key: str) -> StoredText | None:
        text = self._cache.text(key)
        if not text or self._cache.is_stale(text.fetched):
            return None
        settled = text.lasting and (not text.problem or text.fetched > self._begun - _PROBLEM_LASTS)
        return text if settled or text.fetched >= self._begun or self._engine.settings.offline else None

    def _keep(
        self, key: str, about: tuple[str, str], text: str, problem: str, may_last: bool = True
    ) -> StoredText:
        """A problem is believed only when a second run meets it, and never costs a better text."""
        earlier = self._cache.text(key)
        if earlier and earlier.text and problem and not (text and earlier.problem):
            return earlier
        lasting = not problem or bool(may_last and earlier and earlier.problem == problem)
        self._cache.store_text(key, about, stored := StoredText(time.time(), text, problem, lasting))
        return stored

    def _from_service(
        self, wanted: Mapping[str, Hit], texts: dict[str, StoredText], advance: Advance
    ) -> None:
        about = (self._engine.settings.engine or "", self._engine.url)
        unanswered = 0

        def fetch(keys: Sequence[str]) -> None:
            nonlocal unanswered
            requests = {key: self._engine.request_text(wanted[key]) for key in keys}
            for key, text in self._client.ask(requests, self._engine.parse_text):
                # One that failed in an earlier run too says nothing of the service.
                unanswered = unanswered + (not self._cache.text(key)) if isinstance(text, Unanswered) else 0
                if isinstance(text, Refused):
                    texts[key] = self._keep(key, about, "", str(text), may_last=False)
                else:
                    texts[key] = self._keep(key, about, clean(text), "" if text else "no main text")
                advance(1)
                if unanswered >= _MOST_UNANSWERED:
                    raise self._client.stop(f"{text}, for several texts in a row. Try again later.")

        in_parallel(fetch, batches(list(wanted), self._engine.batch), self._client.workers, self._client.halt)

    def _from_web(self, wanted: Mapping[str, Hit], texts: dict[str, StoredText], advance: Advance) -> None:
        def fetch(urls: list[str]) -> None:
            for url in urls:
                try:
                    text = clean(self._crawler.text(url))
                    doubt = "" if _bears_out(text, wanted[url].text) else "unlike its snippet"
                    texts[url] = self._keep(url, (PAGES, ""), text, doubt)
                except NoPage as problem:
                    texts[url] = self._keep(url, (PAGES, ""), "", str(problem), problem.may_last)
                advance(1)

        by_site = defaultdict(list)
        for url in wanted:
            by_site[url.partition("//")[2].partition("/")[0]].append(url)
        # A site gives a page a second, so the largest set the pace and start first.
        in_parallel(fetch, sorted(by_site.values(), key=len, reverse=True), _HOSTS_AT_ONCE, self._client.halt)


def _bears_out(text: str, snippet: str) -> bool:
    """Whether a page has half the words of its snippet, as a site's CAPTCHA or error page has not."""
    words, text = re.findall(r"\w+", snippet.casefold())[:_WORDS_COMPARED], text.casefold()
    return 2 * sum(word in text for word in words) >= len(words)
