"""Finding every occurrence of many phrases in a token stream. Different phrases may overlap."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np

from lexweight.common.arrays import Flags, Integers, bounds, places, ranges
from lexweight.common.batches import in_threads
from lexweight.text.language import Language
from lexweight.text.phrases import Phrase, Word
from lexweight.text.readings import TokenReader
from lexweight.text.stream import TokenStream
from lexweight.text.wildcards import open_ends

_BLOCK_TOKENS = 1_000_000


@dataclass(frozen=True)
class Occurrences:
    """Parallel arrays, in the order of texts and of places in each."""

    phrase: Integers
    text: Integers
    start: Integers  # in tokens, from the start of the text
    size: Integers
    exact: Flags  # spelled as the phrase is, not just another inflection

    def __len__(self) -> int:
        return len(self.phrase)

    def __getitem__(self, chosen: Integers | Flags | slice) -> "Occurrences":
        return Occurrences(*(getattr(self, column.name)[chosen] for column in fields(self)))

    @classmethod
    def join(cls, parts: Sequence["Occurrences"]) -> "Occurrences":
        return cls(
            *(np.concatenate([getattr(part, column.name) for part in parts]) for column in fields(cls))
        )


def find(phrases: Sequence[Phrase], stream: TokenStream) -> Occurrences:
    return Matcher(phrases).find(stream)


class _Lists(NamedTuple):
    """A list of numbers for each key."""

    is_filled: Flags
    sizes: Integers
    starts: Integers
    numbers: Integers

    @classmethod
    def of(cls, keys: Integers, numbers: Integers) -> "_Lists":
        sizes = np.append(np.bincount(keys), 0).astype(np.int32)  # the last is for any higher key
        return cls(sizes > 0, sizes, bounds(sizes), numbers[np.argsort(keys, kind="stable")])

    def of_each(self, keys: Integers) -> tuple[Integers, Integers]:
        """The lists of these keys end to end, after the place of each number's key among them."""
        which = np.flatnonzero(self.is_filled.take(keys, mode="clip"))
        keys = keys.take(which)
        sizes = self.sizes.take(keys)
        if sizes.sum() == len(sizes):
            return which, self.numbers.take(self.starts.take(keys))
        return np.repeat(which, sizes), self.numbers.take(ranges(self.starts.take(keys), sizes))


class _Readings(NamedTuple):
    """The words that each token is, as `TokenReader` numbers them."""

    opening: _Lists  # those that start a phrase
    following: _Lists  # those that go on with one
    continues: Flags


