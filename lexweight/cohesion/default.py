"""The default ranking: PageRank on rates of co-occurrence, teleporting to terms with on-theme results."""

import numpy as np

from lexweight.arrays import Floats
from lexweight.cohesion.evidence import Credit, Evidence
from lexweight.cohesion.theme import Theme, belief
from lexweight.cohesion.walk import shares, stationary

_DAMPING = 0.5
_TECHNICAL = 100  # a technical term is at least this many times commoner in results than in general text


def on_theme(evidence: Evidence) -> Floats:
    """How far each hit is on theme, from 0 to 1. The line between on and off is 0.5."""
    return Theme(evidence).degree


def cohesion(evidence: Evidence) -> Credit:
    theme = Theme(evidence)
    specificity = _specificity(theme)
    precision = theme.average @ theme.degree
    trust = specificity * belief(precision, theme.seen)
    # A family of forms takes one term's part in the walk; `weigh` then gives each form the whole of it.
    votes = theme.average @ theme.present
    votes.data *= np.repeat(trust * theme.voice, np.diff(votes.indptr))
    appeal = (trust * precision) ** 2 * theme.voice
    weight = stationary(votes, _DAMPING, appeal / appeal.sum())
    vote = _DAMPING * weight * shares(votes)
    jump = (1 - (votes @ vote).sum()) / appeal.sum()

    def weigh(totals: Floats) -> Floats:
        """The walk's last step."""
        seen = totals[:, 0]
        precision, inflow = totals[:, 1:].T / np.where(seen > 0, seen, 1)
        trust = specificity * belief(precision, seen)
        return np.asarray(jump * (trust * precision) ** 2 + trust * inflow)

    worth = theme.worth
    return Credit(np.column_stack([worth, worth * theme.degree, worth * (theme.present @ vote)]), weigh)


def _specificity(theme: Theme) -> Floats:
    """A discount for everyday words, which bites only where most results are on theme.

    Such a corpus cannot show which terms would stray in another, but general language can.
    """
    if theme.mentioned is None:
        return np.ones(theme.evidence.terms)
    found, expected = theme.mentioned
    share_on_theme = np.average(theme.degree, weights=theme.worth * theme.voice[theme.evidence.term])
    return np.asarray((1 + _TECHNICAL * expected / (found + 1)) ** -(share_on_theme**3))
