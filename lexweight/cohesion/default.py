"""The default ranking: PageRank on rates of co-occurrence, teleporting to terms with on-theme results."""

import numpy as np

from lexweight.arrays import Floats
from lexweight.cohesion.evidence import Evidence
from lexweight.cohesion.walk import stationary


def _discounted(evidence: Evidence) -> Floats:
    discount = 1 / (1 + evidence.rank / 10)
    return np.asarray(discount / (1 + np.bincount(evidence.term, discount, evidence.terms))[evidence.term])


def on_theme(evidence: Evidence) -> Floats:
    """How far each hit is on theme, from 0 to 1."""
    present, average = evidence.mentions.sign(), evidence.by_term(_discounted(evidence))
    brevity = np.sqrt(evidence.length.mean() / evidence.length)
    strength = np.full(evidence.terms, 0.5)
    for _ in range(3):
        vote: Floats = -np.expm1(brevity * (present @ np.log1p(-0.2 * strength)))
        strength = average @ vote
        strength /= strength.max()
    return vote / (vote + 0.5 * vote.mean())


def cohesion(evidence: Evidence) -> Floats:
    average = evidence.by_term(_discounted(evidence))
    return stationary(average @ evidence.mentions.sign(), 0.5, (average @ on_theme(evidence)) ** 2)
