"""How far each rank can be trusted."""

import numpy as np

from lexweight.arrays import Integers
from lexweight.cohesion import weights
from lexweight.cohesion.evidence import Evidence


def rank_intervals(evidence: Evidence, method: str) -> Integers:
    """For each term, its best and worst likely rank, from 1. A term with no results has 0 and 0."""
    found = np.flatnonzero(evidence.results)
    weight = weights(evidence, method)[found]
    noise = np.random.default_rng(0).gamma(evidence.results[found], size=(100, len(found)))
    samples = np.vstack([weight, weight * noise / evidence.results[found]])
    ranks = (-samples).argsort(kind="stable").argsort() + 1
    best, worst = np.quantile(ranks, [0.05, 0.95], axis=0, method="nearest")
    intervals = np.zeros((evidence.terms, 2), np.int32)
    intervals[found] = np.column_stack([np.minimum(best, ranks[0]), np.maximum(worst, ranks[0])])
    return intervals
