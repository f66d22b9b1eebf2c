"""Numbering the distinct keys of batch after batch. Arrow can do so for one array, but then forgets them."""

import numpy as np

from lexweight.common.arrays import Growing, Integers

_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # of Fibonacci hashing
_SLOTS_EACH = 4  # at least, so that a key seldom finds its slot taken


class KeyTable:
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
        slots: Integers = keys * _MULTIPLIER
        slots >>= np.uint64(65 - len(self._slots).bit_length())
        return slots.view(np.int64)
