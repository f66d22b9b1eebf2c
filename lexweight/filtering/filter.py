"""`filter`: the documents of a dump that are on a theme."""

from typing import Unpack

from lexweight.common.inputs import DocumentsInput, LexiconInput
from lexweight.filtering.result import FilteredCorpus
from lexweight.filtering.run import Run
from lexweight.filtering.workers import open_workers
from lexweight.settings.filtering import FilterSettings
from lexweight.settings.keywords import FilterOptions


def filter(
    lexicon: LexiconInput, documents: DocumentsInput, **options: Unpack[FilterOptions]
) -> FilteredCorpus:
    """Keep the documents that are on a theme, which is first learned from the lexicon unless that is one."""
    settings = FilterSettings.of(options)
    with open_workers(settings, documents) as workers:
        return Run(lexicon, documents, settings, workers).result()
