"""Terms with their weights, from a file or from `weigh`."""

import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from lexweight.common.arrays import Floats
from lexweight.common.errors import InputError
from lexweight.common.inputs import LexiconInput
from lexweight.lexicons.categories import UNCATEGORIZED
from lexweight.lexicons.lexicon import Lexicon, Term
from lexweight.lexicons.load import load_lexicon
from lexweight.settings.base import LexiconSettings
from lexweight.tables.cells import number
from lexweight.weighing.weighted import WeightedLexicon, WeightedRows

log = logging.getLogger(__name__)

_THOUSANDS = re.compile(r"[1-9]\d{0,2},\d{3}")


@dataclass(frozen=True)
class Weights:
    """Terms in the order of their labels, so that the order of a file changes nothing."""

    terms: Sequence[Term]
    values: Floats  # above 0, and the largest is 1

    @classmethod
    def of(cls, pairs: Iterable[tuple[Term, float]]) -> "Weights":
        kept = sorted((pair for pair in pairs if pair[1] > 0), key=lambda pair: pair[0].label)
        values = np.array([value for _, value in kept], float)
        return cls([term for term, _ in kept], values / values.max())

    @classmethod
    def equal(cls, lexicon: Lexicon) -> "Weights":
        return cls.of((term, 1) for term in lexicon.terms)

    @classmethod
    def earned(cls, weighted: WeightedLexicon, least_score: float = 0) -> "Weights":
        return cls.of((term.entry, max(term.score or 0, least_score)) for term in weighted)

    def pairs(self) -> list[tuple[Term, float]]:
        return list(zip(self.terms, self.values.tolist(), strict=True))

    def by_label(self) -> dict[str, float]:
        """Heaviest first; they sum to 1."""
        total = float(self.values.sum())
        return {term.label: value / total for term, value in sorted(self.pairs(), key=lambda pair: -pair[1])}


def load_with_weights(given: LexiconInput, settings: LexiconSettings) -> Lexicon:
    """Like `load_lexicon`, but the result of `weigh` keeps its weights, in the column that a file has."""
    if isinstance(given, WeightedLexicon | WeightedRows) and given.lexicon:
        terms = tuple(
            replace(
                term.entry, row={**term.entry.row, "weight": str(term.weight or 0), "status": term.status}
            )
            for term in given
        )
        if not any(term.category for term in given):  # it was weighed as one theme, whatever its columns
            settings = settings.model_copy(update={"categories": False})
        given = replace(given.lexicon, terms=terms, categories=(), rivals=())
    return load_lexicon(given, settings)


def stated_weights(lexicon: Lexicon) -> Weights | None:
    """None for a plain list."""
    column = _column(lexicon)
    weights = _read_column(lexicon, column) if column else None
    if column and not weights:
        raise InputError(f"{lexicon}: no term has a {column} above 0. Weigh it again.")
    return weights


def weights_or_equal(lexicon: Lexicon) -> Weights:
    """For the commands that have no source to weigh a plain list on."""
    if not _column(lexicon):
        _warn_of_no_weights(lexicon)
    return stated_weights(lexicon) or Weights.equal(lexicon)


def without_uncategorized(lexicon: Lexicon) -> Lexicon:
    """Terms that have no category are no theme, so documents get no score for them."""
    named = tuple(one for one in lexicon.categories if one.name != UNCATEGORIZED)
    for one in lexicon.categories:
        if one.name == UNCATEGORIZED:
            log.warning(
                f"{lexicon}: terms with no category are left out ({len(one.terms):,}, such as "
                f"{one.terms[0].label!r:.60}). Give them one, or pool all terms with --no-categories."
            )
    return replace(lexicon, categories=named)


def category_weights(dictionary: Lexicon) -> dict[str, Weights]:
    """Likewise for each category. One that `weigh` found no evidence for has no weights either."""
    if not (column := _column(dictionary)):
        _warn_of_no_weights(dictionary)
        return {one.name: Weights.equal(one) for one in dictionary.categories}
    stated = {
        one.name: _read_column(replace(one, name=f"{dictionary}, category {one.name!r}"), column)
        for one in dictionary.categories
    }
    if unweighted := [name for name, weights in stated.items() if not weights]:
        log.warning(
            f"{dictionary}: {len(unweighted):,} of its categories, such as {unweighted[0]!r}, have no "
            f"{column} above 0, so their terms count equally."
        )
    return {one.name: stated[one.name] or Weights.equal(one) for one in dictionary.categories}


def _warn_of_no_weights(lexicon: Lexicon) -> None:
    log.warning(f"{lexicon} has no column named 'weight', so its terms count equally. `weigh` adds one.")


def _column(lexicon: Lexicon) -> str | None:
    return next((name for name in ("weight", "score") if any(name in one.row for one in lexicon.terms)), None)


def _read_column(lexicon: Lexicon, column: str) -> Weights | None:
    terms = [term for term in lexicon.terms if term.row.get("status") != "failed"]
    if not any(term.row.get(column, "").strip() for term in terms):
        return None
    numbers = read_numbers(terms, column, lexicon)
    for term, value in numbers.items():
        if value < 0:
            raise InputError(
                f"{lexicon}: the {column} of {term.label!r:.60} is negative ({value:g}). "
                "Give 0 or more, or remove the term."
            )
    return Weights.of(numbers.items()) if any(numbers.values()) else None


def read_numbers(terms: Iterable[Term], column: str, place: object) -> dict[Term, float]:
    """As people write them, with a decimal point or comma."""
    cells = {term: term.row.get(column, "").strip() for term in terms}
    with_commas = [cell for cell in cells.values() if "," in cell]
    if with_commas and all(map(_THOUSANDS.fullmatch, with_commas)):
        raise InputError(
            f"{place}: in the {column} {with_commas[0]!r}, the comma may mark decimals or thousands. "
            "Write decimals with a point, and thousands with no mark."
        )
    return {
        term: _number(cell, f"{place}: the {column} of {term.label!r:.60}") for term, cell in cells.items()
    }


def _number(cell: str, what: str) -> float:
    if not cell:
        raise InputError(f"{what} is missing. Fill it in, or remove the term.")
    if (value := number(cell)) is None:
        raise InputError(f"{what} is {cell!r:.40}, which is not a number. Write it like 0.25.")
    return value
