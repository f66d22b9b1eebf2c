"""What filtering has seen, in a form that can be added up over tasks and kept for a later run."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import Any, NamedTuple

import numpy as np

from lexweight.common.arrays import Floats, Integers
from lexweight.filtering.texts import Texts

BANDS = 10  # of scores, each a tenth wide
_SHOWN, _EXCERPT = 5, 400  # documents from each band, and characters of each: about a screen for a band


class Shown(NamedTuple):
    band: int
    key: float  # random; those with the lowest are shown
    score: float
    id: str
    title: str
    text: str


@dataclass
class Tally:
    kept: int = 0
    bands: list[int] = field(default_factory=lambda: [0] * BANDS)  # how many documents each has
    shown: list[Shown] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # why each file that has no text was
    unquoted: list[str] = field(default_factory=list)  # tables with no quoting, which a part may not show
    records: list[dict[str, Any]] = field(default_factory=list)  # those kept, if no file is written

    def note(self, texts: Texts, scores: Floats, keys: Floats) -> None:
        bands = np.minimum(scores * BANDS, BANDS - 1).astype(int)
        self._count(np.bincount(bands, minlength=BANDS))
        order = np.argsort(keys)
        rows = [row for band in range(BANDS) for row in order[bands[order] == band][:_SHOWN].tolist()]
        self._show(
            Shown(
                int(bands[row]),
                float(keys[row]),
                float(scores[row]),
                texts.ids[row],
                texts.titles[row][:_EXCERPT],
                text[:_EXCERPT],
            )
            for row, text in zip(rows, texts.texts(rows), strict=True)
        )

    def add(self, other: "Tally") -> None:
        self.kept += other.kept
        self._count(np.array(other.bands))
        self._show(map(Shown._make, other.shown))
        self.failures += other.failures
        self.skipped += other.skipped
        self.unquoted += other.unquoted
        self.records += other.records

    def _count(self, bands: Integers) -> None:
        self.bands = (bands + self.bands).tolist()

    def _show(self, more: Iterable[Shown]) -> None:
        by_band = groupby(sorted([*self.shown, *more]), lambda shown: shown.band)
        self.shown = [shown for _, own in by_band for shown in islice(own, _SHOWN)]
