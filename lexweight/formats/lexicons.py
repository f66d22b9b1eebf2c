"""Reading lexicons."""

import logging
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from itertools import chain
from os import PathLike
from pathlib import Path

from lexweight.errors import InputError, unreadable
from lexweight.formats import cells
from lexweight.formats.headings import OTHER_IDS
from lexweight.formats.limits import MAX_BYTES, MAX_TERM_LENGTH, capped, check_columns
from lexweight.formats.reading import Entries, LexiconFile
from lexweight.formats.registry import FORMATS, format_of, load
from lexweight.lexicon import Lexicon, Term
from lexweight.settings.base import LexiconSettings

log = logging.getLogger(__name__)
LexiconInput = str | PathLike[str] | Iterable[str] | Lexicon

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_GZIP_START = b"\x1f\x8b"
_RTF_START = b"{\\rtf"
# Besides spaces: what fixed-width exports, joined files, web pages and DOS leave around a term.
_PADDING = " \0\ufeff\u200b\x1a"
_SURROGATE = re.compile("[\ud800-\udfff]")


def load_lexicon(given: LexiconInput, settings: LexiconSettings) -> Lexicon:
    """Read a file in any format, standard input (`-`) or a list of strings."""
    if isinstance(given, Lexicon):
        return given if settings.alternatives else replace(given, terms=_without_alternatives(given.terms))
    if not isinstance(given, str | PathLike):
        return Lexicon("lexicon", _terms(_strings(given), "The list", settings))
    path = None if str(given) == "-" else Path(given).expanduser()
    file = _open(path, settings)
    terms = _terms(_entries(file, path.suffix if path else ""), file.place, settings)
    return Lexicon(path.stem if path else "stdin", terms, path)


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
    if file.data.startswith(_GZIP_START):
        raise InputError(f"{file.place} is a binary file, packed with gzip. Unpack it first.")
    if file.data.startswith(_RTF_START):
        raise InputError(f"{file.place} is rich text (RTF). Save it as plain text.")
    is_workbook = file.data.startswith(_WORKBOOK_STARTS)
    format = FORMATS["xlsx"] if is_workbook else format_of(suffix, lambda: file.text)
    entries: Entries = load(format.reader)(file)
    return entries


def _strings(labels: Iterable[object]) -> Entries:
    for number, label in enumerate(labels, 1):
        if not isinstance(label, str) or _SURROGATE.search(label):
            raise InputError(f"Item {number} of the list is {label!r:.60}, which is not text. Give strings.")
        yield 0, Term(str(label))


def _terms(entries: Entries, place: str, settings: LexiconSettings) -> tuple[Term, ...]:
    """One term for each label."""
    terms: dict[str, Term] = {}
    repeats: dict[str, list[Term]] = {}
    for line, entry in capped(entries, place):
        term = _tidy(entry, place, line)
        if term.label and (first := terms.setdefault(term.label, term)) is not term:
            repeats.setdefault(term.label, [first]).append(term)
    terms.update((label, _merged(same)) for label, same in repeats.items())
    if not terms:
        raise InputError(f"{place} has no terms. Give one on each line, or one in each row under a header.")
    check_columns(len(set(chain.from_iterable(term.row for term in terms.values()))), place)
    if differing := [label for label, same in repeats.items() if _differ(same)]:
        log.warning(
            f"{place}: entries with the same term are weighed as one, with the columns of the first "
            f"({len(differing):,}, such as {differing[0]!r:.60}). Further ids are kept in {OTHER_IDS}."
        )
    return tuple(terms.values()) if settings.alternatives else _without_alternatives(terms.values())


def _merged(same: Sequence[Term]) -> Term:
    """The first, with the alternatives and the ids of them all."""
    ids = (id for term in same for id in (term.id, *cells.split(term.row.get(OTHER_IDS, ""))))
    id, *others = list(dict.fromkeys(filter(None, ids))) or [""]
    alternatives = dict.fromkeys(chain.from_iterable(term.alternatives for term in same))
    row = {**same[0].row, OTHER_IDS: cells.join(others)} if others else same[0].row
    return Term(same[0].label, tuple(alternatives), id, row)


def _differ(same: Sequence[Term]) -> bool:
    return any((term.id, term.row) != (same[0].id, same[0].row) for term in same)


def _tidy(term: Term, place: str, line: int) -> Term:
    label = _label(term.label, place, line)
    if label == term.label and not term.alternatives:
        return term
    others = dict.fromkeys(_label(other, place, line) for other in term.alternatives)
    return Term(label, tuple(other for other in others if other and other != label), term.id, term.row)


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
