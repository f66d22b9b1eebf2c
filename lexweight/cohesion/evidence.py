"""What a search showed, as arrays: all that a ranking may use."""

from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse

from lexweight.arrays import Flags, Floats, Integers


@dataclass(frozen=True)
class Evidence:
    """One row for each hit, ordered by term and then by rank."""

    term: Integers  # whose search gave the hit
    rank: Integers  # from 0
    text: Integers  # hits with the same text share this number
    length: Integers  # of the text, in tokens
    mentions: sparse.csr_array  # hits by terms: the occurrences that are votes for the hit's term
    family: Integers  # for each term, a number that it shares with its other forms (`star`, `stars`)

    @property
    def terms(self) -> int:
        return len(self.family)

    @property
    def results(self) -> Integers:
        """How many hits each term has."""
        return np.bincount(self.term, minlength=self.terms)

    def by_term(self, worth: Floats | None = None) -> sparse.csr_array:
        """Terms by hits: multiply by it to add up each term's hits, each counted at its `worth`."""
        worth = np.ones(len(self.term)) if worth is None else worth
        starts = np.searchsorted(self.term, np.arange(self.terms + 1))
        return sparse.csr_array((worth, np.arange(len(worth)), starts), shape=(self.terms, len(worth)))

    def graph(self) -> sparse.csr_array:
        """`n[i, j]`: the occurrences of term j in the results of term i, each a vote of j for i."""
        return self.by_term() @ self.mentions

    def to_depth(self, results: int) -> "Evidence":
        """As if each search had stopped at this many results."""
        return self._hits(self.rank < results)

    def among(self, terms: Integers) -> "Evidence":
        """As if the lexicon had only these terms, renumbered in the order of their numbers."""
        terms = np.unique(terms)
        kept = self._hits(np.isin(self.term, terms))
        term = np.searchsorted(terms, kept.term).astype(np.int32)
        return replace(kept, term=term, mentions=kept.mentions[:, terms], family=self.family[terms])

    def _hits(self, chosen: Flags) -> "Evidence":
        columns = ("term", "rank", "text", "length", "mentions")
        return replace(self, **{name: getattr(self, name)[chosen] for name in columns})
