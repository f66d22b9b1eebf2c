"""From settings to the source that they name."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from lexweight.common.errors import DryRun, InputError
from lexweight.corpora.corpus import Corpus
from lexweight.corpora.load import load_reference, own_or_starter
from lexweight.lexicons.lexicon import Lexicon
from lexweight.search.local.index import open_index
from lexweight.search.local.source import LocalSource
from lexweight.search.source import Source
from lexweight.settings.search import SourceSettings
from lexweight.settings.weighing import RankingSettings
from lexweight.text.language import Language

log = logging.getLogger(__name__)


class Origin:
    """Where a run will search. Until it is opened nothing is indexed or sent, so outputs can be checked."""

    def __init__(self, settings: SourceSettings, lexicons: Sequence[Lexicon]) -> None:
        if (settings.corpus is None) != bool(settings.engine):
            raise InputError(
                "Say where to search, in one way: --corpus PATH for your own texts, or --engine NAME "
                "(--engine starter needs no network)."
            )
        self._settings, self.corpus = settings, None
        self.inputs: list[Path | None] = [lexicon.path for lexicon in lexicons]  # that no output may replace
        if settings.is_local:
            if settings.url:
                raise InputError(
                    "--url is the address of a service, and a local corpus has none. Leave it out."
                )
            self.corpus = own_or_starter(settings.corpus, bool(settings.engine), settings, skip=self.inputs)
            self.inputs += self.corpus.paths
        self._reference = None
        if isinstance(settings, RankingSettings) and settings.reference is not None:
            self._reference = load_reference(settings.reference, settings)
            self.inputs += self._reference.paths

    @contextmanager
    def open(self) -> Iterator[Source]:
        language = Language.of(self._settings)
        with closing(self._source(language)) as source:
            if self._reference:
                index = open_index(self._reference, language, self._settings.cache)
                source.reference = LocalSource(index, language, {"corpus": _named(self._reference)})
            yield source

    def _source(self, language: Language) -> Source:
        settings = self._settings
        if not self.corpus:
            from lexweight.search.web.source import open_web_source

            return open_web_source(settings, language)
        if settings.engine:
            about = {"engine": "starter", "corpus": "Wikipedia's vital articles (CC BY-SA)"}
            log.info(
                "The starter corpus is small. For real work, give --corpus with your texts, "
                "or a web --engine."
            )
        else:
            about = {"engine": "local", "corpus": _named(self.corpus)}
        if settings.dry_run:
            raise DryRun("A local corpus needs no requests.")
        index = open_index(self.corpus, language, settings.cache)
        return LocalSource(index, language, about, pages=settings.evidence == "pages")


def _named(corpus: Corpus) -> str:
    return ", ".join(path.name or str(path) for path in corpus.paths) or "documents in memory"
