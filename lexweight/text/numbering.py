"""Numbering the distinct words of batch after batch, with no Python object for any of them.

Arrow can number the strings of one array, but it takes twice as long and then forgets them.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from lexweight.common.arrays import Flags, Growing, Integers, bounds, ranges

_WIDTH = 8  # bytes of a key
_LONGEST = 48  # bytes; longer strings are few enough to be hashed one by one
# For each length, the bits of a key that lie before the string. No byte of UTF-8 has all its bits set.
_BEFORE = np.array([(1 << 8 * (_WIDTH - size)) - 1 for size in range(_WIDTH + 1)], np.uint64)
_MULTIPLIERS = np.array([0xBF58476D1CE4E5B9, 0x94D049BB133111EB], np.uint64)  # SplitMix64's
_SLOTS_EACH = 4  # at least, so that a key seldom finds its slot taken


class Strings(NamedTuple):
    """Stretches of some bytes of UTF-8, none of them empty."""

    data: Integers
    ends: Integers
    sizes: Integers

    @classmethod
    def of(cls, words: Iterable[str]) -> "Strings":
        data = np.frombuffer("\0".join([*words, ""]).encode(), np.uint8)
        ends = np.flatnonzero(data == 0)
        return cls(data, ends, np.diff(ends, prepend=-1) - 1)

    def take(self, chosen: Integers | Flags) -> "Strings":
        return Strings(self.data, self.ends[chosen], self.sizes[chosen])

    def spaced(self) -> bytes:
        """With a space after each."""
        spaced = self.data.take(ranges(self.ends - self.sizes, self.sizes + 1), mode="clip")
        spaced[np.cumsum(self.sizes + 1) - 1] = ord(" ")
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
    for multiplier in _MULTIPLIERS:
        keys = (keys ^ keys >> np.uint64(32)) * multiplier
    return keys ^ keys >> np.uint64(32)


class Numbering:
    """A hash table that is searched for a whole array of keys at once."""

    def __init__(self) -> None:
        self._keys = Growing(np.uint64)  # by their numbers
        self._slots = np.full(1 << 10, -1, np.int32)  # each holds a number, or -1

    def __len__(self) -> int:
        return len(self._keys)

    def __call__(self, keys: Integers) -> tuple[Integers, Integers]:
        """Each key's number, and a place for each new key, in the order of their numbers."""
        if not len(self):
            return self._probe(keys)
        # A free slot gives the first key, which is never in one.
        numbers = self._slots.take(self._slot_of(keys)).astype(np.intp)
        missed = np.flatnonzero(self._keys.values.take(numbers, mode="clip") != keys)
        numbers[missed], new = self._probe(keys.take(missed))
        return numbers, missed[new]

    def _probe(self, keys: Integers) -> tuple[Integers, Integers]:
        """Take each key along the slots from its own, until it meets itself or a free one."""
        self._make_room(len(keys))
        numbers, new = np.empty(len(keys), np.intp), [np.empty(0, np.intp)]
        places, slots = np.arange(len(keys)), self._slot_of(keys)
        while len(places):
            free = np.flatnonzero(self._slots.take(slots) < 0)
            self._slots[slots[free]] = free  # of those that want one slot, one is left in it
            placed = free[self._slots[slots[free]] == free]
            self._slots[slots[placed]] = len(self) + np.arange(len(placed))
            self._keys.extend(keys[placed])
            new.append(places[placed])
            numbers[places] = found = self._slots.take(slots)
            left = np.flatnonzero(self._keys.values.take(found) != keys)
            places, keys, slots = places[left], keys[left], (slots[left] + 1) % len(self._slots)
        return numbers, np.concatenate(new)

    def _make_room(self, more: int) -> None:
        if _SLOTS_EACH * len(self) + more < len(self._slots):
            return
        self._slots = np.full(1 << (_SLOTS_EACH * len(self) + more).bit_length(), -1, np.int32)
        # The last to be written stays, and the first to be met are the commonest.
        numbers = np.arange(len(self))[::-1]
        slots = self._slot_of(self._keys.values)[::-1]
        while len(numbers):
            free = self._slots.take(slots) < 0
            self._slots[slots[free]] = numbers[free]
            left = self._slots.take(slots) != numbers
            numbers, slots = numbers[left], (slots[left] + 1) % len(self._slots)

    def _slot_of(self, keys: Integers) -> Integers:
        slots: Integers = keys * _MULTIPLIERS[0]
        slots >>= np.uint64(65 - len(self._slots).bit_length())
        return slots.view(np.int64)
