"""A weighted lexicon as named columns, which is what every format writes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import orjson

from lexweight.formats import cells, headings
from lexweight.lexicon import Lexicon

if TYPE_CHECKING:
    from lexweight.weighted import WeightedLexicon, WeightedTerm

Columns = Mapping[str, Sequence[Any]]
# Written afresh by every run.
_FRESH = {*headings.FIGURES, "rank_best", "rank_worst", "reason", "provenance"}
_RESERVED = {*_FRESH, "term", "id", "alternatives"}
_STATUSES = {"ok", "thin", "no-results", "failed", ""}  # a row that the user added has none


@dataclass(frozen=True)
class Sheet:
    weighted: "WeightedLexicon"
    terms: Sequence["WeightedTerm"]  # those to write

    def __len__(self) -> int:
        return len(self.terms)

    @property
    def language(self) -> str:
        return str(self.weighted.provenance["language"])

    @property
    def provenance(self) -> dict[str, str]:
        """As text, for the formats that have no nested values."""
        return {
            key: value if isinstance(value, str) else orjson.dumps(value).decode()
            for key, value in self.weighted.provenance.items()
        }

    @cached_property
    def columns(self) -> Columns:
        """Our figures, then whichever other columns any term has."""
        terms = self.terms
        columns: dict[str, list[Any]] = {
            name: [getattr(term, name) for term in terms] for name in ("term", *headings.FIGURES)
        }
        optional: dict[str, list[Any]] = {
            "rank_best": [term.interval and term.interval[0] for term in terms],
            "rank_worst": [term.interval and term.interval[1] for term in terms],
            "reason": [term.reason for term in terms],
            "id": [term.entry.id for term in terms],
            "alternatives": [term.entry.alternatives for term in terms],
        }
        columns |= {name: values for name, values in optional.items() if any(values)}
        for name, written in _carried(self.weighted.lexicon).items():
            columns[written] = [term.entry.row.get(name, "") for term in terms]
        return columns


def flat(columns: Columns) -> Columns:
    """With each term's alternatives in one cell."""
    if "alternatives" not in columns:
        return columns
    return {**columns, "alternatives": list(map(cells.join, columns["alternatives"]))}


def rows(columns: Columns) -> Iterator[dict[str, Any]]:
    return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


def _carried(lexicon: Lexicon) -> dict[str, str]:
    """The input's columns that come along, and their names in the output: `status` is `input_status`."""
    names = dict.fromkeys(name for term in lexicon.terms for name in term.row)
    statuses = {term.row.get("status", "") for term in lexicon.terms}
    stale = {"weight"}
    if headings.is_ours(names) and statuses <= _STATUSES:
        stale = _FRESH if "failed" in statuses else _FRESH - {"reason"}
    carried = {}
    for name in (name for name in names if name not in stale):
        written = name
        while written.lower() in _RESERVED or (written != name and written in names):
            written = f"input_{written}"
        carried[name] = written
    return carried
