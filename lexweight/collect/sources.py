"""From settings to the source that they name."""

from contextlib import AbstractContextManager, closing
from functools import partial

from lexweight.errors import DryRun, InputError
from lexweight.formats.documents import corpus_files, read_documents
from lexweight.search import starter
from lexweight.search.index import Corpus, open_index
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
    if settings.corpus:
        names = [path.name or str(path) for path in settings.corpus]
        files = [file for path in settings.corpus for file in corpus_files(path)]
        read = partial(read_documents, settings.corpus, settings.encoding)
        corpus = Corpus(", ".join(map(str, settings.corpus)), files, read, settings.encoding or "")
        about = {"engine": "local", "corpus": ", ".join(names)}
    else:
        file = starter.starter_file(language.code)
        corpus = Corpus("The starter corpus", [file], partial(starter.starter_documents, language.code))
        about = {"engine": "starter", "corpus": "Wikipedia's vital articles (CC BY-SA)"}
    if settings.dry_run:
        raise DryRun("A local corpus needs no requests.")
    index = open_index(corpus, language, settings.cache)
    return LocalSource(index, language, about, pages=settings.evidence == "pages")
