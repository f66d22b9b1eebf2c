"""Choosing the few results that a report reads for each term."""

import numpy as np

from lexweight.arrays import Flags, Integers
from lexweight.collect.findings import Findings

# Cutting a line out of its text is most of the cost of a report, and lines are most of its size.
_LINES, _FEWEST, _MOST = 4000, 2, 6


def sample_rows(findings: Findings, on_theme: Flags) -> Integers:
    """Rows of the evidence, in order: each term's best results, of every form and both on and off theme."""
    evidence = findings.evidence
    each = np.clip(_LINES // np.count_nonzero(evidence.results), _FEWEST, _MOST)
    priority = np.full(len(on_theme), 2)
    priority[_firsts(evidence.term, on_theme)] = 1
    priority[_firsts(evidence.term, _forms(findings))] = 0
    order = np.lexsort((priority, evidence.term))
    return np.sort(order[evidence.rank < each])


def _forms(findings: Findings) -> Integers:
    """For each hit, a number that tells an inflection from the spelling, and a short label from a long one."""
    evidence, found = findings.evidence, findings.mentions
    hits = evidence.text.astype(np.int64) * evidence.terms + evidence.term
    keys = found.text.astype(np.int64) * evidence.terms + found.phrase
    order = np.argsort(keys, kind="stable")
    last = order[np.searchsorted(keys[order], hits, "right") - 1]
    return found.size[last].astype(np.int64) << 1 | found.exact[last]


def _firsts(term: Integers, kind: Integers | Flags) -> Integers:
    """The first hit of each kind for each term."""
    return np.unique(term.astype(np.int64) << 16 | kind, return_index=True)[1]
