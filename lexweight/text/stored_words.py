"""A long list of words of which a run looks at few."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from lexweight.common.arrays import Integers


class StoredWords(Sequence[str]):
    """Stored in UTF-8 with \\0 between them. Making a string of each would take a tenth of an indexed run."""

    def __init__(self, data: Integers) -> None:
        self._data = data.tobytes()
        self._ends = np.append(np.flatnonzero(data == 0), len(data)).data

    @staticmethod
    def bytes_of(words: Sequence[str]) -> Integers:
        return np.frombuffer("\0".join(words).encode(), np.uint8)

    def __len__(self) -> int:
        return len(self._ends)

    def __getitem__(self, place: Any) -> Any:
        if isinstance(place, slice) or place < 0:
            return self._all[place]
        return self._data[self._ends[place - 1] + 1 if place else 0 : self._ends[place]].decode()

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    @cached_property
    def _all(self) -> list[str]:
        return self._data.decode().split("\0")
