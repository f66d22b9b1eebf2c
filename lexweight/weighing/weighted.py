"""A weighted lexicon, which keeps the evidence that earned each weight."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any, Literal, NamedTuple, SupportsIndex, overload

import numpy as np
from scipy import sparse

from lexweight.common.arrays import Flags, Floats
from lexweight.common.errors import InputError
from lexweight.lexicons.categories import UNCATEGORIZED
from lexweight.lexicons.lexicon import Lexicon, Term
from lexweight.lexicons.writing import Sheet
from lexweight.search.source import Hit
from lexweight.tables.frames import Columns, Listing, Tabular
from lexweight.tables.headings import FIGURES
from lexweight.weighing.findings import Findings
from lexweight.weighing.labels import Label
from lexweight.weighing.reasons import VerdictName

Status = Literal["ok", "thin", "no-results", "failed"]
_MATCHES = 20  # words in a cell; JSON has them all
_SUPPORTERS, _EDGES = 10, 150_000  # in a graph: the most edges into one term, and roughly the most in all


class WeightedTerm(NamedTuple):
    term: str  # as the lexicon spells it
    weight: float | None  # weights sum to 1; None if the search failed
    score: float | None  # weight over the largest
    rank: int | None  # from 1; None without results
    status: Status
    results: int
    entry: Term  # its id, alternative labels and other columns
    interval: tuple[int, int] | None = None  # best and worst likely rank
    reason: str = ""  # for the verdict, or why there is none
    verdict: VerdictName = ""  # empty unless the status is `ok`
    on_theme: float | None = None  # the share of its results
    category: str = ""  # weight, score and rank are within it
    belongs_in: str = ""  # another category, which its results are about
    occurrences: int | None = None  # in the whole of a local corpus
    documents: int | None = None
    labels: tuple[Label, ...] = ()  # each on its own evidence, if it has alternatives
    matches: tuple[tuple[str, int], ...] = ()  # the words that its wildcards caught, the commonest first


class WeightedLabel(NamedTuple):
    term: str
    category: str
    label: str
    results: int
    on_theme: float
    verdict: VerdictName
    reason: str


class WeightedRows(Listing[WeightedTerm]):
    """A slice of a weighted lexicon, which can be given wherever a lexicon is taken."""

    def __init__(self, rows: Sequence[WeightedTerm], whole: "WeightedLexicon") -> None:
        super().__init__(rows, WeightedTerm._fields)
        self.provenance, self._whole = whole.provenance, whole

    @property
    def lexicon(self) -> Lexicon | None:
        entries = tuple(row.entry for row in self)
        return replace(self._whole.lexicon, terms=entries, categories=(), rivals=()) if entries else None

    def _columns(self) -> Columns:
        return self._whole.sheet(self).table()


@dataclass(frozen=True)
class WeightedLexicon(Tabular):
    lexicon: Lexicon = field(repr=False)
    terms: Sequence[WeightedTerm] = field(repr=False)  # best first, then those with no rank
    provenance: Mapping[str, Any]
    findings: Findings = field(repr=False, compare=False)
    on_theme: Flags = field(repr=False, compare=False)  # for each hit of the evidence
    # Of a dictionary, whose `terms` are theirs, one category after another.
    categories: Mapping[str, "WeightedLexicon"] = field(default_factory=dict, repr=False)
    files: tuple[Path, ...] = ()  # those written

    def __iter__(self) -> Iterator[WeightedTerm]:
        return iter(self.terms)

    def __len__(self) -> int:
        return len(self.terms)

    @overload
    def __getitem__(self, term: str | SupportsIndex) -> WeightedTerm: ...
    @overload
    def __getitem__(self, term: slice) -> WeightedRows: ...
    def __getitem__(self, term: str | SupportsIndex | slice) -> WeightedTerm | WeightedRows:
        """A term's row, or rows by their places."""
        if isinstance(term, slice):
            return WeightedRows(self.terms[term], self)
        if isinstance(term, SupportsIndex):
            return self.terms[term.__index__()]
        first, *others = self._by_label[term]
        if others:
            names = ", ".join(repr(row.category) for row in (first, *others))
            raise InputError(
                f"{term!r} is in several categories ({names}). "
                f"Name one: weighted.categories[{first.category!r}][{term!r}]."
            )
        return first

    def __contains__(self, term: object) -> bool:
        return term in self._by_label if isinstance(term, str) else term in self.terms

    def hits(self, term: str) -> list[Hit]:
        """The term's results, best first."""
        if self.categories:
            return self.categories[self[term].category].hits(term)
        return [self.findings.hit(row) for row in self.findings.rows(self.numbers[term])]

    def supporters(self, term: str, count: int = 10) -> list[tuple[str, int]]:
        """The terms that vote for it most, each with the number of its results that hold them."""
        if self.categories:
            return self.categories[self[term].category].supporters(term, count)
        start, end = self.support.indptr[self.numbers[term] : self.numbers[term] + 2]
        others, shared = self.support.indices[start:end], self.support.data[start:end]
        strongest = np.lexsort((others, -shared * self._vote_worth[others]))[:count]
        return [(self.findings.terms[others[place]].label, int(shared[place])) for place in strongest]

    @property
    def unranked(self) -> list[str]:
        """The categories that had no evidence."""
        return [
            name
            for name, part in self.categories.items()
            if name != UNCATEGORIZED and not any(term.rank for term in part)
        ]

    @property
    def labels(self) -> Listing[WeightedLabel]:
        """A row for each label of the terms that have alternatives."""
        return self._labels_of(self.terms)

    def sheet(self, terms: Sequence[WeightedTerm]) -> Sheet:
        """Some of its terms, ready to be written."""
        names = [
            *["category"] * bool(self.categories),
            *FIGURES,
            "verdict",
            "reason",
            "on_theme",
            *["belongs_in"] * bool(self.categories),
        ]
        names += ["occurrences", "documents"] * bool(self.findings.counts)
        figures: dict[str, Sequence[object]] = {
            name: [getattr(term, name) for term in terms] for name in names
        }
        optional: Columns = {
            "rank_best": [term.interval and term.interval[0] for term in terms],
            "rank_worst": [term.interval and term.interval[1] for term in terms],
            "matches": [
                ", ".join(f"{word} ({count})" for word, count in term.matches[:_MATCHES]) for term in terms
            ],
        }
        figures |= {name: values for name, values in optional.items() if any(values)}
        details: Columns = {
            "labels": [[label._asdict() for label in term.labels] or None for term in terms],
            "matches": [dict(term.matches) or None for term in terms],
        }
        details = {name: values for name, values in details.items() if any(values)}
        return Sheet(
            self.lexicon,
            [term.entry for term in terms],
            figures,
            self.provenance,
            partial(self._votes, terms),
            details,
        )

    def label_rows(self, terms: Sequence[WeightedTerm]) -> Columns:
        """The table of labels, for some of its terms."""
        return self._labels_of(terms)._columns()

    def _labels_of(self, terms: Sequence[WeightedTerm]) -> Listing[WeightedLabel]:
        rows = (WeightedLabel(term.term, term.category, *label) for term in terms for label in term.labels)
        return Listing(rows, ["term", *["category"] * bool(self.categories), *Label._fields])

    def _columns(self) -> Columns:
        return self.sheet(self.terms).table()

    def _votes(self, terms: Sequence[WeightedTerm]) -> Iterator[tuple[int, int, int]]:
        """Into each of the terms, from those of them that most of its results mention."""
        numbers = {term.labels: number for number, term in enumerate(self.findings.terms)}
        nodes = np.array([node for node, term in enumerate(terms) if term.status != "failed"], int)
        shown = np.array([numbers[terms[node].entry.labels] for node in nodes], int)
        support = self.support[shown][:, shown]
        support.eliminate_zeros()
        target = np.repeat(np.arange(len(shown)), np.diff(support.indptr))
        order = np.lexsort((support.indices, -support.data, target))
        most = min(_SUPPORTERS, max(1, _EDGES // max(len(shown), 1)))
        kept = order[np.arange(len(order)) - support.indptr[target] < most]
        voters, voted = nodes[support.indices[kept]].tolist(), nodes[target[kept]].tolist()
        return zip(voters, voted, support.data[kept].tolist(), strict=True)

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each label's number in the evidence of one theme. Failed terms have none."""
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
    def _by_label(self) -> dict[str, list[WeightedTerm]]:
        rows: dict[str, list[WeightedTerm]] = {}
        for term in self.terms:
            rows.setdefault(term.term, []).append(term)
        return rows
