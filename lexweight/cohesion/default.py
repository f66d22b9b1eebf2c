"""The default ranking: PageRank on rates of co-occurrence, teleporting to the most precise terms."""

from functools import partial

import numpy as np

from lexweight.cohesion.evidence import Credit, Evidence
from lexweight.cohesion.theme import TINY, Theme
from lexweight.cohesion.verdicts import Judgement, Verdict, judge
from lexweight.cohesion.walk import shares, stationary
from lexweight.common.arrays import Floats


def cohesion(evidence: Evidence) -> Credit:
    theme = Theme(evidence)
    return walk_by(theme, judge(theme))


def walk_by(theme: Theme, judgement: Judgement) -> Credit:
    def pull(precision: Floats, seen: Floats) -> tuple[Floats, Floats]:
        """How strongly each term draws the walker: by teleportation, and along each edge into it."""
        trust = theme.trust(precision, seen) * theme.attachment
        # In a dictionary, the share of its results that stay with its own category.
        kept = 1 if judgement.exclusivity is None else precision * judgement.exclusivity
        return (trust * precision) ** 2 * kept, trust * theme.contrast * kept

    # A family of forms takes one term's part in the walk; `weigh` then gives each form the whole of it.
    teleport, along_edges = (own * theme.share for own in pull(theme.precision, theme.seen))
    votes = theme.graph.multiply(along_edges[:, None]).tocsr()
    vote = theme.DAMPING * stationary(votes, theme.DAMPING, teleport / teleport.sum()) * shares(votes)
    jump = (1 - (votes @ vote).sum()) / teleport.sum()

    def weigh(totals: Floats) -> Floats:
        """The walk's last step."""
        seen, on_theme, inflow = totals.T
        teleport, along_edges = pull(theme.precision_of(on_theme, seen), seen)
        return np.asarray(jump * teleport + along_edges * inflow / np.where(seen > 0, seen, 1))

    earned = np.column_stack([np.ones(len(theme.degree)), theme.degree, theme.present @ vote])
    return Credit(earned * theme.discount[:, None], weigh, partial(_agree, judgement))


def _agree(judgement: Judgement, weights: Floats) -> Floats:
    """Hold each term on its verdict's side of the line that has as many terms under it as are off theme."""
    on, off = judgement.verdicts == Verdict.ON_THEME, judgement.off_theme
    if not (on.any() and off.any()):
        return weights
    under, over = np.sort(weights[on | off])[off.sum() - 1 :][:2]
    over = max(over, under * (1 + TINY))  # the forms of one term may weigh the same
    return np.clip(weights, np.where(on, over, 0), np.where(off, under, np.inf))
