"""Batches of documents, with only what it takes to score and show them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from lexweight.common.batches import batches
from lexweight.corpora.document import RECORD, DocumentBlock
from lexweight.text.packing import Packed, unpacked
from lexweight.text.passages import titled

_BATCH = 3_000_000  # bytes: each batch has a fixed cost, and a larger one leaves the processor's cache


class Texts(NamedTuple):
    ids: Sequence[str]
    titles: Sequence[str]
    packed: Packed  # each text under its title
    blocks: Sequence[int]  # the row at which each starts, and then the end

    def texts(self, rows: Iterable[int]) -> Iterator[str]:
        bounds = self.packed.bounds
        for row in rows:
            yield unpacked(self.packed.data[bounds[row] : bounds[row + 1]])[
                len(titled(self.titles[row], "")) :
            ]


def in_batches(blocks: Iterable[DocumentBlock]) -> Iterator[Texts]:
    """The rest of a block is dropped while it is still in the cache, which halves the time to read it."""
    slim = ((own.ids, own.titles, Packed.of(map(titled, own.titles, own.texts))) for own in blocks)
    for batch in batches(slim, _BATCH, lambda own: len(own[2].data) + RECORD * len(own[0])):
        ids, titles, packed = zip(*batch, strict=True)
        yield Texts([*chain(*ids)], [*chain(*titles)], Packed.join(packed), [0, *accumulate(map(len, ids))])
