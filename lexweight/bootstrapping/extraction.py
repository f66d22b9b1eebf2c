"""`extract`: a first lexicon from texts."""

import logging
from itertools import islice
from typing import Any

from lexweight.bootstrapping.listing import DocumentsInput, Listing, Texts
from lexweight.bootstrapping.termhood import Candidate, key_terms
from lexweight.document import titled
from lexweight.errors import InputError, NoEvidenceError
from lexweight.files import check_outputs, write_files
from lexweight.formats.cells import delimited
from lexweight.settings.bootstrapping import ExtractSettings
from lexweight.text.frequency import general_frequencies
from lexweight.text.language import Language

log = logging.getLogger(__name__)
_MOST_CHARACTERS = 1_000_000_000  # the texts are held in memory, which takes many times their size
# Under this name, an abbreviation is read back as another label of its term.
_HEADER = (*Candidate._fields[:-1], "alternatives")


def extract(documents: DocumentsInput, **options: Any) -> Listing[Candidate]:
    """The key terms of documents, given as a path or a list of texts, best first."""
    settings = ExtractSettings.of(options)
    if settings.min_words > settings.max_words:
        raise InputError(f"--min-words is above --max-words ({settings.max_words}). Change one of them.")
    given, language = Texts.of(documents), Language(settings.language, settings.cache)
    paths = (settings.out / f"{given.name}.terms.tsv",) if settings.writes else ()
    check_outputs(paths, [*given.paths, *settings.reference])
    if not settings.reference and general_frequencies([], language) is None:
        log.warning(
            f"There is no list of word frequencies for {language.code!r}. A --reference stands in for one."
        )
    texts, reference = (_read(own, settings) for own in (given, Texts(settings.reference)))
    sizes = range(settings.min_words, settings.max_words + 1)
    terms = list(islice(key_terms(texts, reference, language, sizes), settings.top))
    if not terms:
        usual = "the reference" if reference else "general language"
        raise NoEvidenceError(
            f"No term recurs in {given.name} more than in {usual}. "
            f"Give more text, and check that it is in {language.code!r} (--language)."
        )
    write_files(dict.fromkeys(paths, delimited([_HEADER, *terms], "\t")))
    return Listing(terms, paths)


def _read(given: Texts, settings: ExtractSettings) -> list[str]:
    texts, size = [], 0
    for document in given.read(settings):
        texts.append(titled(document.title, document.text))
        size += len(texts[-1])
        if size > _MOST_CHARACTERS:
            raise InputError(f"{given.name} has over {_MOST_CHARACTERS:,} characters. Give a sample of it.")
    return texts
