"""A weighted lexicon, which keeps the evidence that earned each weight."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
from scipy import sparse

from lexweight.arrays import Floats, Integers
from lexweight.cohesion.evidence import Evidence
from lexweight.cohesion.review import ENOUGH_RESULTS
from lexweight.lexicon import Lexicon, Term
from lexweight.search.source import Hit, Hits
from lexweight.text.concordance import Line, concordance
from lexweight.text.language import Language
from lexweight.text.matcher import Occurrences

Status = Literal["ok", "thin", "no-results", "failed"]


@dataclass(frozen=True)
class Findings:
    """A lexicon's evidence, with the way back from its numbers to terms and texts."""

    terms: Sequence[Term]  # as the evidence numbers them; without those that failed
    failures: Mapping[str, str]  # label -> why the service refused it
    evidence: Evidence
    texts: Hits  # by the numbers in `evidence.text`
    mentions: Occurrences  # of the terms, in those texts
    language: Language

    def rows(self, term: int) -> range:
        """A term's hits, as rows of the evidence."""
        # In the array's own type, or numpy would convert all of it for each look-up.
        return range(
            *np.searchsorted(self.evidence.term, np.array([term, term + 1], self.evidence.term.dtype))
        )

    def hit(self, row: int) -> Hit:
        return self.texts[int(self.evidence.text[row])]

    def line(self, row: int) -> Line:
        """The hit's own term in its context."""
        hit, mention = self.hit(row), self.shown_mentions[row]
        start, size = int(self.mentions.start[mention]), int(self.mentions.size[mention])
        return concordance(hit.title, hit.text, start, size, self.language)

    @cached_property
    def shown_mentions(self) -> Integers:
        """For each hit, a mention of its term: the second if any, as the first is often in the title."""
        evidence, found = self.evidence, self.mentions
        hits = evidence.text.astype(np.int64) * evidence.terms + evidence.term
        keys = found.text.astype(np.int64) * evidence.terms + found.phrase
        order = np.argsort(keys, kind="stable")
        first, end = np.searchsorted(keys[order], [hits, hits + 1])
        shown: Integers = order[np.minimum(first + 1, end - 1)]
        return shown


class WeightedTerm(NamedTuple):
    term: str  # as the lexicon spells it
    weight: float | None  # weights sum to 1; None if the search failed
    score: float | None  # weight over the largest
    rank: int | None  # from 1; None without results
    status: Status
    results: int
    entry: Term  # its id, alternative labels and other columns
    interval: tuple[int, int] | None = None  # best and worst likely rank
    reason: str = ""  # why the search failed


@dataclass(frozen=True)
class WeightedLexicon:
    lexicon: Lexicon = field(repr=False)
    terms: Sequence[WeightedTerm] = field(repr=False)  # best first, then those with no rank
    provenance: Mapping[str, Any]
    findings: Findings = field(repr=False)
    files: tuple[Path, ...] = ()  # those written

    def __iter__(self) -> Iterator[WeightedTerm]:
        return iter(self.terms)

    def __len__(self) -> int:
        return len(self.terms)

    def __getitem__(self, term: str) -> WeightedTerm:
        return self._by_label[term]

    def hits(self, term: str) -> list[Hit]:
        """The term's results, best first."""
        return [self.findings.hit(row) for row in self.findings.rows(self.numbers[term])]

    def supporters(self, term: str, count: int = 10) -> list[tuple[str, int]]:
        """The terms that vote for it most, each with the number of its results that hold them."""
        start, end = self.support.indptr[self.numbers[term] : self.numbers[term] + 2]
        others, shared = self.support.indices[start:end], self.support.data[start:end]
        strongest = np.lexsort((others, -shared * self._vote_worth[others]))[:count]
        return [(self.findings.terms[others[place]].label, int(shared[place])) for place in strongest]

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each label's number in the evidence. Failed terms have none."""
        return {term.label: number for number, term in enumerate(self.findings.terms)}

    @cached_property
    def support(self) -> sparse.csr_array:
        """`[i, j]`: how many results of term i mention term j."""
        evidence = self.findings.evidence
        return evidence.by_term() @ evidence.mentions.sign()

    @cached_property
    def _vote_worth(self) -> Floats:
        """A term that votes for everything says less, but one chance meeting should not lead the list."""
        weights = np.array([self[term.label].weight for term in self.findings.terms])
        return np.asarray(weights / np.sqrt(np.maximum(self.support.sum(axis=0), 1)))

    @cached_property
    def _by_label(self) -> dict[str, WeightedTerm]:
        return {term.term: term for term in self.terms}


def rank_terms(
    lexicon: Lexicon, findings: Findings, weights: Floats, intervals: Integers | None = None
) -> list[WeightedTerm]:
    """Rows for every term of the lexicon. Equal weights fall back on spelling."""
    results = findings.evidence.results
    order = np.lexsort((-weights, results == 0))
    ranked = zip(order.tolist(), weights[order].tolist(), results[order].tolist(), strict=True)
    largest = float(weights.max())
    rows = []
    for rank, (number, weight, found) in enumerate(ranked, 1):
        entry, score = findings.terms[number], weight / largest
        if not found:
            rows.append(WeightedTerm(entry.label, weight, score, None, "no-results", 0, entry))
            continue
        status: Status = "ok" if found >= ENOUGH_RESULTS else "thin"
        interval = None
        if intervals is not None:
            best, worst = intervals[number].tolist()
            interval = min(best, rank), max(worst, rank)
        rows.append(WeightedTerm(entry.label, weight, score, rank, status, found, entry, interval))
    failed = {term.label: term for term in lexicon.terms if term.label in findings.failures}
    return rows + [
        WeightedTerm(label, None, None, None, "failed", 0, failed[label], reason=findings.failures[label])
        for label in sorted(failed)
    ]
