"""A theme as a table that anyone can read and edit. Its column `role` is what says that it is one."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from os import PathLike
from typing import Any

from lexweight.common.errors import InputError
from lexweight.common.inputs import LexiconInput
from lexweight.corpora.fields import field_named
from lexweight.filtering.theme import Theme
from lexweight.lexicons.categories import one_theme
from lexweight.lexicons.lexicon import Lexicon, Term
from lexweight.lexicons.writing import Sheet
from lexweight.settings.base import LexiconSettings
from lexweight.weighing.weights import load_with_weights, read_numbers

log = logging.getLogger(__name__)
SUFFIX = ".theme.tsv"
_TERM, _LEARNED, _FUNCTION, _SETTING = _ROLES = ("term", "learned", "function", "setting")
_INTERCEPT, _LEAST_PROSE = "(intercept)", "(least prose)"
_SEEDS = 300  # words of a theme that are searched for, where it is given for a lexicon


def render_theme(theme: Theme, provenance: Mapping[str, Any]) -> bytes:
    listed = [(Term(term.searched, term.alternatives), weight, _TERM) for term, weight in theme.terms]
    listed += [(Term(word), weight, _LEARNED) for word, weight in theme.words]
    rows = [
        (Term(_INTERCEPT), theme.intercept, _SETTING),
        (Term(_LEAST_PROSE), theme.least_prose, _SETTING),
        *sorted(listed, key=lambda row: (-row[1], row[0].label)),
        *((Term(word), 0.0, _FUNCTION) for word in theme.function_words),
    ]
    terms, weights, roles = zip(*rows, strict=True)
    about = {**provenance, "language": theme.language}
    return Sheet(Lexicon("", terms), terms, {"weight": weights, "role": roles}, about).render("tsv")


def load_theme(given: LexiconInput, settings: LexiconSettings) -> tuple[Lexicon, Theme | None]:
    """A lexicon, and the theme that it is, if it says so."""
    if isinstance(given, Theme):
        return Lexicon("lexicon", tuple(map(Term, given)), language=given.language), given
    if isinstance(given, str | PathLike) and str(given).endswith(SUFFIX):  # `--encoding` is for the documents
        settings = settings.model_copy(update={"encoding": None})
    lexicon = load_with_weights(given, settings)
    column = field_named(lexicon.terms[0].row, "role") or "role"
    roles = {term.label: term.row.get(column, "").strip().lower() or _TERM for term in lexicon.terms}
    if roles.get(_INTERCEPT) != _SETTING:
        if _INTERCEPT in roles:
            raise InputError(f"{lexicon} is a theme, so {_INTERCEPT} needs {_SETTING!r} in a column 'role'.")
        if {_LEARNED, _FUNCTION} <= set(roles.values()):
            raise InputError(f"{lexicon} is a theme that has lost its row {_INTERCEPT}. Put it back.")
        return lexicon, None
    for label, role in roles.items():
        if role not in _ROLES or (role == _SETTING and label not in (_INTERCEPT, _LEAST_PROSE)):
            raise InputError(
                f"{lexicon}: {label!r:.60} cannot have the role {role!r:.40}. "
                f"Write {_TERM}, {_LEARNED} or {_FUNCTION}."
            )
    terms = sorted((term for term in lexicon.terms if term.label.strip("?")), key=lambda term: term.label)
    if len(terms) < len(lexicon.terms):  # they would give their weight to every question mark
        log.warning(
            f"{lexicon} has words that were saved as '?', which are left out. Save a theme as UTF-8 or xlsx."
        )
    weights = read_numbers([term for term in terms if roles[term.label] != _FUNCTION], "weight", lexicon)
    named = {term.label: weight for term, weight in weights.items()}
    return lexicon, Theme(
        terms=tuple((term, weight) for term, weight in weights.items() if roles[term.label] == _TERM),
        words=tuple((label, weight) for label, weight in named.items() if roles[label] == _LEARNED),
        function_words=tuple(term.label for term in terms if roles[term.label] == _FUNCTION),
        intercept=named[_INTERCEPT],
        least_prose=named.get(_LEAST_PROSE, 0),
        language=lexicon.language or settings.language,
    )


def load_seeds(given: LexiconInput, settings: LexiconSettings) -> Lexicon:
    """The terms of one theme, to search for."""
    lexicon, theme = load_theme(given, settings)
    return one_theme(lexicon) if theme is None else strongest_terms(lexicon, theme)


def strongest_terms(lexicon: Lexicon, theme: Theme) -> Lexicon:
    """Those that speak most for a theme, as a weighted lexicon."""
    terms = {term.label: term for term, _ in theme.terms}
    labels = [label for label, weight in theme.items() if weight > 0][:_SEEDS]
    if not labels:
        raise InputError(f"{lexicon}: no term has a weight above 0. Learn the theme again.")
    weighted = (replace(terms.get(one, Term(one)), row={"weight": str(theme[one])}) for one in labels)
    return replace(lexicon, terms=tuple(weighted), categories=())
