"""`index`: loading documents into OpenSearch, laid out so that it finds about what the matcher would."""

import logging
import re
from contextlib import closing
from typing import Any, NamedTuple, Unpack

import orjson
from requests import Request
from xxhash import xxh3_128_hexdigest

from lexweight.common.batches import batches
from lexweight.common.errors import InputError
from lexweight.common.inputs import DocumentsInput
from lexweight.common.terminal import progress
from lexweight.corpora.document import Document
from lexweight.corpora.load import load_corpus
from lexweight.search.engine import Busy, Reply
from lexweight.search.engines import without_login
from lexweight.search.engines.opensearch import OpenSearch, cause
from lexweight.search.web.client import Client
from lexweight.search.web.pacing import in_parallel
from lexweight.settings.keywords import IndexOptions
from lexweight.settings.search import IndexSettings, SourceSettings
from lexweight.text.passages import passages

log = logging.getLogger(__name__)
_BATCH_BYTES = 4_000_000
Entry = tuple[str, bytes]  # a document's id, and its lines in a bulk request
_UNSPACED = r"\p{IsHan}\p{IsHiragana}\p{IsKatakana}\p{IsThai}"
# The standard tokenizer reads `C++` as `c`, and `l'étoile` as one word.
_TOKEN = rf"[{_UNSPACED}]|[\p{{L}}\p{{M}}\p{{N}}&&[^{_UNSPACED}]]+(?:[+#]+(?![\p{{L}}\p{{N}}]))?"
_ACCENTS = r"[\u0300-\u036f\u0591-\u05c7\u064b-\u0652]"
# The lightest there are, since `universe` must not find `university`.
_STEMMERS = {
    "de": "light_german",
    "en": "light_english",
    "es": "light_spanish",
    "fi": "light_finnish",
    "fr": "minimal_french",
    "hu": "light_hungarian",
    "it": "light_italian",
    "nb": "light_norwegian",
    "no": "light_norwegian",
    "pt": "minimal_portuguese",
    "ru": "light_russian",
    "sv": "light_swedish",
}


class Loaded(NamedTuple):
    url: str
    documents: int  # loaded now or found there already
    total: int  # in the index
    refused: dict[str, str]  # id -> why


class _Loader(OpenSearch):
    permissions = "the action groups crud and manage on the index, and indices:data/write/bulk on the cluster"


def index(documents: DocumentsInput, **options: Unpack[IndexOptions]) -> Loaded:
    """Load documents into the OpenSearch index at `url`, which is created if need be."""
    settings = IndexSettings.of(options)
    corpus = load_corpus(documents, settings, any_language=True)
    settings = settings.in_language(corpus.language, "The texts are in")
    source = SourceSettings.of({"engine": "opensearch", "url": settings.url, "timeout": 300})
    engine = _Loader(source, without_login(settings.url))
    if not re.fullmatch(r"[^_.*,%][^*,%]*", engine.url.rpartition("/")[2]):
        raise InputError("--url must end in the name of one index, with no wildcard.")
    # Reading is quick beside loading, and a bad line should be found before the index is touched.
    count = sum(1 for _ in corpus.documents())
    refused: dict[str, str] = {}
    with closing(Client(engine)) as client, progress("Loading", "documents", count) as advance:
        _prepare(client, settings)
        numbered = enumerate(corpus.documents(), _total(client))
        entries = ((document.id, bulk_entry(document, order)) for order, document in numbered)

        def load(batch: list[Entry]) -> None:
            refused.update(_load(client, engine, batch.copy()))
            advance(len(batch))

        in_parallel(
            load, batches(entries, _BATCH_BYTES, lambda entry: len(entry[1])), client.workers, client.halt
        )
        total = _total(client)
    for id, reason in list(refused.items())[:5]:
        log.warning(f"The cluster refused the document {id!r}: {reason!r}")
    return Loaded(engine.url, count - len(refused), total, refused)


def _prepare(client: Client, settings: IndexSettings) -> None:
    url = client.engine.url
    mappings = client.call(Request("GET", f"{url}/_mapping"), _mappings, accept=[404])
    languages = {mapping.get("_meta", {}).get("lexweight_language") for mapping in mappings}
    if mappings and settings.replace:
        if None in languages:
            raise InputError(f"lexweight did not make {url}, so it will not delete it. Choose another name.")
        client.call(Request("DELETE", url), lambda reply: None, accept=[404])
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

    if client.call(request, read, accept=[413]):
        return refused
    if len(batch) == 1:
        return refused | {batch[0][0]: "It is larger than the cluster takes."}
    return refused | _load(client, engine, batch[::2]) | _load(client, engine, batch[1::2])


def layout(language: str, shards: int, replicas: int) -> dict[str, Any]:
    """The body of the request that creates an index. No stop word is dropped: a phrase needs them all."""
    filters = {"accents": {"type": "pattern_replace", "pattern": _ACCENTS, "replacement": ""}}
    if language in _STEMMERS:
        filters["inflection"] = {"type": "stemmer", "language": _STEMMERS[language]}
    analysis = {
        "tokenizer": {"words": {"type": "pattern", "pattern": _TOKEN, "group": 0}},
        "filter": filters,
        "analyzer": {"default": {"tokenizer": "words", "filter": ["lowercase", "asciifolding", *filters]}},
    }
    stored = {"type": "text", "index": False}
    fields = {
        "title": {"type": "text"},
        "text": {"type": "text", "index_options": "offsets"},  # for quick passages, at any length
        "url": stored,
        "short_text": stored,
        "corpus_order": {"type": "long"},
    }
    return {
        "settings": {"number_of_shards": shards, "number_of_replicas": replicas, "analysis": analysis},
        "mappings": {"_meta": {"lexweight_language": language}, "properties": fields},
    }


def bulk_entry(document: Document, order: int) -> bytes:
    """Named after its content, so that loading it again changes nothing and no other can replace it."""
    # Taking an id from other fields too would rename, and so repeat, the documents of existing indexes.
    own = document.id if any(name.lower() == "id" for name in document.fields) else ""
    digest = xxh3_128_hexdigest(orjson.dumps([own, document.url, document.title, document.text]))
    source = {"title": document.title, "url": document.url, "text": document.text, "corpus_order": order}
    if len(passages(document.text)) == 1:  # its own snippet, as in a local corpus
        source["short_text"] = document.text
    return (
        orjson.dumps({"create": {"_id": f"{own[:100]}@{digest}".lstrip("@")}}) + b"\n" + orjson.dumps(source)
    )
