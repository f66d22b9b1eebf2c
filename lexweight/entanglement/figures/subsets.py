"""The search for cohesive subsets: terms that go together, with the documents that hold two or more."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from lexweight.common.arrays import Floats, Integers
from lexweight.entanglement.figures.network import ENOUGH_DOCUMENTS, ComponentFigures, Network, similarities

LEAST_HELD = 2  # of a subset's terms, by each of its documents
# Conventions and bounds on work: there are no labelled subsets to fit them to.
_SEARCHED_TERMS = 500  # those with most links; the search holds a dense matrix of their pairs
_TRIES, _KEPT = 12, 5  # sets that are grown, since some fail the tests below, and the most that are given
_LEAST_TERMS = 3  # two would be only an edge
_LEAST_SHARE = 0.01  # of the group's documents
_MOST_REPEATED = 0.8  # share of a subset's documents that better subsets may already have
_LINKS_POWER = 0.25  # of an edge's links in its weight: low, so that similarity counts for more


@dataclass(frozen=True)
class SubsetFigures:
    terms: Integers  # places in the network, in the order of `figures.index`
    documents: Integers  # rows
    figures: ComponentFigures

    @property
    def score(self) -> float:
        """Tiny subsets reach high figures easily, so the number of documents counts as much."""
        return self.figures.intensity * self.figures.homogeneity * len(self.documents)


def find_subsets(network: Network) -> list[SubsetFigures]:
    """The best few, best first. No two share a term."""
    size = network.incidence.shape[0]
    least = max(ENOUGH_DOCUMENTS, _LEAST_SHARE * size)
    searched = network.strongest(_SEARCHED_TERMS)
    shared = network.shared(searched)
    # Two documents make one link, and any two may share words by chance. More links make an edge weigh more.
    weights = similarities(shared) * (shared > 1) * shared**_LINKS_POWER
    candidates = (_measure(network, np.sort(searched[terms]), least) for terms in _dense_sets(weights))
    kept: list[SubsetFigures] = []
    taken = np.zeros(size, bool)
    for subset in sorted(filter(None, candidates), key=lambda subset: -subset.score):
        if len(subset.terms) < len(network.terms) and taken[subset.documents].mean() <= _MOST_REPEATED:
            kept.append(subset)
            taken[subset.documents] = True
    return kept[:_KEPT]


def _dense_sets(weights: Floats) -> Iterator[list[int]]:
    """From the closest pair left, add the term closest to the set while the weight per term rises."""
    weights = weights.copy()
    for _ in range(_TRIES):
        if not weights.any():
            return
        terms = list(divmod(int(weights.argmax()), len(weights)))
        total, gain = weights[terms[0], terms[1]], weights[terms].sum(axis=0)
        gain[terms] = -np.inf
        while gain[best := int(gain.argmax())] > (total / len(terms) if len(terms) >= _LEAST_TERMS else 0):
            terms.append(best)
            total += gain[best]
            gain += weights[best]
            gain[best] = -np.inf
        if len(terms) >= _LEAST_TERMS:
            yield terms
        weights[terms] = weights[:, terms] = 0


def _measure(network: Network, terms: Integers, least: float) -> SubsetFigures | None:
    incidence = network.incidence[:, terms]
    documents = np.flatnonzero(np.diff(incidence.indptr) >= LEAST_HELD)
    if len(documents) < least:
        return None
    (figures,) = Network(incidence[documents]).components()  # each term was added for its edges to the others
    return SubsetFigures(terms, documents, figures) if figures.profile != "loose" else None
