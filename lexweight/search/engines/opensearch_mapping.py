"""How `index` lays out an OpenSearch index, so that it finds about what the matcher would."""

from typing import Any

import orjson
from xxhash import xxh3_128_hexdigest

from lexweight.document import Document
from lexweight.text.passages import passages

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
    own = document.id if any(name.lower() == "id" for name in document.fields) else ""
    digest = xxh3_128_hexdigest(orjson.dumps([own, document.url, document.title, document.text]))
    source = {"title": document.title, "url": document.url, "text": document.text, "corpus_order": order}
    if len(passages(document.text)) == 1:  # its own snippet, as in a local corpus
        source["short_text"] = document.text
    return (
        orjson.dumps({"create": {"_id": f"{own[:100]}@{digest}".lstrip("@")}}) + b"\n" + orjson.dumps(source)
    )
