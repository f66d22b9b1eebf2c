"""A lexicon as it was given."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Term:
    label: str  # as the lexicon spells it
    alternatives: tuple[str, ...] = ()  # other labels of the same concept
    id: str = ""  # the concept's URI or entry id, in a thesaurus or termbase
    row: Mapping[str, str] = field(default_factory=dict, compare=False)  # the input's other columns


@dataclass(frozen=True)
class Lexicon:
    name: str  # outputs are named after it
    terms: tuple[Term, ...]  # no two with one label
    path: Path | None = None

    def __str__(self) -> str:
        return str(self.path or self.name)
