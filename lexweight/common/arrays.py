"""Array types, and the index arithmetic that every stage needs."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Integers = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Flags = NDArray[np.bool_]


def ranges(starts: Integers, sizes: Integers) -> Integers:
    """`arange(start, start + size)` for each pair, end to end."""
    ends = np.cumsum(sizes, dtype=np.intp)
    joined: Integers = np.repeat(starts - ends + sizes, sizes)
    joined += np.arange(len(joined))
    return joined


def distinct(numbers: Integers) -> Integers:
    """As `np.unique`, which hashes them and takes many times as long."""
    ordered = np.sort(numbers)
    return np.delete(ordered, np.flatnonzero(ordered[1:] == ordered[:-1]))


def places(listed: Integers, wanted: Integers) -> Integers:
    """Where each wanted number is among those listed, which are sorted; -1 if it is not."""
    found = np.full(len(wanted), -1)
    if not len(listed):
        return found
    if len(listed) < len(wanted):  # then their low bits rule most of them out, far sooner than a search
        is_listed = np.zeros(16 << len(listed).bit_length(), bool)
        low_bits = len(is_listed) - 1
        is_listed[listed & low_bits] = True
        tried = np.flatnonzero(is_listed.take((wanted & low_bits).astype(np.intp, copy=False)))
    else:
        tried = np.argsort(wanted)  # a search in order stays in the processor's cache
    wanted = wanted.take(tried)
    nearest = np.searchsorted(listed, wanted)
    found[tried] = np.where(listed.take(nearest, mode="clip") == wanted, nearest, -1)
    return found


def bounds(sizes: Integers | list[int]) -> Integers:
    """Where each of a row of blocks starts, and then where the last one ends."""
    return np.concatenate([[0], np.cumsum(sizes, dtype=np.int64)])


def group_sizes(groups: Integers) -> Integers:
    """For each item, how many have its group's number."""
    return np.bincount(groups)[groups]


class Growing:
    """An array that is added to, as a list is. What `values` gave before stays as it was."""

    def __init__(self, dtype: DTypeLike) -> None:
        self.values: NDArray[Any] = np.empty(0, dtype)
        self._room = self.values

    def __len__(self) -> int:
        return len(self.values)

    def extend(self, more: NDArray[Any]) -> None:
        start, end = len(self), len(self) + len(more)
        if end > len(self._room):
            self._room = np.empty(2 * end, self.values.dtype)
            self._room[:start] = self.values
        self._room[start:end] = more
        self.values = self._room[:end]
