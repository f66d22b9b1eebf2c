"""One verdict for a group, with its reason in plain words."""

import numpy as np
from scipy import sparse

from lexweight.arrays import Integers
from lexweight.entangled import Judgement, Verdict
from lexweight.entanglement.chance import Standing
from lexweight.groups.collection import Collection

_LEAST_DOCUMENTS = 3
# Overlap is skewed, so these are higher than a normal curve would ask.
_SURE, _LIKELY = 4, 2
_LEAST_CONTRAST = 1.25  # a large group is surely above chance long before a reader would notice
_ONE_TERM = 0.6  # of the overlap


def judge(collection: Collection, rows: Integers) -> Judgement:
    incidence = collection.incidence[rows]
    comparable = _LEAST_DOCUMENTS <= len(rows) < len(collection.documents)
    standing = collection.chance.standing(rows) if comparable and incidence.nnz else None
    if standing is None:
        return Judgement(None, f"No verdict: {_obstacle(incidence, len(collection.documents))}")
    verdict, reason = _weigh_up(standing, collection, rows)
    cohesion = standing.inside / standing.expected
    return Judgement(verdict, reason, round(cohesion, 6), round(standing.z_score, 6) + 0.0)


def _obstacle(incidence: sparse.csr_array, whole: int) -> str:
    size = incidence.shape[0]
    if not incidence.nnz:
        return "no document of the group has a term."
    if size == 1:
        return "a group of one document has no links."
    if len(np.unique(incidence.indices)) == incidence.nnz:
        return "no two documents of the group share a term, so it has no links."
    if size < _LEAST_DOCUMENTS:
        return "two documents make one link at most, which is too little to judge."
    if size < whole:
        return "all groups of this size in the collection overlap alike."
    return (
        "the group is the whole collection, so there are no other groups of its size to compare it with. "
        "Add other documents, and tell them apart with --group-by."
    )


def _weigh_up(standing: Standing, collection: Collection, rows: Integers) -> tuple[Verdict, str]:
    if not standing.inside:
        return "chance", "Its documents have no links, but for any term that the whole collection holds."
    overlap = f"Its documents overlap {standing.inside / standing.expected:,.2f} times as much as random ones"
    if standing.z_score < _LIKELY:
        return "chance", f"{overlap}, and stand apart from the rest no more than a random group does."
    if standing.z_score < _SURE:
        return "weak", f"{overlap}, but a few random groups of its size stand as far apart from the rest."
    if standing.inside < _LEAST_CONTRAST * standing.outside:
        return "weak", f"{overlap}, but little more with one another than with the rest."
    if standing.main_share > _ONE_TERM:
        main_term = collection.terms[collection.chance.main_terms(rows)[0]]
        return "weak", f"{overlap}, but {standing.main_share:.0%} of that is the one term “{main_term}”."
    return "cohesive", f"{overlap}, and clearly stand apart from the rest."
