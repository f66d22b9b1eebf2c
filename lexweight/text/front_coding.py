"""Reading simplemma's files of words and lemmas by arrays. Its own reader takes three times as long.

After a header, each record has: how many bytes its word shares with the one before; the size of the rest,
and the rest; how many bytes its lemma drops from the word; the size of what it adds, and that.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from lexweight.common.arrays import Integers, bounds, ranges

_FORMAT = b"SMFC1"
_SAME_LEMMA, _WHOLE_LEMMA = 254, 255  # in place of the bytes to drop; the first ends its record
_CONTINUED = 0x80  # a size from here up takes two bytes, with seven of its bits in each
_BATCH, _LONGEST = 200_000, 2_000  # bytes: few enough to stay in cache, and five times the longest record


class Lemmatized(NamedTuple):
    """Both are in UTF-8, with \\0 between their words."""

    words: bytes
    lemmas: bytes
    runs: Integers  # how many words in a row have each lemma


def read_dictionary(content: bytes) -> Iterator[Lemmatized]:
    assert content.startswith(_FORMAT), "pyproject.toml allows only versions of simplemma that write this"
    backwards = content[len(_FORMAT)] & 1  # for a language that inflects at the start of its words
    place = next(place for place in count(len(_FORMAT) + 1) if content[place] < _CONTINUED) + 1
    word = lemma = b""
    while place < len(content):
        records = _Records(content[place : place + _BATCH + _LONGEST])
        words, lemmas, runs = records.decode(word, lemma)
        word, lemma = (joined[joined.rfind(0) + 1 :] for joined in (words, lemmas))
        place += records.end
        yield (
            Lemmatized(words[::-1], lemmas[::-1], runs[::-1])
            if backwards
            else Lemmatized(words, lemmas, runs)
        )


class _Records:
    """Those that start in the first `_BATCH` of some bytes."""

    def __init__(self, content: bytes) -> None:
        self._data = data = np.frombuffer(content, np.uint8)
        # Every byte is read as if it were a size, and as if it started a record.
        is_long = data >= _CONTINUED
        self._size: Integers = data.astype(np.int16)
        self._size += is_long * (np.roll(self._size, -1) - 1) * _CONTINUED
        self._after = np.arange(1, len(data) + 1) + is_long
        past = self._after + self._size
        drop = past.take(self._after, mode="clip")
        has_lemma = data.take(drop, mode="clip") != _SAME_LEMMA
        following = np.where(has_lemma, past.take(drop + 1, mode="clip"), drop + 1).data

        starts, place, last = [], 0, min(len(data), _BATCH)
        while place < last:
            starts.append(place)
            place = following[place]
        self._starts, self.end = np.array(starts), place

    def decode(self, last_word: bytes, last_lemma: bytes) -> Lemmatized:
        shared, places = self._sizes(self._starts)
        added, places = self._sizes(places)
        data, sizes = self._data, shared + added

        # A row for each word. Down a column, a letter stays until some word has another there.
        letters = np.zeros((sizes.max() + 1, len(sizes)), np.uint8)
        letters[: shared[0]] = np.frombuffer(last_word[: shared[0]], np.uint8)[:, None]
        for number, column in enumerate(letters[:-1]):
            if len(rows := np.flatnonzero((shared <= number) & (number < sizes))):
                own = data[places[rows] - shared[rows] + number]
                column[rows[0] :] = np.repeat(own, np.diff(rows, append=len(column)))
        letters[sizes, np.arange(len(sizes))] = 0
        words = letters.T[np.arange(len(letters), dtype=np.int16) <= sizes[:, None]]

        dropped = data[places + added]
        rows = np.flatnonzero(dropped != _SAME_LEMMA)
        stems = np.where(dropped[rows] == _WHOLE_LEMMA, 0, sizes[rows] - dropped[rows])
        endings, places = self._sizes(places[rows] + added[rows] + 1)
        # Each lemma is three stretches: the start of its word, its ending, and the \0 that ends the words.
        stretches = np.broadcast_arrays(bounds(sizes + 1)[rows], len(words) + places, len(words) - 1)
        lengths = np.broadcast_arrays(stems, endings, 1)
        lemmas = np.append(words, data)[ranges(np.ravel(stretches, "F"), np.ravel(lengths, "F"))].tobytes()
        if dropped[0] == _SAME_LEMMA:
            lemmas, rows = last_lemma + b"\0" + lemmas, np.append(0, rows)
        return Lemmatized(words[:-1].tobytes(), lemmas[:-1], np.diff(rows, append=len(sizes)))

    def _sizes(self, places: Integers) -> tuple[Integers, Integers]:
        """The size that stands at each place, and where it ends."""
        return self._size[places], self._after[places]
