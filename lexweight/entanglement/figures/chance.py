"""A group beside the rest of its collection: how far it stands above chance, and which documents belong."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexweight.common.arrays import Flags, Floats, Integers
from lexweight.entanglement.figures.links import document_frequencies, gram_blocks

_OUTLIER = 0.25  # of the median index; not fitted, but benchmarks/entanglement.py counts what it lists


@dataclass(frozen=True)
class Contrast:
    inside: float  # the overlap of the group's documents with one another
    outside: float  # and with the rest of the collection
    expected: float  # the mean of either, over all groups of its size
    deviation: float  # the standard deviation of their difference, over those groups
    main_share: float  # of the overlap inside, from the one term that gives most

    @property
    def z_score(self) -> float:
        """Not `inside` against `expected`: where one tight theme fills a collection, no other would pass."""
        return (self.inside - self.outside) / self.deviation


class Chance:
    """What groups drawn at random from a collection are like.

    Overlap is the mean cosine of pairs of documents, with terms weighted by idf. Its mean and variance over
    all groups of one size are known exactly, so no group is drawn and no seed is needed.
    """

    def __init__(self, incidence: sparse.csr_array) -> None:
        self._incidence = incidence
        self._size: int = incidence.shape[0]
        self._frequencies = document_frequencies(incidence)

    def contrast(self, rows: Integers) -> Contrast | None:
        """For two documents or more, but not all. None if all groups of this size overlap alike."""
        size, deviation = len(rows), self._deviation(len(rows))
        if deviation <= 1e-6 * self._mean or not self._mean:
            return None
        _, by_term = self._overlap_by_term(rows)
        total = float(by_term.sum())
        outside = float(self._totals[rows].sum() - total) / (size * (self._size - size))
        main_share = float(by_term.max()) / total if total else 0
        return Contrast(total / (size * (size - 1)), outside, self._mean, deviation, main_share)

    def by_overlap(self, rows: Integers) -> Integers:
        """The rows by their overlap with the collection, an order that does not depend on the input's."""
        return rows[np.argsort(self._totals[rows], kind="stable")]

    def main_terms(self, rows: Integers) -> Integers:
        """The columns of the terms that give a group its overlap, the one that gives most first."""
        columns, by_term = self._overlap_by_term(rows)
        return columns[np.argsort(-by_term.round(9), kind="stable")[: np.count_nonzero(by_term)]]

    def document_indices(self, rows: Integers) -> Floats:
        """How much likelier each document's terms are in the rest of its group than outside, in logarithms.

        Where few documents are outside, this becomes how common its terms are in the group.
        """
        incidence = self._incidence[rows]
        _, places, counts = np.unique(incidence.indices, return_inverse=True, return_counts=True)
        inside = counts[places]
        outside = self._frequencies[incidence.indices] - inside
        scale = min((len(rows) - 1) / max(self._size - len(rows), 1), 1)
        # Each count gets 1 added; inside, the document itself is that 1.
        incidence.data = np.log(inside / (outside * scale + 1))
        return np.asarray(incidence.sum(axis=1) / np.sqrt(np.maximum(np.diff(incidence.indptr), 1)))

    def _overlap_by_term(self, rows: Integers) -> tuple[Integers, Floats]:
        vectors = self._vectors[rows]
        columns, places = np.unique(vectors.indices, return_inverse=True)
        sums, squares = (np.bincount(places, vectors.data**power) for power in (1, 2))
        return columns, np.asarray(sums**2 - squares, float)

    def _deviation(self, size: int) -> float:
        """Of overlap inside less overlap outside, when documents are drawn without replacement.

        A cosine is the mean, plus an effect of each of its documents, plus a residual that is the pair's own.
        The two kinds vary independently.
        """
        whole, others = self._size, self._size - size
        effects = self._totals.var() / (whole - 2) ** 2
        residuals = self._squares - whole * (whole - 1) * self._mean**2 - 2 * whole * (whole - 2) * effects
        by_document = effects * whole**2 / (size * others * (whole - 1))
        pairs = size * (size - 1) * others * whole * (whole - 2) * max(whole - 3, 1)
        by_pair = 2 * max(residuals, 0) * (others - 1) * (whole - 1) / pairs
        return float(np.sqrt(by_document + by_pair))

    @cached_property
    def _vectors(self) -> sparse.csr_array:
        """Each document as a vector of length 1. A term that all of them hold weighs nothing."""
        idf = np.log(self._size / np.maximum(self._frequencies, 1))
        lengths = np.sqrt(self._incidence @ idf**2)
        scale = sparse.diags_array(1 / np.where(lengths, lengths, 1))
        return scale @ self._incidence @ sparse.diags_array(idf * (self._frequencies > 1))

    @cached_property
    def _own(self) -> Floats:
        """Each vector's product with itself, which is no pair's cosine."""
        return np.asarray(self._vectors.power(2).sum(axis=1))

    @cached_property
    def _totals(self) -> Floats:
        """The sum of each document's cosines with the others."""
        return np.asarray(self._vectors @ self._vectors.sum(axis=0) - self._own)

    @cached_property
    def _mean(self) -> float:
        return float(self._totals.mean() / (self._size - 1))

    @cached_property
    def _squares(self) -> float:
        """The sum of all squared cosines. Terms by terms give the same sum, and may be less work."""
        sides = (self._vectors, self._vectors.T.tocsr())
        cheaper = min(sides, key=lambda side: np.square(document_frequencies(side)).sum())
        return float(sum(block.data @ block.data for block in gram_blocks(cheaper)) - self._own @ self._own)


def find_outliers(indices: Floats) -> Flags:
    """The documents far below the usual one. Where that one is not typical of the group either, none."""
    usual = np.median(indices) if len(indices) else 0
    return np.asarray((indices < _OUTLIER * usual) & (usual > 0))
