"""Which results and terms a person should look at."""

import numpy as np

from lexweight.arrays import Flags
from lexweight.cohesion.evidence import Evidence
from lexweight.cohesion.theme import Theme

ENOUGH_RESULTS = 5  # with fewer, a term is `thin`: rare is not off theme


def on_theme(evidence: Evidence) -> Flags:
    """The hits that clear the default ranking's bar."""
    return Theme(evidence).degree >= 0.5


def off_theme(evidence: Evidence, is_on_theme: Flags) -> Flags:
    """The terms with enough results to judge that are on theme less than half as often as such terms are."""
    judged = evidence.results >= ENOUGH_RESULTS
    on = np.bincount(evidence.term[is_on_theme], minlength=evidence.terms)
    share = on / np.maximum(evidence.results, 1)
    return judged & (share < share[judged].mean() / 2) if judged.any() else judged
