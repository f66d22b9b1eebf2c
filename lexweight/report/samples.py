"""The few mentions of each term that a report quotes."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from lexweight.arrays import Flags, Integers
from lexweight.search.source import Hit
from lexweight.weighted import Findings

# Cutting lines out of their texts is most of the cost of a report, and lines are most of its size.
_LINES, _FEWEST, _MOST = 4000, 2, 6
_LONGEST_TITLE, _LONGEST_URL = 90, 2000


class Quote(NamedTuple):
    before: str
    match: str
    after: str
    title: str
    url: str  # empty unless it is safe to link
    on_theme: bool


def sample_quotes(findings: Findings, on_theme: Flags, terms: list[int]) -> dict[int, list[Quote]]:
    """For each of the terms, its best results: of every form, and both on and off theme."""
    evidence = findings.evidence
    shown = findings.mentions[findings.shown_mentions]
    priority = np.full(len(on_theme), 2)
    priority[_firsts(evidence.term, on_theme)] = 1
    # Size tells a short label from a long one, and exactness the spelling from an inflection.
    priority[_firsts(evidence.term, 2 * shown.size + shown.exact)] = 0
    each = np.clip(_LINES // max(len(terms), 1), _FEWEST, _MOST)
    chosen = (evidence.rank < each) & np.isin(evidence.term, terms)
    rows = np.sort(np.lexsort((priority, evidence.term))[chosen])
    quotes = defaultdict(list)
    for row, term, is_on in zip(
        rows.tolist(), evidence.term[rows].tolist(), on_theme[rows].tolist(), strict=True
    ):
        quotes[term].append(Quote(*findings.line(row), *_source(findings.hit(row)), is_on))
    return quotes


def _firsts(term: Integers, kind: Integers | Flags) -> Integers:
    """The first hit of each kind for each term."""
    return np.unique(term.astype(np.int64) << 16 | kind, return_index=True)[1]


def _source(hit: Hit) -> tuple[str, str]:
    title = hit.title or hit.id
    is_web = hit.url.lower().startswith(("http://", "https://")) and len(hit.url) <= _LONGEST_URL
    return title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE]}…", hit.url if is_web else ""
