"""Making a language's tables on other cores, on its first use."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from lexweight.common.batches import CORES
from lexweight.common.processes import meanwhile
from lexweight.text.dictionaries import inflections, inflections_path
from lexweight.text.frequency import general_frequencies
from lexweight.text.language import Language
from lexweight.text.rates import rates_path
from lexweight.text.tables import being_made


@contextmanager
def preparing(language: Language) -> Iterator[None]:
    """Processes make the tables while this one runs the block, since the work is all in Python.

    Whatever needs a table waits for its process, and makes it itself if the process fails.
    """
    jobs = {}
    if language.cache and CORES > 1:
        if language.has_dictionary:
            jobs[_make_inflections] = [inflections_path(language.code, language.cache)]
        jobs[_make_rates] = [rates_path(language.code, language.cache, name) for name in ("words", "forms")]
    with ExitStack() as running:
        waits = []
        for make, paths in jobs.items():
            if not paths[0].exists():
                waits.append(running.enter_context(meanwhile(make, language)))
                being_made.update(dict.fromkeys(paths, waits[-1]))
        yield
        for wait in waits:
            wait()


def _make_inflections(language: Language) -> None:
    inflections(language.code, language.cache)


def _make_rates(language: Language) -> None:
    general_frequencies([], language)
