"""PageRank."""

import numpy as np
from scipy import sparse

from lexweight.arrays import Floats
from lexweight.errors import LexweightError

_TOLERANCE = 1e-12
_MOST_STEPS = 100_000


def stationary(votes: sparse.csr_array, damping: float, teleport: Floats | None = None) -> Floats:
    """Where a walker spends its time if it goes from term j to term i in proportion to `votes[i, j]`.

    With probability `1 - damping`, and from any term that casts no vote, it jumps as `teleport` says.
    """
    size = votes.shape[0]
    teleport = np.full(size, 1 / size) if teleport is None else teleport / teleport.sum()
    cast = votes.T @ np.ones(size)
    share = np.divide(damping, cast, out=np.zeros(size), where=cast > 0)
    weight = teleport
    for _ in range(_MOST_STEPS):
        step: Floats = votes @ (weight * share)
        step += max(0, 1 - step.sum()) * teleport
        if np.abs(step - weight).sum() < _TOLERANCE:
            return step
        # Without teleportation the walk can swing for ever; averaging has the same fixed point.
        weight = step if damping < 1 else (step + weight) / 2
    raise LexweightError(
        "The random walk did not settle on this graph. Use --method pagerank, which always does."
    )