class Matcher:
    """A trie of the phrases' words, walked from all places of a block of tokens at once.

    The first nodes are the words themselves. An edge is its node and its word as one number.
    """

    def __init__(self, phrases: Sequence[Phrase]) -> None:
        language = phrases[0].language if phrases else Language("")
        numbers: dict[Word, int] = defaultdict(count().__next__)
        owners = [number for number, phrase in enumerate(phrases) for _ in range(1 + len(phrase.variants))]
        paths = [
            list(map(numbers.__getitem__, words))
            for phrase in phrases
            for words in (phrase.words, *phrase.variants)
        ]
        self._reader = TokenReader(list(numbers), language)
        self._last: tuple[Integers, _Lists, _Lists] | None = None
        self._width = width = len(numbers)
        edges: dict[int, int] = {}
        ends = []
        for node, *rest in paths:
            for word in rest:
                node = edges.setdefault(node * width + word, width + len(edges))
            ends.append(node)
        self._edges = np.array(sorted(edges), np.int64)
        self._targets = np.array([edges[edge] for edge in self._edges.tolist()], np.int64)
        self._ending = _Lists.of(np.array(ends, np.intp), np.array(owners, np.int32))
        self._goes_on = np.zeros(width + len(edges), bool)
        self._goes_on[self._edges // max(width, 1)] = True
        self._opens = self._ending.is_filled.take(np.arange(width), mode="clip") | self._goes_on[:width]
        self._follows = np.bincount(self._edges % max(width, 1), minlength=width) > 0
        self._open_ends = np.array([open_ends(phrase.text) for phrase in phrases], bool).reshape(-1, 2)
        self._repeats = np.zeros(len(phrases), bool)  # whether a phrase can overlap itself
        self._repeats[[owner for owner, path in zip(owners, paths, strict=True) if path[0] in path[1:]]] = (
            True
        )

    def find(self, stream: TokenStream) -> Occurrences:
        readings = _Readings(
            *self._readings(self._reader.read(stream.vocabulary)), stream.vocabulary.continues
        )
        edges = np.searchsorted(stream.bounds, np.arange(_BLOCK_TOKENS, stream.bounds[-1], _BLOCK_TOKENS))

        def scan(texts: tuple[int, int]) -> Occurrences:
            starts = stream.bounds[texts[0] : texts[1] + 1]
            levels = self._walk(stream.read(starts[0], starts[-1]), readings)
            phrase, place, size, exact = map(np.concatenate, zip(*levels, strict=True))
            order = np.argsort(place, kind="stable")
            phrase, place, size, exact = (
                phrase.take(order),
                place.take(order),
                size.take(order),
                exact.take(order),
            )
            starts = starts - starts[0]
            counts = np.diff(np.searchsorted(place, starts))
            text = np.repeat(np.arange(*texts, dtype=np.int32), counts)
            start = (place - np.repeat(starts[:-1], counts)).astype(np.int32)
            # A phrase with a stop inside could cross the one that ends its text.
            inside = place + size < np.repeat(starts[1:], counts)
            found = Occurrences(phrase, text, start, size, exact)
            return found if inside.all() else found[inside]

        return Occurrences.join(list(in_threads(scan, pairwise([0, *edges, len(stream.bounds) - 1]))))

    def _readings(self, rows: Integers) -> tuple[_Lists, _Lists]:
        if (last := self._last) is None or last[0] is not rows:
            tokens, words = rows.T
            opening, following = (
                _Lists.of(tokens[own], words[own])
                for own in (self._opens[words >> 1], self._follows[words >> 1])
            )
            self._last = last = rows, opening, following
        return last[1:]

    def _walk(
        self, tokens: Integers, readings: _Readings
    ) -> Iterator[tuple[Integers, Integers, Integers, Flags]]:
        """The phrase, place, size and exactness of the occurrences of each size in turn."""
        place, word = readings.opening.of_each(tokens)
        node, exact = (word >> 1).astype(np.int64), (word & 1).astype(bool)
        for size in count(1):
            which, phrase = self._ending.of_each(node)
            if readings.continues.any():  # a phrase starts and ends where words do
                inside = readings.continues[tokens[place[which, None] + np.array([0, size])]]
                kept = ~(inside & ~self._open_ends[phrase]).any(axis=1)
                which, phrase = which[kept], phrase[kept]
            if size > 1 and (repeats := np.flatnonzero(self._repeats.take(phrase))).size:
                again = repeats[_overlapping(phrase[repeats], place[which[repeats]], size)]
                which, phrase = np.delete(which, again), np.delete(phrase, again)
            yield phrase, place.take(which), np.full(len(which), size, np.int16), exact.take(which)

            live = np.flatnonzero(self._goes_on.take(node))
            if not len(live):
                return
            which, word = readings.following.of_each(tokens.take(place.take(live) + size, mode="clip"))
            live = live.take(which)
            edge = node.take(live) * self._width + (word >> 1)
            number = places(self._edges, edge)
            taken = np.flatnonzero(number >= 0)
            live = live.take(taken)
            place, node = place.take(live), self._targets.take(number.take(taken))
            exact = exact.take(live) & (word.take(taken) & 1).astype(bool)


def _overlapping(phrase: Integers, place: Integers, size: int) -> Integers:
    """The occurrences that start inside the last one counted: "la la la la" holds `la la` twice."""
    order = np.lexsort((place, phrase))
    gap = np.diff((phrase[order].astype(np.int64) << 32) + place[order], prepend=-size)
    numbers = np.arange(len(order))
    in_run = numbers - np.maximum.accumulate(np.where(gap >= size, numbers, 0))
    return np.compress(in_run % np.ceil(size / np.maximum(gap, 1)) > 0, order)
