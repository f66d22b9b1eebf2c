"""The verdict on a group, and its reason in words."""

import numpy as np
from scipy import sparse

from lexweight.common.arrays import Integers
from lexweight.entanglement.collection import Collection
from lexweight.entanglement.figures.association import Association
from lexweight.entanglement.figures.chance import Contrast
from lexweight.entanglement.result import Judgement, Verdict

_LEAST_DOCUMENTS = 3
# Overlap is skewed, so these z-scores are higher than a normal curve would ask.
_SURE, _LIKELY = 4, 2
_LEAST_CONTRAST = 1.25  # a large group is surely above chance long before a reader would notice
_ONE_TERM = 0.6  # of the overlap; not fitted
# Set on abstracts, descriptions, headlines and keywords. Of groups that pass the tests above, 99 in 100
# clusters of shuffled words stay under both, and as many real groups pass one: see the benchmark `noise`.
_LEAST_Z_PER_DOCUMENT, _LEAST_LIFT = 2.5, 1.4


def judge(collection: Collection, rows: Integers) -> Judgement:
    incidence = collection.incidence[rows]
    comparable = _LEAST_DOCUMENTS <= len(rows) < len(collection.documents)
    contrast = collection.chance.contrast(rows) if comparable and incidence.nnz else None
    if contrast is None:
        return Judgement(None, f"No verdict: {_why_none(incidence, len(collection.documents))}")
    verdict, reason = _verdict(contrast, collection, rows)
    cohesion = contrast.inside / contrast.expected
    return Judgement(verdict, reason, round(cohesion, 6), round(contrast.z_score, 6) + 0.0)


def _why_none(incidence: sparse.csr_array, whole: int) -> str:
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


def _verdict(contrast: Contrast, collection: Collection, rows: Integers) -> tuple[Verdict, str]:
    if not contrast.inside:
        return "chance", "Its documents have no links, but for any term that the whole collection holds."
    overlap = f"Its documents overlap {contrast.inside / contrast.expected:,.2f} times as much as random ones"
    if contrast.z_score < _LIKELY:
        return "chance", f"{overlap}, and stand apart from the rest no more than a random group does."
    if contrast.z_score < _SURE:
        return "weak", f"{overlap}, but a few random groups of its size stand as far apart from the rest."
    if contrast.inside < _LEAST_CONTRAST * contrast.outside:
        return "weak", f"{overlap}, but little more with one another than with the rest."
    if contrast.main_share > _ONE_TERM:
        main_term = collection.terms[collection.chance.main_terms(rows)[0]]
        return "weak", f"{overlap}, but {contrast.main_share:.0%} of that is the one term “{main_term}”."
    if not _is_associated(collection.cooccurrence.association(collection.chance.by_overlap(rows))):
        return "weak", (
            f"{overlap}, but their terms go together little more than shuffled ones would. "
            "Clustering finds such groups even in noise."
        )
    return "cohesive", f"{overlap}, and clearly stand apart from the rest."


def _is_associated(association: Association) -> bool:
    """A long document shows its theme alone, though at a low lift. Short ones show it only together."""
    return association.z_per_document >= _LEAST_Z_PER_DOCUMENT or (
        association.lift >= _LEAST_LIFT and association.z_score >= _SURE
    )
