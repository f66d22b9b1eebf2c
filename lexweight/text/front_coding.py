"""Reading simplemma's files of words and lemmas by arrays. Its own reader takes three times as long.

After a header, each record has: how many bytes its word shares with the one before; the size of the rest,
and the rest; how many bytes its lemma drops from the word; the size of what it adds, and that.
"""

from array import array
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from lexweight.common.arrays import Integers, bounds, ranges

_FORMAT = b"SMFC1"
_SAME_LEMMA, _WHOLE_LEMMA = 254, 255  # in place of the bytes to drop; the first ends its record
_CONTINUED = 0x80  # a size from here up takes two bytes, with seven of its bits in each
_BATCH = 50_000  # records, so that their arrays stay in the processor's cache


class Listed(NamedTuple):
    """Both are in UTF-8, with \\0 between their words."""

    words: bytes
    lemmas: bytes
    runs: Integers  # how many words in a row have each lemma


def read_dictionary(content: bytes) -> Iterator[Listed]:
    assert content.startswith(_FORMAT), "pyproject.toml allows only versions of simplemma that write this"
    backwards = content[len(_FORMAT)] & 1  # for a language that inflects at the start of its words
    place = next(place for place in count(len(_FORMAT) + 1) if content[place] < _CONTINUED) + 1
    last = b""
    while place < len(content):
        starts = _starts(content, place)
        words, lemmas, runs = _decode(content[place : starts[-1]], starts[:-1] - place, last)
        last, place = words[words.rfind(0) + 1 :], int(starts[-1])
        yield Listed(words[::-1], lemmas[::-1], runs[::-1]) if backwards else Listed(words, lemmas, runs)


def _starts(content: bytes, place: int) -> Integers:
    """Where each of a batch's records starts, and where the last ends. The next has a lemma of its own."""
    starts, end = array("q"), len(content)
    while place < end:
        starts.append(place)
        shared, size = content[place], content[place + 1]
        place = place + 2 + size if shared | size < _CONTINUED else _past(content, _size(content, place)[1])
        if content[place] == _SAME_LEMMA:
            place += 1
        elif len(starts) > _BATCH:
            return np.asarray(starts)
        else:
            size = content[place + 1]
            place = place + 2 + size if size < _CONTINUED else _past(content, place + 1)
    return np.append(starts, end)


def _past(content: bytes, place: Any) -> int:
    """The end of the bytes whose size stands here."""
    return int(sum(_size(content, place)))


def _size(content: bytes, places: Any) -> tuple[Integers, Integers]:
    """The size that stands at each place, and where it ends."""
    data = np.frombuffer(content, np.uint8)
    first, second = (data.take(at, mode="clip").astype(np.intp) for at in (places, places + 1))
    is_long = first >= _CONTINUED
    return first + is_long * _CONTINUED * (second - 1), places + 1 + is_long


def _decode(records: bytes, starts: Integers, last: bytes) -> Listed:
    shared, places = _size(records, starts)
    added, places = _size(records, places)
    data, sizes = np.frombuffer(records, np.uint8), shared + added

    # A row for each word. Down a column, a letter stays until some word has another there.
    letters = np.zeros((sizes.max() + 1, len(sizes)), np.uint8)
    letters[: shared[0]] = np.frombuffer(last[: shared[0]], np.uint8)[:, None]
    first, end = shared.astype(np.int16), sizes.astype(np.int16)
    for number, column in enumerate(letters[:-1]):
        if len(rows := np.flatnonzero((first <= number) & (number < end))):
            own = data[places[rows] - shared[rows] + number]
            column[rows[0] :] = np.repeat(own, np.diff(rows, append=len(column)))
    letters[sizes, np.arange(len(sizes))] = 0
    words = letters.T[np.arange(len(letters), dtype=np.int16) <= end[:, None]]

    dropped = data[places + added]
    rows = np.flatnonzero(dropped != _SAME_LEMMA)
    stems = np.where(dropped[rows] == _WHOLE_LEMMA, 0, sizes[rows] - dropped[rows])
    endings, places = _size(records, places[rows] + added[rows] + 1)
    # Each lemma is three stretches: the start of its word, its ending, and the \0 that ends the words.
    stretches = np.broadcast_arrays(bounds(sizes + 1)[rows], len(words) + places, len(words) - 1)
    lengths = np.broadcast_arrays(stems, endings, 1)
    lemmas = np.append(words, data)[ranges(np.ravel(stretches, "F"), np.ravel(lengths, "F"))]
    return Listed(words[:-1].tobytes(), lemmas[:-1].tobytes(), np.diff(rows, append=len(sizes)))
