"""From settings to the source that they name."""

import logging
from collections.abc import Sequence
from contextlib import AbstractContextManager, closing

from lexweight.collect.corpora import corpus_at
from lexweight.errors import DryRun, InputError
from lexweight.lexicon import Lexicon
from lexweight.search.index import open_index
from lexweight.search.local import LocalSource
from lexweight.search.source import Source
from lexweight.settings.source import SourceSettings
from lexweight.text.language import Language

log = logging.getLogger(__name__)


def open_source(settings: SourceSettings, lexicons: Sequence[Lexicon]) -> AbstractContextManager[Source]:
    if bool(settings.corpus) == bool(settings.engine):
        raise InputError(
            "Say where to search, in one way: --corpus PATH for your own texts, or --engine NAME "
            "(--engine starter needs no network)."
        )
    language = Language(settings.language, settings.cache)
    if settings.corpus or settings.engine == "starter":
        return closing(_local_source(settings, language, lexicons))
    from lexweight.collect.web import open_web_source

    return closing(open_web_source(settings, language))


def _local_source(settings: SourceSettings, language: Language, lexicons: Sequence[Lexicon]) -> Source:
    if settings.url:
        raise InputError("--url is the address of a service, and a local corpus has none. Leave it out.")
    corpus = corpus_at(settings.corpus, settings, lexicons)
    if settings.corpus:
        about = {"engine": "local", "corpus": ", ".join(path.name or str(path) for path in settings.corpus)}
    else:
        about = {"engine": "starter", "corpus": "Wikipedia's vital articles (CC BY-SA)"}
        log.info(
            "The starter corpus is small. For real work, give --corpus with your texts, or a web --engine."
        )
    if settings.dry_run:
        raise DryRun("A local corpus needs no requests.")
    index = open_index(corpus, language, settings.cache)
    return LocalSource(index, language, about, pages=settings.evidence == "pages")
