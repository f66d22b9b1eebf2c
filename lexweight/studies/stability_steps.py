"""The two studies of `stability`, by results and by terms."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexweight import cohesion
from lexweight.cohesion.evidence import Evidence
from lexweight.common.arrays import Floats, Integers
from lexweight.common.errors import LexweightError
from lexweight.studies.results import ADDED_TERMS, DRAWS, ResultsStep, TermsStep
from lexweight.studies.statistics import divergence, spearman

log = logging.getLogger(__name__)
SIZES = (20, 30, 50, 75, 100, 150, 200, 300, 500, 750, 1000)
_DEPTHS = (5, 10, 20, 40, 60, 80, 100, 150, 200, 300, 500, 1000, 2000)


class Weighing(NamedTuple):
    weights: Floats
    results: Integers  # of each term

    @classmethod
    def of(cls, evidence: Evidence, method: str) -> "Weighing":
        return cls(weights_or_tied(evidence, method), evidence.results)


def weights_or_tied(evidence: Evidence, method: str) -> Floats:
    """One of a study's many graphs may give no ranking. That counts against the method."""
    try:
        if evidence.mentions.nnz:
            return cohesion.weights(evidence, method)
    except LexweightError:
        log.warning(f"{method} did not settle on a graph of {evidence.terms:,} terms, so they count as tied.")
    return np.full(evidence.terms, 1 / evidence.terms)


def depths(greatest: int) -> list[int]:
    """Half the greatest is always tried: it is the last depth that can show a steady ranking."""
    return sorted(
        {depth for depth in (*_DEPTHS, greatest // 4, greatest // 2, greatest) if 0 < depth <= greatest}
    )


def results_steps(
    evidence: str, weighings: dict[int, Weighing], reference: str, whole: Weighing
) -> Iterator[ResultsStep]:
    """A step for each depth, up to the first that cuts nothing."""
    # Terms with no results tie at every depth, and would make any ranking look steady.
    ranked = whole.results > 0
    for depth, (weights, results) in weighings.items():
        cut = int((results < weighings[max(weighings)].results).sum())
        agreement = spearman(weights[ranked], whole.weights[ranked])
        yield ResultsStep(evidence, reference, depth, cut, divergence(weights, whole.weights), agreement)
        if not cut:
            return


def sizes(ranked_terms: int) -> list[int]:
    largest = min(ranked_terms - ADDED_TERMS, SIZES[-1])
    # A size just short of the largest would tell nothing more.
    return [size for size in SIZES if size < 0.9 * largest] + [largest] * (largest >= SIZES[0])


def terms_step(evidence: Evidence, size: int, method: str, seed: int) -> TermsStep:
    random = np.random.default_rng([seed, size])
    agreements = []
    for _ in range(DRAWS):
        larger = evidence.among(random.choice(np.flatnonzero(evidence.results), size + ADDED_TERMS, False))
        part = np.sort(random.choice(larger.terms, size, replace=False))
        alone, among_more = weights_or_tied(larger.among(part), method), weights_or_tied(larger, method)
        agreements.append(spearman(alone, among_more[part]))
    return TermsStep(size, float(np.mean(agreements)), min(agreements), max(agreements))
