"""Telling which of many things are the same, by hashing, which is faster than sorting."""

from collections.abc import Hashable, Iterable

import numpy as np

from lexweight.common.arrays import Integers

_PART = 2_000_000  # pairs that are hashed at once; a distinct one takes some 100 bytes while the table grows


def groups(keys: Iterable[Hashable]) -> Integers:
    """Number the distinct keys in order of appearance."""
    numbers: dict[Hashable, int] = {}
    return np.fromiter((numbers.setdefault(key, len(numbers)) for key in keys), np.int32)


def numbered(one: Integers, other: Integers) -> Integers:
    """Number the distinct pairs of numbers from 0. There may be millions."""
    parts = len(one) // _PART + 1
    if parts == 1:
        return _hashed(one, other)
    numbers, part_of, taken = np.empty(len(one), np.int32), (one % parts).astype(np.uint16), 0
    for part in range(parts):
        own = np.flatnonzero(part_of == part)
        numbers[own] = found = _hashed(one[own], other[own]) + taken
        taken = found.max(initial=taken - 1) + 1
    return numbers


def _hashed(one: Integers, other: Integers) -> Integers:
    import pyarrow as pa
    import pyarrow.compute as pc

    pairs = one.astype(np.int64)
    pairs <<= 32
    pairs += other
    # Arrow's own pool would keep the hash table's memory.
    encoded = pc.dictionary_encode(pa.array(pairs), memory_pool=pa.system_memory_pool())
    return np.asarray(encoded.indices.to_numpy())


def repeats(one: Integers, other: Integers) -> Integers:
    """For each pair, how many times it occurs."""
    pairs = numbered(one, other)
    return np.bincount(pairs).astype(np.int32)[pairs]
