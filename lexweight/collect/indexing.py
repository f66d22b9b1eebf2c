"""`index`: loading documents into OpenSearch."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from requests import Request

from lexweight.collect.client import Client
from lexweight.collect.corpora import Location, as_paths
from lexweight.collect.pacing import in_parallel
from lexweight.errors import InputError
from lexweight.formats.documents import read_documents
from lexweight.progress import progress
from lexweight.search.engine import Busy, Reply
from lexweight.search.engines import without_login
from lexweight.search.engines.opensearch import OpenSearch, cause
from lexweight.search.engines.opensearch_mapping import bulk_entry, layout
from lexweight.settings.index import IndexSettings
from lexweight.settings.source import SourceSettings

log = logging.getLogger(__name__)
_BATCH_BYTES = 4_000_000
Entry = tuple[str, bytes]  # a document's id, and its lines in a bulk request


class Loaded(NamedTuple):
    url: str
    documents: int  # loaded now or found there already
    total: int  # in the index
    refused: dict[str, str]  # id -> why


class _Loader(OpenSearch):
    def check(self, reply: Reply) -> None:
        """A missing index and a batch too large are answers here."""
        if reply.status != 413 and not cause(reply.data).startswith("index_not_found"):
            super().check(reply)


def index(documents: Location | Sequence[Location], **options: Any) -> Loaded:
    """Load documents into the OpenSearch index at `url`, which is created if need be."""
    settings = IndexSettings.of(options)
    paths = as_paths(documents)
    source = SourceSettings.of({"engine": "opensearch", "url": settings.url, "timeout": 300})
    engine = _Loader(source, without_login(settings.url))
    if not re.fullmatch(r"[^_.*,%][^*,%]*", engine.url.rpartition("/")[2]):
        raise InputError("--url must end in the name of one index, with no wildcard.")
    # Reading is quick beside loading, and a bad line should be found before the index is touched.
    count = sum(1 for _ in read_documents(paths, settings.encoding))
    refused: dict[str, str] = {}
    with closing(Client(engine)) as client, progress("Loading", "documents", count) as advance:
        _prepare(client, settings)
        numbered = enumerate(read_documents(paths, settings.encoding), _total(client))
        entries = ((document.id, bulk_entry(document, order)) for order, document in numbered)

        def load(batch: list[Entry]) -> None:
            refused.update(_load(client, engine, batch.copy()))
            advance(len(batch))

        in_parallel(load, _batches(entries), client.workers, client.halt)
        total = _total(client)
    for id, reason in list(refused.items())[:5]:
        log.warning(f"The cluster refused the document {id!r}: {reason!r}")
    return Loaded(engine.url, count - len(refused), total, refused)


def _prepare(client: Client, settings: IndexSettings) -> None:
    url = client.engine.url
    mappings = client.call(Request("GET", f"{url}/_mapping"), _mappings)
    languages = {mapping.get("_meta", {}).get("lexweight_language") for mapping in mappings}
    if mappings and settings.replace:
        if None in languages:
            raise InputError(f"lexweight did not make {url}, so it will not delete it. Choose another name.")
        client.call(Request("DELETE", url), lambda reply: None)
    elif others := languages - {None, settings.language}:
        raise InputError(f"{url} is for the language {others.pop()!r}. Give that --language, or --replace.")
    if settings.replace or not mappings:
        body = layout(settings.language, settings.shards, settings.replicas)
        client.call(Request("PUT", url, json=body), lambda reply: reply.data["acknowledged"])


def _mappings(reply: Reply) -> list[dict[str, Any]]:
    return [index["mappings"] for index in reply.data.values()] if reply.status == 200 else []


def _total(client: Client) -> int:
    client.call(Request("POST", f"{client.engine.url}/_refresh"), lambda reply: None)
    return client.call(Request("GET", f"{client.engine.url}/_count"), lambda reply: int(reply.data["count"]))


def _batches(entries: Iterable[Entry]) -> Iterator[list[Entry]]:
    batch, size = [], 0
    for entry in entries:
        batch.append(entry)
        size += len(entry[1])
        if size >= _BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _load(client: Client, engine: OpenSearch, batch: list[Entry]) -> dict[str, str]:
    """Give the documents that the cluster refused, each with the reason."""
    refused = {}
    request = engine.lines("/_bulk", (lines for _, lines in batch))

    def read(reply: Reply) -> bool:
        if reply.status == 413:
            return False
        again = []
        for entry, item in zip(batch, reply.data["items"], strict=True):
            (outcome,) = item.values()
            if outcome["status"] in (403, 429) or outcome["status"] >= 500:
                again.append((entry, cause(outcome)))
            elif outcome["status"] >= 400 and outcome["status"] != 409:  # 409: it is there already
                refused[entry[0]] = cause(outcome)
        if again:
            batch[:] = [entry for entry, _ in again]
            request.data = engine.lines("/_bulk", (lines for _, lines in batch)).data
            raise Busy(again[0][1])
        return True

    if client.call(request, read):
        return refused
    if len(batch) == 1:
        return refused | {batch[0][0]: "It is larger than the cluster takes."}
    return refused | _load(client, engine, batch[::2]) | _load(client, engine, batch[1::2])
