"""Which terms a person should look at."""

import numpy as np

from lexweight.arrays import Flags
from lexweight.cohesion.default import on_theme
from lexweight.cohesion.evidence import Evidence

ENOUGH_RESULTS = 5  # with fewer, a term is `thin`: rare is not off theme


def off_theme(evidence: Evidence) -> Flags:
    """The terms that have enough results to judge, few of them on theme."""
    results = evidence.results
    on = np.bincount(evidence.term, on_theme(evidence) >= 0.5, evidence.terms)
    flagged: Flags = (results >= ENOUGH_RESULTS) & (on < results / 4)
    return flagged
