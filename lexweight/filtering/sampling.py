"""A random sample of documents that takes bounded memory, however many or long they are."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush
from random import Random
from typing import NamedTuple

from lexweight.corpora.document import Document

_LONGEST = 20_000  # characters of one text: enough to give its mean weight


class Excerpt(NamedTuple):
    id: str
    title: str
    text: str


def sample_documents(documents: Iterable[Document], count: int, characters: int, seed: str) -> list[Excerpt]:
    """Up to so many, in their order. Long ones are cut, to about so many characters in all."""
    random, longest, held = Random(seed).random, _LONGEST, 0
    drawn: list[tuple[float, int, Excerpt]] = []  # a heap of those with the highest keys
    for number, document in enumerate(documents):
        key = random()
        if len(drawn) == count:
            if key < drawn[0][0]:
                continue
            held -= _size([heappop(drawn)[2]])
        start = int(random() * max(len(document.text) - longest, 0))
        excerpt = Excerpt(document.id, document.title[:longest], document.text[start : start + longest])
        heappush(drawn, (key, number, excerpt))
        held += _size([excerpt])
        while held > characters and longest > characters / count / 2:
            longest = longest * 3 // 4
            drawn = [(key, number, _cut(excerpt, longest)) for key, number, excerpt in drawn]
            held = _size([excerpt for _, _, excerpt in drawn])
    return [excerpt for _, _, excerpt in sorted(drawn, key=lambda entry: entry[1])]


def _cut(excerpt: Excerpt, longest: int) -> Excerpt:
    if len(excerpt.text) <= longest and len(excerpt.title) <= longest:
        return excerpt
    return Excerpt(excerpt.id, excerpt.title[:longest], excerpt.text[:longest])


def _size(excerpts: Sequence[Excerpt]) -> int:
    return sum(len(excerpt.title) + len(excerpt.text) for excerpt in excerpts)
