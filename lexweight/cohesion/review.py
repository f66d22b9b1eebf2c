"""Which terms a person should look at."""

import numpy as np

from lexweight.arrays import Flags
from lexweight.cohesion.default import on_theme
from lexweight.cohesion.evidence import Evidence

ENOUGH_RESULTS = 5  # with fewer, a term is `thin`: rare is not off theme


def off_theme(evidence: Evidence) -> Flags:
    """The terms with enough results to judge that are on theme less than half as often as such terms are."""
    judged = evidence.results >= ENOUGH_RESULTS
    on = np.bincount(evidence.term[on_theme(evidence) >= 0.5], minlength=evidence.terms)
    share = on / np.maximum(evidence.results, 1)
    return judged & (share < share[judged].mean() / 2) if judged.any() else judged
