"""Where to draw the nodes of a small graph. The same graph always gives the same picture."""

import numpy as np

from lexweight.common.arrays import Floats

_ROUNDS = 80  # after which a graph of 200 nodes no longer moves to the eye
# These change only how the picture looks.
_EVENNESS = 0.4  # how much of a point's place is its rank, which opens up the crowded parts
_LONGEST_EDGE = 1.5  # the closest pair is 1 nearer
_UNJOINED, _LEAST_UNJOINED = 0.8, 2  # distance between parts with no path: of the longest path, and at least


def lay_out(closeness: Floats) -> Floats:
    """A point in the unit square for each node, given each edge's closeness: above 0, and at most 1."""
    if len(closeness) < 2:
        return np.full((len(closeness), 2), 0.5)
    points = _least_stress(_distances(closeness))
    ranks = points.argsort(axis=0).argsort(axis=0) / (len(points) - 1)
    scaled = (points - points.min(axis=0)) / np.maximum(np.ptp(points, axis=0), 1e-9)
    return np.asarray((1 - _EVENNESS) * scaled + _EVENNESS * ranks)


def _distances(closeness: Floats) -> Floats:
    """Shortest paths, by Floyd and Warshall: SciPy's take longer to import. Unjoined parts are kept near."""
    distances = np.where(closeness, _LONGEST_EDGE - closeness**0.5, np.inf)
    np.fill_diagonal(distances, 0)
    for via in distances:
        np.minimum(distances, via[:, None] + via, out=distances)
    apart = np.isinf(distances)
    distances[apart] = max(_UNJOINED * distances[~apart].max(), _LEAST_UNJOINED)
    return distances


def _least_stress(distances: Floats) -> Floats:
    """Stress majorization: distances on the page follow those along the edges."""
    count = len(distances)
    weights = (distances + np.eye(count)) ** -2 - np.eye(count)
    solver = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True, rtol=1e-10)
    centring = np.eye(count) - 1 / count
    axes = np.linalg.eigh(centring @ distances**2 @ centring)[1][:, :2]
    points = axes + np.random.default_rng(0).normal(0, 0.01, (count, 2))  # twins start apart
    for _ in range(_ROUNDS):
        x, y = points.T
        ratios = weights * distances / np.maximum(np.hypot(x - x[:, None], y - y[:, None]), 1e-9)
        points = solver @ (ratios.sum(axis=1)[:, None] * points - ratios @ points)
    return np.asarray(points)
