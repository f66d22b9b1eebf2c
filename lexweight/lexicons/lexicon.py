"""A lexicon as it was given."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Term:
    label: str  # as the lexicon spells it
    alternatives: tuple[str, ...] = ()  # other labels of the same concept
    id: str = ""  # the concept's URI or entry id, in a thesaurus or termbase
    row: Mapping[str, str] = field(default_factory=dict, compare=False)  # the input's other columns
    # The label less what only the lexicon writes, such as a notation. Empty if it is the label itself.
    wording: str = field(default="", compare=False, repr=False)
    # Which entries of the lexicon's `original` it stands for, by their numbers.
    places: tuple[int, ...] = field(default=(), compare=False, repr=False)

    @property
    def searched(self) -> str:
        return self.wording or self.label

    @property
    def labels(self) -> tuple[str, ...]:
        """These tell terms apart: two categories may give one label different alternatives."""
        return self.label, *self.alternatives


class Original(NamedTuple):
    """A termbase or thesaurus as it was read, so that it can be given back whole."""

    format: str
    text: str


@dataclass(frozen=True)
class Lexicon:
    name: str  # outputs are named after it
    terms: tuple[Term, ...]  # no two with one label
    path: Path | None = None
    language: str | None = None  # that it was weighed in, if it was
    # A dictionary's themes, each named after its category. `terms` are then those of them all.
    categories: tuple["Lexicon", ...] = ()
    rivals: tuple["Lexicon", ...] = ()  # the other categories, if this is one that was picked
    version: str | None = None  # of the lexweight that wrote its file, if one did
    original: Original | None = field(default=None, compare=False, repr=False)

    def __iter__(self) -> Iterator[Term]:
        return iter(self.terms)

    def __str__(self) -> str:
        return str(self.path or self.name)
