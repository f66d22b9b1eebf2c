"""Which results are on theme: those that are dense in the terms whose own results are."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from lexweight.arrays import Floats
from lexweight.cohesion.evidence import Evidence

_HALVING_RANK = 10  # a result at this rank counts half as much as the first
_B = 0.75  # how far a text's length dilutes it, as in BM25
_UBIQUITOUS = 0.02  # a term that is in more than this share of all results says less about each
_ROUNDS = 3
# A result is on theme from this many times the density of terms in general language,
_TIMES_GENERAL = 5
# within these bounds, which are multiples of the average result's density.
_LOWEST_BAR, _HIGHEST_BAR = 0.2, 2.0
_STEEPNESS = 3
_DOUBT = 20  # the results, at full worth, that it takes to be half believed about being always on theme


def belief(precision: Floats, seen: Floats) -> Floats:
    """How much of a term's precision to believe. The higher it is, the more results it takes."""
    return np.sqrt(seen / np.maximum(seen + _DOUBT * precision**2, np.finfo(float).tiny))


@dataclass(frozen=True)
class Theme:
    evidence: Evidence

    @cached_property
    def worth(self) -> Floats:
        """Of each hit, by its rank."""
        return 1 / (1 + self.evidence.rank / _HALVING_RANK)

    @cached_property
    def seen(self) -> Floats:
        """Each term's results, counted at their worth."""
        return np.asarray(np.bincount(self.evidence.term, self.worth, self.evidence.terms), float)

    @cached_property
    def average(self) -> sparse.csr_array:
        """Terms by hits: multiply by it to average over each term's results."""
        return self.evidence.by_term(self.worth / self.seen[self.evidence.term])

    @cached_property
    def present(self) -> sparse.csr_array:
        """Hits by terms: 1 where the hit holds the term, however often."""
        mentions = self.evidence.mentions
        return sparse.csr_array((np.ones(mentions.nnz), mentions.indices, mentions.indptr), mentions.shape)

    @cached_property
    def voice(self) -> Floats:
        """The forms of one term share one voice."""
        return 1 / np.bincount(self.evidence.family)[self.evidence.family]

    @cached_property
    def mentioned(self) -> tuple[Floats, Floats] | None:
        """Each term's mentions in all results, and those that as much general text would have."""
        evidence = self.evidence
        if evidence.general is None:
            return None
        return evidence.mentions.sum(axis=0), evidence.general * evidence.length.sum(dtype=float)

    @cached_property
    def degree(self) -> Floats:
        """How far each hit is on theme, from 0 to 1; at 0.5 it just clears the bar."""
        evidence = self.evidence
        if not evidence.mentions.nnz:
            return np.zeros(len(evidence.term))
        dilution = 1 - _B + _B * evidence.length / evidence.length.mean()
        telling = self.voice / np.sqrt(_UBIQUITOUS + self.present.sum(axis=0) / len(evidence.term))
        voices, bar = self.voice[evidence.term], self._bar()
        strength = np.ones(evidence.terms)
        for _ in range(_ROUNDS):
            density = self.present @ (strength * telling) / dilution
            odds = (density / (bar * np.average(density, weights=voices))) ** _STEEPNESS
            degree: Floats = odds / (1 + odds)
            precision = self.average @ degree
            # Never quite 0: the only term in another's results may find nothing itself.
            strength = precision * belief(precision, self.seen) + 1e-9
        return degree

    def _bar(self) -> float:
        """Where results are much like general text, only the densest are on theme; far from it, most are."""
        if self.mentioned is None:
            return _HIGHEST_BAR
        found, expected = ((mentions * self.voice).sum() for mentions in self.mentioned)
        return float(np.clip(_TIMES_GENERAL * expected / found, _LOWEST_BAR, _HIGHEST_BAR))
