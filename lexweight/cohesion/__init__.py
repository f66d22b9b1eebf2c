"""The co-occurrence graph and its rankings. Arrays in, arrays out."""

from collections.abc import Callable

from lexweight.arrays import Floats
from lexweight.cohesion import default, published
from lexweight.cohesion.evidence import Evidence

METHODS: dict[str, Callable[[Evidence], Floats]] = {
    "cohesion": default.cohesion,
    "pagerank": published.pagerank,
    "walk": published.walk,
    "indegree": published.indegree,
    "normalized-indegree": published.normalized_indegree,
}


def weights(evidence: Evidence, method: str) -> Floats:
    """Each term's weight; they sum to 1. The evidence must hold at least one vote."""
    raw = METHODS[method](evidence)
    return raw / raw.sum()  # type: ignore[no-any-return]
