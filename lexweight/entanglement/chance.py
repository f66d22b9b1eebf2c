"""A group beside the rest of its collection: how far it stands above chance, and which documents belong."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexweight.arrays import Flags, Floats, Integers
from lexweight.entanglement.links import gram_blocks, holders

_OUTLIER = 0.25  # of the median index


@dataclass(frozen=True)
class Standing:
    lift: float  # the group's overlap over the mean of all groups of its size
    z_score: float  # the same gap in standard deviations
    main_term: int  # the column that gives most of the overlap
    main_share: float


class Chance:
    """What groups drawn at random from a collection are like.

    A group's overlap is the mean cosine of its pairs of documents, with terms weighted by idf. Its mean and
    variance over all groups of one size are known exactly, so no group is drawn and no seed is needed.
    """

    def __init__(self, incidence: sparse.csr_array) -> None:
        self._incidence = incidence
        self._size: int = incidence.shape[0]
        self._holders = holders(incidence)

    def standing(self, rows: Integers) -> Standing | None:
        """For two documents or more. None if all groups of this size overlap alike."""
        size = len(rows)
        if size == self._size:
            return None
        mean, spread = self._moments[0], self._spread(size)
        if spread <= 1e-7 * mean or not mean:
            return None
        vectors = self._vectors[rows]
        columns, places = np.unique(vectors.indices, return_inverse=True)
        by_term = np.bincount(places, vectors.data) ** 2 - np.bincount(places, vectors.data**2)
        total = float(by_term.sum())
        overlap = total / (size * (size - 1))
        main = (int(columns[by_term.round(9).argmax()]), float(by_term.max() / total)) if total else (0, 0.0)
        return Standing(overlap / mean, (overlap - mean) / spread, *main)

    def document_indices(self, rows: Integers) -> Floats:
        """How much likelier each document's terms are in the rest of its group than outside, in logarithms.

        Where few documents are outside, this becomes how common its terms are in the group.
        """
        incidence = self._incidence[rows]
        _, places, counts = np.unique(incidence.indices, return_inverse=True, return_counts=True)
        inside = counts[places]
        outside = self._holders[incidence.indices] - inside
        scale = min((len(rows) - 1) / max(self._size - len(rows), 1), 1)
        # Each count gets 1 added; inside, the document itself is that 1.
        incidence.data = np.log(inside / (outside * scale + 1))
        return np.asarray(incidence.sum(axis=1) / np.sqrt(np.maximum(np.diff(incidence.indptr), 1)))

    def _spread(self, size: int) -> float:
        """The standard deviation of a mean over pairs, when documents are drawn without replacement."""
        _, by_pair, by_document = self._moments
        drawn = np.arange(4)
        # The chances that two, three and four given documents are all in the group.
        _, two, three, four = np.cumprod(np.maximum(size - drawn, 0) / np.maximum(self._size - drawn, 1))
        variance = 2 * by_pair * (two - 2 * three + four) + 4 * by_document * (three - four)
        return float(np.sqrt(max(variance, 0)) / (size * (size - 1)))

    @cached_property
    def _vectors(self) -> sparse.csr_array:
        """Each document as a vector of length 1. A term that all of them hold weighs nothing."""
        idf = np.log(self._size / np.maximum(self._holders, 1))
        lengths = np.sqrt(self._incidence @ idf**2)
        scale = sparse.diags_array(1 / np.where(lengths, lengths, 1))
        return scale @ self._incidence @ sparse.diags_array(idf * (self._holders > 1))

    @cached_property
    def _moments(self) -> tuple[float, float, float]:
        """The mean cosine of two documents, and the summed squared deviations by pair and by document."""
        vectors, pairs = self._vectors, self._size * (self._size - 1)
        own = vectors.power(2).sum(axis=1)
        totals = vectors @ vectors.sum(axis=0) - own
        mean = totals.sum() / pairs
        # Documents by documents and terms by terms have the same sum of squares, so take the cheaper.
        sides = (vectors, vectors.T.tocsr())
        cheaper = min(sides, key=lambda side: np.square(holders(side)).sum())
        squares = sum(block.data @ block.data for block in gram_blocks(cheaper)) - own @ own
        return float(mean), float(squares - pairs * mean**2), float(totals.var() * self._size)


def find_outliers(indices: Floats) -> Flags:
    """The documents far below the usual one. Where that one is not typical of the group either, none."""
    usual = np.median(indices) if len(indices) else 0
    return np.asarray((indices < _OUTLIER * usual) & (usual > 0))
