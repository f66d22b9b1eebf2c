"""Many short strings as slices of one array of bytes, with no Python object for any of them."""

from collections.abc import Iterable, Sequence
from itertools import compress, count
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from lexweight.common.arrays import Flags, Integers, bounds, distinct, ranges

_WIDTH = 8  # bytes of a key
_LONGEST = 48  # bytes; longer strings are few enough to be hashed one by one
# For each length, the bits of a key that lie before the string. No byte of UTF-8 has all its bits set.
_BEFORE = np.array([(1 << 8 * (_WIDTH - size)) - 1 for size in range(_WIDTH + 1)], np.uint64)
_LETTERS = 32  # that the low five bits of a byte tell apart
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

    def may_hold(self, parts: Sequence[str]) -> Integers:
        """The places of all that hold one of these runs of letters, and of some others.

        The slices must cover the data. A part is looked for by its three letters that are rarest there.
        """
        triples = _triples(self.data)
        counts, is_wanted = np.bincount(triples, minlength=_LETTERS**3), np.zeros(_LETTERS**3, bool)
        for part in parts:
            own = _triples(np.frombuffer(part.encode().ljust(3, b"\0"), np.uint8))
            rarest = own[counts[own].argmin()]
            endings = _LETTERS ** max(3 - len(part), 0)  # any letters may follow a short part
            is_wanted[rarest : rarest + endings] = True
        return distinct(np.searchsorted(self.ends, np.flatnonzero(is_wanted.take(triples))))

    def replaced(self, words: bytes) -> bytes:
        """All the data, with these in place of the slices. Each has \\0 after it."""
        data, old = self.data.tobytes(), self.spaced(b"\0").split(b"\0")
        parts, done, new = list[bytes](), 0, words.split(b"\0")
        for place in compress(count(), map(bytes.__ne__, old, new)):
            parts += data[done : self.ends[place] - self.sizes[place]], new[place]
            done = self.ends[place]
        return b"".join([*parts, data[done:]])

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


def _triples(data: Integers) -> Integers:
    """A number for each three letters in a row."""
    low = (data & _LETTERS - 1).astype(np.uint16)
    return np.asarray((low[:-2] * _LETTERS + low[1:-1]) * _LETTERS + low[2:], np.intp)


def _mixed(keys: Integers) -> Integers:
    """Every bit of the result depends on every bit given."""
    keys = ~keys  # or a run of NULs would leave no trace
    for multiplier in _MULTIPLIERS:
        keys = (keys ^ keys >> np.uint64(32)) * multiplier
    return keys ^ keys >> np.uint64(32)
