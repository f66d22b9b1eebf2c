"""One verdict for a group, with its reason in plain words."""

import numpy as np

from lexweight.arrays import Integers
from lexweight.entangled import Judgement, Verdict
from lexweight.entanglement.chance import Standing
from lexweight.entangling.collection import Collection

_LEAST_DOCUMENTS = 3
# Overlap is skewed, so these are higher than a normal curve would ask.
_SURE, _LIKELY = 4, 2
_LEAST_LIFT = 1.25  # a large group is surely above chance long before a reader would notice
_ONE_TERM = 0.6  # of the overlap


def judge(collection: Collection, rows: Integers) -> Judgement:
    if obstacle := _obstacle(collection, rows):
        return Judgement(None, f"No verdict: {obstacle}")
    standing = collection.chance.standing(rows)
    if standing is None:
        return Judgement(None, "No verdict: all groups of this size in the collection overlap alike.")
    verdict, reason = _weigh_up(standing, collection.terms[standing.main_term])
    return Judgement(verdict, reason, round(standing.lift, 6), round(standing.z_score, 6) + 0.0)


def _obstacle(collection: Collection, rows: Integers) -> str | None:
    incidence = collection.incidence[rows]
    if not incidence.nnz:
        return "no document of the group has a term."
    if len(rows) == 1:
        return "a group of one document has no links."
    if _LEAST_DOCUMENTS <= len(rows) < len(collection.documents):
        return None
    if len(np.unique(incidence.indices)) == incidence.nnz:
        return "no two documents of the group share a term, so it has no links."
    if len(rows) < _LEAST_DOCUMENTS:
        return "two documents make one link at most, which is too little to judge."
    return (
        "the group is the whole collection, so there are no other groups of its size to compare it with. "
        "Add other documents, and tell them apart with --group-by."
    )


def _weigh_up(standing: Standing, main_term: str) -> tuple[Verdict, str]:
    if not standing.lift:
        return "chance", "Its documents have no links, but for any term that the whole collection holds."
    overlap = f"Its documents overlap {standing.lift:,.2f} times as much as random groups of its size"
    if standing.z_score < _LIKELY:
        return "chance", f"{overlap}, which is no better than chance."
    if standing.z_score < _SURE:
        return "weak", f"{overlap}, which a few of those reach by chance."
    if standing.lift < _LEAST_LIFT:
        return "weak", f"{overlap}: beyond chance, but by little."
    if standing.main_share > _ONE_TERM:
        return "weak", f"{overlap}, but {standing.main_share:.0%} of that is the one term “{main_term}”."
    return "cohesive", f"{overlap}, far beyond chance."
