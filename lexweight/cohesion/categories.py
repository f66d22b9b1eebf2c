"""The categories of a dictionary as one another's contrast."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexweight.cohesion import METHODS
from lexweight.cohesion.default import walk_by
from lexweight.cohesion.evidence import Credit, Evidence
from lexweight.cohesion.theme import BEST, ENOUGH_RESULTS, TINY, Theme, length_norm
from lexweight.cohesion.verdicts import Judgement, judge
from lexweight.common.arrays import Floats, Integers, bounds
from lexweight.common.batches import in_threads

NOWHERE = -1
# A term belongs in another category that has this share of its results, and this many times its own's.
# Both are round figures, not fits.
_CLAIM, _LEAD = 1 / 3, 2
# A result goes mostly to its densest category. Less lets strays in, and more ranks clean categories worse.
_STEEPNESS = 4


@dataclass(frozen=True)
class Category:
    terms: Integers  # their numbers in the evidence of the whole dictionary, in order
    evidence: Evidence
    theme: Theme | None  # None if no term of it found another
    belongs_in: Integers  # for each term, the number of a category that its results are about, or `NOWHERE`
    exclusivity: Floats | None = None  # if there are other categories

    @cached_property
    def judgement(self) -> Judgement | None:
        return judge(self.theme, self.exclusivity) if self.theme else None

    def credit(self, method: str) -> Credit | None:
        if not (self.theme and self.judgement):
            return None
        return walk_by(self.theme, self.judgement) if method == "cohesion" else METHODS[method](self.evidence)


def weigh_apart(whole: Evidence, members: Sequence[Integers], themes: Sequence[bool]) -> list[Category]:
    """Read each category alone, then share every result among them. A mere remainder is not of `themes`."""
    parts = [whole if len(terms) == whole.terms else whole.among(terms) for terms in members]
    read = [
        Theme(part) if is_theme and part.mentions.nnz else None
        for part, is_theme in zip(parts, themes, strict=True)
    ]
    if len(parts) == 1:
        return [Category(members[0], parts[0], read[0], np.full(len(members[0]), NOWHERE))]
    values = [
        theme.density if theme else np.zeros(len(terms)) for terms, theme in zip(members, read, strict=True)
    ]
    cells = np.concatenate(values), np.concatenate(members), bounds([len(terms) for terms in members])
    densities = sparse.csc_array(cells, shape=(whole.terms, len(parts))).tocsr()

    def shared_out(number: int) -> Category:
        terms, part, theme = members[number], parts[number], read[number]
        claims = _claims(whole.present(whole.rows(terms)) @ densities, part)
        own = claims[:, [number]].toarray().ravel()
        strongest, most = claims.argmax(axis=1), claims.max(axis=1).toarray().ravel()
        is_claimed = (most >= _CLAIM) & (most > _LEAD * own) & (part.results >= ENOUGH_RESULTS)
        belongs_in = np.where(is_claimed, strongest, NOWHERE)
        return Category(terms, part, theme, belongs_in, _exclusivity(own, theme) if theme else None)

    return list(in_threads(shared_out, range(len(parts))))


def _claims(density: sparse.csr_array, part: Evidence) -> sparse.csr_array:
    """Terms by categories: the share of each term's results that is about each. The rest is about none."""
    sizes = np.diff(density.indptr)
    norm = length_norm(part.length, part.length.sum() / max(len(part.length), 1))
    density.data = (density.data / np.repeat(norm, sizes)) ** _STEEPNESS  # now the odds
    discount = Theme.rank_discount(part.rank)
    seen = part.by_term() @ discount
    return part.by_term(discount / seen[part.term] / (1 + density.sum(axis=1))) @ density


def _exclusivity(own: Floats, theme: Theme) -> Floats:
    """Each term's precision with its results shared among the categories, over its precision alone."""
    kept = own * theme.seen / (theme.quantile(own, BEST) + TINY)
    precision = (kept + theme.prior) / (theme.seen + theme.prior / theme.recall)
    return np.asarray(precision / (theme.precision + TINY))
