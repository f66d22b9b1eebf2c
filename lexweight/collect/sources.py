"""From settings to the source that they name."""

from contextlib import AbstractContextManager, closing

from lexweight.collect.corpora import corpus_at
from lexweight.errors import DryRun, InputError
from lexweight.search.index import open_index
from lexweight.search.local import LocalSource
from lexweight.search.source import Source
from lexweight.settings.source import SourceSettings
from lexweight.text.language import Language


def open_source(settings: SourceSettings) -> AbstractContextManager[Source]:
    if bool(settings.corpus) == bool(settings.engine):
        raise InputError(
            "Say where to search, in one way: --corpus PATH for your own texts, or --engine NAME "
            "(--engine starter needs no network)."
        )
    language = Language(settings.language, settings.cache)
    if settings.corpus or settings.engine == "starter":
        return closing(_local_source(settings, language))
    from lexweight.collect.web import open_web_source

    return closing(open_web_source(settings, language))


def _local_source(settings: SourceSettings, language: Language) -> Source:
    corpus = corpus_at(settings.corpus, settings)
    if settings.corpus:
        about = {"engine": "local", "corpus": ", ".join(path.name or str(path) for path in settings.corpus)}
    else:
        about = {"engine": "starter", "corpus": "Wikipedia's vital articles (CC BY-SA)"}
    if settings.dry_run:
        raise DryRun("A local corpus needs no requests.")
    index = open_index(corpus, language, settings.cache)
    return LocalSource(index, language, about, pages=settings.evidence == "pages")
