"""The few mentions of each term that a report quotes."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from lexweight.arrays import Flags, Integers
from lexweight.collect.findings import Findings
from lexweight.document import titled
from lexweight.search.source import Hit
from lexweight.text.concordance import Line, concordance
from lexweight.text.language import Language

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
    shown = findings.mentions[_shown_mentions(findings)]
    priority = np.full(len(on_theme), 2)
    priority[_firsts(evidence.term, on_theme)] = 1
    # Size tells a short label from a long one, and exactness the spelling from an inflection.
    priority[_firsts(evidence.term, 2 * shown.size + shown.exact)] = 0
    each = np.clip(_LINES // max(len(terms), 1), _FEWEST, _MOST)
    chosen = (evidence.rank < each) & np.isin(evidence.term, terms)
    rows = np.sort(np.lexsort((priority, evidence.term))[chosen])
    quotes = defaultdict(list)
    columns = (evidence.term, shown.text, shown.start, shown.size, on_theme)
    for term, text, start, size, is_on in zip(*(column[rows].tolist() for column in columns), strict=True):
        hit = findings.texts[text]
        quotes[term].append(Quote(*_line(hit, start, size, findings.language), *_source(hit), is_on))
    return quotes


def _shown_mentions(findings: Findings) -> Integers:
    """For each hit, a mention of its term: the second if there is one, as the first is often in the title."""
    evidence, found = findings.evidence, findings.mentions
    hits = evidence.text.astype(np.int64) * evidence.terms + evidence.term
    keys = found.text.astype(np.int64) * evidence.terms + found.phrase
    order = np.argsort(keys, kind="stable")
    first, end = np.searchsorted(keys[order], [hits, hits + 1])
    shown: Integers = order[np.minimum(first + 1, end - 1)]
    return shown


def _firsts(term: Integers, kind: Integers | Flags) -> Integers:
    """The first hit of each kind for each term."""
    return np.unique(term.astype(np.int64) << 16 | kind, return_index=True)[1]


def _line(hit: Hit, start: int, size: int, language: Language) -> Line:
    """From the title or the text, never running from one into the other."""
    title = hit.title.rstrip()
    heading = len(language.tokens(title))
    # The line ends between the two stay with the text: they are tokens.
    body = titled(hit.title, hit.text)[len(title) :]
    text, start = (title, start) if start < heading else (body, start - heading)
    return concordance(text, start, size, language, 30 if language.code in ("zh", "ja") else 60)


def _source(hit: Hit) -> tuple[str, str]:
    title = hit.title or hit.id
    is_web = hit.url.lower().startswith(("http://", "https://")) and len(hit.url) <= _LONGEST_URL
    return title if len(title) <= _LONGEST_TITLE else f"{title[:_LONGEST_TITLE]}…", hit.url if is_web else ""
