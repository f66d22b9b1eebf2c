"""The default ranking: PageRank on rates of co-occurrence, teleporting to terms with on-theme results."""

import numpy as np

from lexweight.arrays import Floats
from lexweight.cohesion.evidence import Credit, Evidence
from lexweight.cohesion.theme import Theme
from lexweight.cohesion.walk import shares, stationary


def cohesion(evidence: Evidence) -> Credit:
    return walk_by(Theme(evidence))


def walk_by(theme: Theme, damping: float = 0.5) -> Credit:
    standing = theme.specificity(theme.degree) * theme.attachment
    precision = theme.average @ theme.degree
    trust = standing * theme.belief(precision, theme.seen)
    # A family of forms takes one term's part in the walk; `weigh` then gives each form the whole of it.
    votes = theme.average.multiply((trust * theme.voice)[:, None]).tocsr() @ theme.present
    appeal = (trust * precision) ** 2 * theme.voice
    weight = stationary(votes, damping, appeal / appeal.sum())
    vote = damping * weight * shares(votes)
    jump = (1 - (votes @ vote).sum()) / appeal.sum()

    def weigh(totals: Floats) -> Floats:
        """The walk's last step."""
        seen = totals[:, 0]
        precision, inflow = totals[:, 1:].T / np.where(seen > 0, seen, 1)
        trust = standing * theme.belief(precision, seen)
        return np.asarray(jump * (trust * precision) ** 2 + trust * inflow)

    worth = theme.worth
    return Credit(np.column_stack([worth, worth * theme.degree, worth * (theme.present @ vote)]), weigh)
