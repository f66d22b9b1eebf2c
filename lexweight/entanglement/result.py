"""The result of `entangle`. Field names are those of its JSON."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from lexweight.common.arrays import Integers
from lexweight.corpora.labels import label_of
from lexweight.entanglement.figures.network import Network, Profile
from lexweight.tables.frames import Columns, Tabular

Verdict = Literal["cohesive", "weak", "chance"]
VERDICTS: tuple[Verdict | None, ...] = ("cohesive", "weak", "chance", None)  # the best first
GROUP_FIELDS = ("group", "documents", "without_terms", "links", "verdict", "cohesion", "z_score", "reason")
COMPONENT_FIELDS = ("intensity", "homogeneity", "profile", "coverage")


@dataclass(frozen=True, slots=True)
class TermIndex:
    term: str
    index: float
    documents: int
    links: int
    region: int | None = None  # from 1; None beyond the strongest terms of a large component


@dataclass(frozen=True, slots=True)
class Component:
    intensity: float
    homogeneity: float
    profile: Profile | None  # None if it is too small to mean anything
    description: str  # the profile in plain words
    documents: int
    coverage: float  # its share of the documents
    links: int
    pivots: Sequence[str]
    terms: Sequence[TermIndex] = field(repr=False)  # highest index first


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    title: str
    terms: int
    index: float | None  # None if it has no terms
    outlier: bool


@dataclass(frozen=True, slots=True)
class Subset:
    intensity: float
    homogeneity: float
    profile: Profile | None
    documents: int
    terms: Sequence[str]  # highest index first
    ids: Sequence[str] = field(repr=False)


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict | None  # None if the group cannot be compared with random ones
    reason: str
    cohesion: float | None = None  # how many times the overlap of random groups of its size
    z_score: float | None = None


@dataclass(frozen=True, kw_only=True)
class Group(Judgement):
    group: str
    documents: int
    without_terms: int
    links: int
    main_terms: Sequence[str]  # those that give most of its overlap
    components: Sequence[Component] = field(repr=False)  # largest first
    subsets: Sequence[Subset] = field(repr=False)  # best first
    members: Sequence[Member] = field(repr=False)  # highest index first
    rows: Integers = field(repr=False, compare=False)  # of each member, in the collection
    network: Network = field(repr=False, compare=False)

    @property
    def largest(self) -> Component | None:
        return self.components[0] if self.components else None

    @property
    def outliers(self) -> list[Member]:
        """The one that belongs least first."""
        return [member for member in reversed(self.members) if member.outlier]


@dataclass(frozen=True)
class Entanglement(Tabular):
    name: str  # outputs are named after it
    summary: str
    groups: Sequence[Group] = field(repr=False)  # the most cohesive first
    terms: Sequence[str] = field(repr=False)  # what the networks' term numbers stand for
    provenance: Mapping[str, Any]
    files: tuple[Path, ...] = ()  # those written

    def __iter__(self) -> Iterator[Group]:
        return iter(self.groups)

    def __len__(self) -> int:
        return len(self.groups)

    def __getitem__(self, group: object) -> Group:
        """By its label, which may be a cluster's number."""
        return {one.group: one for one in self.groups}[label_of(group)]

    def __contains__(self, group: object) -> bool:
        return any(group is one or label_of(group) == one.group for one in self.groups)

    def _columns(self) -> Columns:
        """A row for each group, with the figures of its largest component."""
        return {
            **{name: [getattr(group, name) for group in self] for name in GROUP_FIELDS},
            "main_terms": [tuple(group.main_terms) for group in self],
            **{name: [len(getattr(group, name)) for group in self] for name in ("outliers", "components")},
            **{name: [getattr(group.largest, name, None) for group in self] for name in COMPONENT_FIELDS},
        }
