"""The one way in for lexicons."""

import gc
import logging
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from itertools import chain
from operator import attrgetter
from os import PathLike
from pathlib import Path

from lexweight.common.errors import InputError, unreadable
from lexweight.common.inputs import LexiconInput
from lexweight.lexicons.categories import with_categories
from lexweight.lexicons.formats import FORMATS, format_of, load
from lexweight.lexicons.formats.unread import refuse_unread
from lexweight.lexicons.from_memory import given_terms
from lexweight.lexicons.lexicon import Lexicon, Term
from lexweight.lexicons.notations import without_notations
from lexweight.lexicons.reading import (
    MAX_BYTES,
    MAX_TERM_LENGTH,
    Entries,
    LexiconFile,
    capped,
    check_columns,
)
from lexweight.settings.base import LexiconSettings
from lexweight.tables import cells
from lexweight.tables.headings import CATEGORY, OTHER_IDS

log = logging.getLogger(__name__)

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
# Besides spaces: what fixed-width exports, joined files, web pages and DOS leave around a term.
_PADDING = " \0\ufeff\u200b\x1a"


@contextmanager
def _uncollected() -> Iterator[None]:
    """Terms hold no cycles, and looking for some among so many new objects would take a third of the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@_uncollected()
def load_lexicon(given: LexiconInput, settings: LexiconSettings) -> Lexicon:
    """Read a file in any format or standard input (`-`), or take terms that are in memory."""
    known = getattr(given, "lexicon", given)  # a weighted lexicon knows what it was made from
    if isinstance(known, Lexicon):
        entries = [term for part in known.categories or [known] for term in part.terms]
        if known.rivals and not settings.category:
            return replace(known, terms=_terms(entries, settings))
        pooled = replace(known, terms=_terms(entries, settings), categories=())
        return with_categories(pooled, entries, settings, partial(_terms, settings=settings))
    if isinstance(given, str | PathLike):
        path = None if str(given) == "-" else Path(given).expanduser()
        name, file = path.stem if path else "stdin", _open(path, settings)
        found = _entries(file, path.suffix if path else "")
    else:
        name, path = "lexicon", None
        file = LexiconFile("The frame" if hasattr(given, "columns") else "The list", b"", settings)
        found = given_terms(given, file)
    tidied = [
        term for line, entry in capped(found, file.place) if (term := _tidy(entry, file.place, line)).label
    ]
    if not tidied:
        raise InputError(
            f"{file.place} has no terms. Give one on each line, or one in each row under a header."
        )
    columns = set(chain.from_iterable(map(attrgetter("row"), tidied)))
    check_columns(len(columns), file.place)
    listed = without_notations(tidied, columns)
    _check_letters(listed, file)
    terms = _terms(listed, settings)
    if "provenance" in columns:
        file.note_provenance(
            next(filter(None, (term.row.get("provenance") for term in terms)), "").split("; ")
        )
    pooled = Lexicon(name, terms, path, file.made_for, version=file.made_by, original=file.original)
    lexicon = with_categories(pooled, listed, settings, partial(_terms, settings=settings))
    if len(terms) < len(listed) and not (lexicon.categories or settings.category):
        _warn_of_repeats(listed, file.place)
    return lexicon


def _open(path: Path | None, settings: LexiconSettings) -> LexiconFile:
    place = str(path or "Standard input")
    try:
        if path and path.stat().st_size > MAX_BYTES:
            raise _too_large(place)
        with path.open("rb") if path else nullcontext(sys.stdin.buffer) as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise unreadable(Path(place), error) from None
    if len(data) > MAX_BYTES:
        raise _too_large(place)
    return LexiconFile(place, data, settings)


def _too_large(place: str) -> InputError:
    return InputError(f"{place} is over {MAX_BYTES // 10**6} MB, the limit for a lexicon. Split it.")


def _entries(file: LexiconFile, suffix: str) -> Entries:
    if not file.data or file.data.isspace():
        return iter(())
    refuse_unread(file.place, suffix, file.data)
    is_workbook = file.data.startswith(_WORKBOOK_STARTS)
    format = FORMATS["xlsx"] if is_workbook else format_of(suffix, file.data)
    if format.is_unicode:
        file.read_as_unicode()
    entries: Entries = load(format.reader)(file)
    return entries


def _check_letters(entries: Sequence[Term], file: LexiconFile) -> None:
    """A stray byte spoils one term. Where it spoils every term beyond ASCII, the encoding is another."""
    spoilt = [term.label for term in entries if "\ufffd" in term.label]
    if not spoilt:
        return
    cause = f"{file.place}: {spoilt[0]!r:.60} has an unreadable character (terms with one: {len(spoilt):,})."
    if "\ufffd".encode() not in file.data and len(spoilt) == sum(
        not term.label.isascii() for term in entries
    ):
        raise InputError(f"{cause} Save the file as UTF-8, or name its encoding with --encoding.")
    log.warning(f"{cause} Correct it, since no text has that term.")


def _terms(entries: Sequence[Term], settings: LexiconSettings) -> tuple[Term, ...]:
    """One term for each label."""
    terms = {term.label: term for term in entries}
    if len(terms) < len(entries):
        terms.update((label, _merged(same)) for label, same in _repeats(entries).items())
    return tuple(terms.values()) if settings.alternatives else _without_alternatives(terms.values())


def _repeats(entries: Iterable[Term]) -> dict[str, list[Term]]:
    firsts: dict[str, Term] = {}
    repeats: dict[str, list[Term]] = {}
    for term in entries:
        if (first := firsts.setdefault(term.label, term)) is not term:
            repeats.setdefault(term.label, [first]).append(term)
    return repeats


def _warn_of_repeats(entries: Sequence[Term], place: str) -> None:
    if differing := [label for label, same in _repeats(entries).items() if _differ(same)]:
        log.warning(
            f"{place}: entries with the same term are weighed as one, with the columns of the first "
            f"({len(differing):,}, such as {differing[0]!r:.60}). Further ids are kept in {OTHER_IDS}."
        )


def _merged(same: Sequence[Term]) -> Term:
    """The first, with the alternatives, ids and categories of them all."""
    ids = (id for term in same for id in (term.id, *cells.split(term.row.get(OTHER_IDS, ""))))
    id, *others = list(dict.fromkeys(filter(None, ids))) or [""]
    alternatives = dict.fromkeys(chain.from_iterable(term.alternatives for term in same))
    categories = dict.fromkeys(filter(None, (term.row.get(CATEGORY) for term in same)))
    joined = {OTHER_IDS: cells.join(others), CATEGORY: " | ".join(categories)}
    row = {**same[0].row, **{name: cell for name, cell in joined.items() if cell}}
    places = dict.fromkeys(chain.from_iterable(term.places for term in same))
    return replace(same[0], alternatives=tuple(alternatives), id=id, row=row, places=tuple(places))


def _differ(same: Sequence[Term]) -> bool:
    first, *others = ((term.id, {**term.row, CATEGORY: ""}) for term in same)
    return any(other != first for other in others)


def _tidy(term: Term, place: str, line: int) -> Term:
    label = _label(term.label, place, line)
    if label == term.label and not term.alternatives:
        return term
    others = dict.fromkeys(_label(other, place, line) for other in term.alternatives)
    alternatives = tuple(other for other in others if other and other != label)
    if (label, alternatives) == (term.label, term.alternatives):
        return term
    return Term(label, alternatives, term.id, term.row, term.wording, term.places)


def _label(text: str, place: str, line: int) -> str:
    label = text.strip().strip(_PADDING).strip()
    if len(label) > MAX_TERM_LENGTH:
        raise InputError(
            f"{f'{place}, line {line}' if line else place}: the term {label[:30]!r}... is {len(label):,} "
            f"characters long, and the limit is {MAX_TERM_LENGTH:,}. "
            "Give one term on each line, or check --column."
        )
    return label


def _without_alternatives(terms: Iterable[Term]) -> tuple[Term, ...]:
    return tuple(replace(term, alternatives=()) if term.alternatives else term for term in terms)
