"""How likely each candidate is to be a term, from its features and the documents that it is in."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse

from lexweight.common.arrays import Floats
from lexweight.terminology.candidates import Candidates
from lexweight.terminology.coefficients import NAME, TERM

# ACTER's annotators marked names and adjectives too, so these are set by reading lists, not fitted.
_NAME_WORTH = 0.8  # a termbase has room for the names of its field, but after the terms
_NOUN_USES = 0.35  # the least share of a noun's uses that modify no other word, unlike `large-scale`
_NO_NOUN = 0.1  # the worth of what is known to be none
_FRAGMENT = 0.6  # of "fixed neighbour": six in seven occurrences go on into the same longer term
_TYPICAL = 0.5  # share of the median document's cohesion from which a document counts in full
_MANY_DOCUMENTS = 100  # more than any of ACTER's corpora has, so the fit cannot show what they need
_FEWEST_DOCUMENTS = 5  # among which one can be told for a stray
_FEWEST_WORDS = 500  # in less text, too few terms recur to vouch for any document


def termhood(
    candidates: Candidates,
    features: Mapping[str, Floats],
    term: Mapping[str, float] = TERM,
    name: Mapping[str, float] = NAME,
) -> Floats:
    """The odds that a terminologist would keep each. `term` and `name` are the model's coefficients."""
    as_term, as_name = (np.exp(log_odds(features, coefficients)) for coefficients in (term, name))
    odds = (as_term + _NAME_WORTH * as_name) / (1 + (1 - _NAME_WORTH) * as_name)
    odds *= np.minimum((1 - features["uses as a modifier"]) / _NOUN_USES, 1) ** 2
    odds *= _NO_NOUN ** features["head is no noun"]
    odds *= features["fixed neighbour"] < _FRAGMENT
    odds *= _beyond_reference(candidates)
    # The more documents there are, the less one alone says about their subject.
    doubt = min(len(np.unique(candidates.prose.document)) / _MANY_DOCUMENTS, 1)
    odds /= 1 + doubt / np.exp(features["documents"])
    return np.asarray(odds * _cohesion(candidates, odds))


def log_odds(features: Mapping[str, Floats], coefficients: Mapping[str, float]) -> Floats:
    return np.asarray(sum(coefficient * features[name] for name, coefficient in coefficients.items()))


def _beyond_reference(candidates: Candidates) -> Floats:
    """Near 1 for what the reference lacks, and 0 for what it has at half the rate or more."""
    prose = candidates.prose
    expected = candidates.in_reference * prose.end / max(len(prose.form) - prose.end, 1)
    return np.maximum(1 - 2 * expected / candidates.counts, 0)


def _cohesion(candidates: Candidates, odds: Floats) -> Floats:
    """From 0 to 1: how full a candidate's documents are of the terms of other documents.

    As in `weigh`, terms vouch for a text. A stray's own terms are in no other, so they cannot vouch for it.
    """
    prose = candidates.prose
    lengths = np.bincount(prose.document, np.diff(prose.bounds[: len(prose.document) + 1]))
    if len(lengths) < _FEWEST_DOCUMENTS or prose.end < _FEWEST_WORDS:
        return np.ones(len(odds))
    cells = (
        np.ones(len(candidates.places), np.float32),
        prose.document_at(candidates.places),
        candidates.starts.astype(np.int32),
    )
    mentions = sparse.csr_array(cells, (len(odds), len(lengths)))
    mentions.sum_duplicates()
    other_documents = np.diff(mentions.indptr) - 1
    density = ((odds / (1 + odds)) ** 2 * np.sqrt(other_documents)).astype(np.float32) @ mentions / lengths
    typical = _TYPICAL * np.median(density)
    if not typical:
        return np.ones(len(odds))
    return np.asarray(
        mentions @ (np.minimum(density / typical, 1) ** 2).astype(np.float32) / candidates.counts
    )
