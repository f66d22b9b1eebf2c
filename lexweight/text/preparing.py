"""Making a language's tables on two cores, on its first use."""

from collections.abc import Iterator
from contextlib import contextmanager

from lexweight.common.batches import CORES
from lexweight.common.processes import meanwhile
from lexweight.text import dictionaries
from lexweight.text.frequency import general_frequencies
from lexweight.text.language import Language
from lexweight.text.tables import being_made


@contextmanager
def preparing(language: Language) -> Iterator[None]:
    """Another process makes the table of inflections, while this one reads the word list and runs the block.

    Whatever needs the table waits for that process, and makes it itself if the process fails.
    """
    code, cache = language.code, language.cache
    path = dictionaries.inflections_path(code, cache) if cache and language.has_dictionary else None
    if not path or path.exists() or CORES == 1:
        yield
        return
    # A process, since the work is all in Python.
    with meanwhile(_make_inflections, language) as being_made[path]:
        general_frequencies([], language)
        yield


def _make_inflections(language: Language) -> None:
    dictionaries.inflections(language.code, language.cache)
