"""Many short strings as slices of one array of bytes, with no Python object for any of them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from lexweight.common.arrays import Flags, Integers, bounds, ranges

_WIDTH = 8  # bytes of a key
_LONGEST = 48  # bytes; longer strings are few enough to be hashed one by one
# For each length, the bits of a key that lie before the string. No byte of UTF-8 has all its bits set.
_BEFORE = np.array([(1 << 8 * (_WIDTH - size)) - 1 for size in range(_WIDTH + 1)], np.uint64)
_MULTIPLIERS = np.array([0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64)  # SplitMix64's


class Slices(NamedTuple):
    """Stretches of some bytes of UTF-8, none of them empty."""

    data: Integers
    ends: Integers
    sizes: Integers

    @classmethod
    def of(cls, words: Iterable[str]) -> "Slices":
        return cls.between_nuls("\0".join([*words, ""]).encode())

    @classmethod
    def between_nuls(cls, words: bytes) -> "Slices":
        """Each has \\0 after it."""
        data = np.frombuffer(words, np.uint8)
        ends = np.flatnonzero(data == 0)
        return cls(data, ends, np.diff(ends, prepend=-1) - 1)

    def take(self, chosen: Integers | Flags) -> "Slices":
        return Slices(self.data, self.ends[chosen], self.sizes[chosen])

    def strings(self) -> list[str]:
        return self.spaced(b"\0").decode().split("\0")[:-1]

    def spaced(self, space: bytes = b" ") -> bytes:
        """With a space after each."""
        spaced = self.data.take(ranges(self.ends - self.sizes, self.sizes + 1), mode="clip")
        spaced[np.cumsum(self.sizes + 1) - 1] = ord(space)
        return spaced.tobytes()

    def consist_of(self, allowed: Flags) -> Flags:
        """Whether each has only bytes that are allowed."""
        own = self.data.take(ranges(self.ends - self.sizes, self.sizes))
        return np.asarray(np.logical_and.reduceat(allowed.take(own), bounds(self.sizes)[:-1]))

    def keys(self) -> Integers:
        """A number for each: its own bytes or, if they are too many, their hash."""
        data, ends, sizes = self
        padded = np.concatenate([np.zeros(_WIDTH, np.uint8), data])
        before = np.ndarray(len(data) + 1, "<u8", padded, strides=1)  # at each place, the bytes before it
        keys: Integers = before[ends]
        keys |= _BEFORE.take(sizes, mode="clip")
        longer, done = np.flatnonzero(sizes > _WIDTH), _WIDTH
        while len(longer) and done < _LONGEST:
            left = sizes.take(longer) - done
            more = before[ends.take(longer) - done] | _BEFORE.take(left, mode="clip")
            keys[longer] = _mixed(keys.take(longer)) ^ more
            longer, done = longer[left > _WIDTH], done + _WIDTH
        spans = map(slice, (ends[longer] - sizes[longer]).tolist(), ends[longer].tolist())
        keys[longer] = np.fromiter(map(xxh3_64_intdigest, map(data.data.__getitem__, spans)), np.uint64)
        return keys


def _mixed(keys: Integers) -> Integers:
    """Every bit of the result depends on every bit given."""
    keys = ~keys  # or a run of NULs would leave no trace
    for multiplier in _MULTIPLIERS:
        keys = (keys ^ keys >> np.uint64(32)) * multiplier
    return keys ^ keys >> np.uint64(32)
