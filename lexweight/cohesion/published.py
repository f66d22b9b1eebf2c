"""The four measures of de Groc, Tannier and de Loupy (2014), exactly as published."""

import numpy as np

from lexweight.arrays import Floats
from lexweight.cohesion.evidence import Evidence
from lexweight.cohesion.walk import stationary


def indegree(evidence: Evidence) -> Floats:
    return np.asarray(evidence.graph().sum(axis=1), float)


def normalized_indegree(evidence: Evidence) -> Floats:
    votes = evidence.graph()
    return np.asarray(votes @ (1 / np.maximum(votes.sum(axis=0), 1)))


def walk(evidence: Evidence) -> Floats:
    return stationary(evidence.graph(), damping=1)


def pagerank(evidence: Evidence) -> Floats:
    return stationary(evidence.graph(), damping=0.85)
