"""Labels that start with their notation, as `N.03  Peoples` does. No text writes them so."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from lexweight.lexicons.lexicon import Term

_COLUMNS = ("notation", "Notation", "code", "Code")
_NEARLY_ALL = 0.9  # leaves room for a few labels that an editor forgot
_GAP = re.compile(r"[.:)]?\s+([-–—:]\s+)?(?=\S)")
_NUMBERED = re.compile(r"([A-Z]{1,3}\.?)?\d+(\.\d+)*(?=[.:)]?\s+([-–—:]\s+)?[^\W\d])")
_UNLIKE_A_QUANTITY = re.compile(r"^0\d|\.0\d|[A-Z]\.?\d+\.\d|[A-Z]\.\d|\d\.\d+\.\d")


def without_notations(terms: Sequence[Term], columns: Collection[str]) -> Sequence[Term]:
    """A label may start so by chance, as `T cell` does. So nearly all must, or a gap must set it off."""
    notations = _stated(terms, columns) or _evident(terms)
    if not notations:
        return terms
    gaps = {
        number: gap
        for number, notation in notations.items()
        if terms[number].label.startswith(notation)
        and (gap := _GAP.match(terms[number].label, len(notation)))
    }
    if len(gaps) < _NEARLY_ALL * len(notations):
        gaps = {n: gap for n, gap in gaps.items() if gap[0] != " " or _UNLIKE_A_QUANTITY.search(notations[n])}
    return [
        replace(term, wording=term.label[gaps[number].end() :]) if number in gaps else term
        for number, term in enumerate(terms)
    ]


def _stated(terms: Sequence[Term], columns: Collection[str]) -> dict[int, str]:
    for column in (name for name in _COLUMNS if name in columns):
        if stated := {n: term.row[column] for n, term in enumerate(terms) if term.row.get(column)}:
            return stated
    return {}


def _evident(terms: Sequence[Term]) -> dict[int, str]:
    """With no such column, every label must start with a number, and not as `21 cm` and `2.4 GHz` do."""
    found = {}
    for number, term in enumerate(terms):
        if not (notation := _NUMBERED.match(term.label)):
            return {}
        found[number] = notation[0]
    return found if any(map(_UNLIKE_A_QUANTITY.search, found.values())) else {}
