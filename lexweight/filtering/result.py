"""What `filter` returns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path
from typing import Any

from lexweight.corpora.shard import Shard
from lexweight.filtering.columns import columns_of
from lexweight.filtering.copying import FIELD
from lexweight.filtering.tally import BANDS, Tally
from lexweight.filtering.theme import Theme
from lexweight.tables.frames import Columns, Tabular


@dataclass(frozen=True)
class FilteredCorpus(Tabular):
    """The records kept, in order. Those that were written are read back from their files, one at a time."""

    theme: Theme = field(repr=False)
    min_score: float  # the cut
    tally: Tally = field(repr=False)
    shards: Sequence[Shard] = field(repr=False)
    resumed: int  # files that an earlier run had written
    note: str  # on how the theme was learned, if there is anything to know
    files: tuple[Path, ...] = ()  # those written

    def __len__(self) -> int:
        return self.tally.kept

    def __iter__(self) -> Iterator[dict[str, Any]]:
        yield from self.tally.records
        for shard in self.shards:
            for block in shard.records():
                # An empty file whose name shows no format, such as `part-0.gz`, reads as one empty text.
                yield from (own | {FIELD: float(own[FIELD])} for own in block.records if FIELD in own)

    @property
    def read(self) -> int:
        """How many documents were scored."""
        return sum(self.tally.bands)

    @property
    def failures(self) -> Sequence[str]:
        """A message for each file that could not be filtered."""
        return self.tally.failures

    def kept_from(self) -> dict[float, int]:
        """How many documents each of some cuts would keep."""
        above = reversed(list(accumulate(reversed(self.tally.bands))))
        return {band / BANDS: count for band, count in enumerate(above)}

    def _columns(self) -> Columns:
        return columns_of(list(self)) or {FIELD: []}
