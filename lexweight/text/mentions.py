"""From the occurrences of phrases to the mentions of terms."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np
from scipy import sparse

from lexweight.common.arrays import Integers, bounds, ranges
from lexweight.common.errors import InputError
from lexweight.text.forms import number_forms, to_whole_words
from lexweight.text.matcher import Matcher, Occurrences
from lexweight.text.phrases import Phrase, Query
from lexweight.text.stream import TokenStream
from lexweight.text.tokens import INVISIBLE, JOINER, UNSPACED

_SHORTEST = 15  # tokens; a stub counts as a sentence, or one word alone would be the best of documents
_DENSEST = 0.125  # share of a text beyond which repeating a term adds nothing
# Pairs of mentions that start inside one another: so many in all, and so many more for each mention.
# A thesaurus has about one for each, and a pair takes some 100 bytes.
_MOST_NESTED, _MOST_NESTED_EACH = 4_000_000, 10
_NOT_SHOWN = f"['’ʼ][sS]\\b| ?{JOINER}|(?<=[{UNSPACED}]) (?=[{UNSPACED}])|[{INVISIBLE}]| (?=[.,])"


def phrases_of(queries: Iterable[Query]) -> dict[Phrase, int]:
    """Number the distinct phrases."""
    return {phrase: number for number, phrase in enumerate(dict.fromkeys(chain.from_iterable(queries)))}


def count_terms(queries: Sequence[Sequence[Query]], stream: TokenStream) -> sparse.csr_array:
    """Given each term's queries, how often each term (column) is mentioned in each text (row)."""
    return TermCounter(queries)(stream)


class TermCounter:
    """`count_terms`, prepared once for any number of streams."""

    def __init__(self, queries: Sequence[Sequence[Query]]) -> None:
        phrases = phrases_of(chain.from_iterable(queries))
        self._matcher, self._labels = Matcher(list(phrases)), _Labels(queries, phrases)

    def __call__(self, stream: TokenStream) -> sparse.csr_array:
        found = self.mentions(stream)
        return tally(found.text, found.phrase, (len(stream.lengths), self._labels.terms))

    def mentions(self, stream: TokenStream) -> Occurrences:
        return self._labels.mentions(self._matcher.find(stream))


def caught(queries: Sequence[Sequence[Query]], stream: TokenStream) -> list[Counter[str]]:
    """For each term, what its wildcards caught, in small letters and the commonest first."""
    wild = [[query for query in own if query[0].has_wildcard] for own in queries]
    counts: list[Counter[str]] = [Counter() for _ in queries]
    if not any(wild):
        return counts
    found = TermCounter(wild).mentions(stream)
    numbers, spaced = number_forms(to_whole_words(found, stream), stream)
    uses = tally(found.phrase, numbers, (len(queries), len(spaced))).tocoo()
    for term, form, times in zip(uses.row.tolist(), uses.col.tolist(), uses.data.tolist(), strict=True):
        counts[term][re.sub(_NOT_SHOWN, "", spaced[form]).lower()] += times
    return [Counter(dict(sorted(own.items(), key=lambda pair: (-pair[1], pair[0])))) for own in counts]


def mentions(
    queries: Sequence[Sequence[Query]], phrases: dict[Phrase, int], found: Occurrences
) -> Occurrences:
    """The occurrences that are mentions of a term, with the term's number in place of the phrase's."""
    return _Labels(queries, phrases).mentions(found)


class _Labels:
    """Whose each phrase is, and the qualifier that it needs there, if any."""

    def __init__(self, queries: Sequence[Sequence[Query]], phrases: dict[Phrase, int]) -> None:
        forms = sorted(
            (phrases[query[0]], term, phrases[query[1]] if len(query) > 1 else -1)
            for term, own in enumerate(queries)
            for query in own
        )
        phrase, self._term, self._qualifier = np.array(forms, np.int32).reshape(-1, 3).T
        self._uses = np.bincount(phrase, minlength=len(phrases))
        self._has_alternatives = any(len(own) > 1 for own in queries)
        self.terms = len(queries)

    def mentions(self, found: Occurrences) -> Occurrences:
        uses, term, qualifier = self._uses, self._term, self._qualifier
        counts = uses.take(found.phrase)
        form = ranges(bounds(uses).take(found.phrase), counts)
        named = replace(found[np.repeat(np.arange(len(found)), counts)], phrase=term.take(form))

        kept = np.ones(len(named), bool)
        qualified = np.flatnonzero(qualifier.take(form) >= 0)
        if len(qualified):
            present = found[np.isin(found.phrase, qualifier)]
            needed = named.text[qualified] * np.int64(len(uses)) + qualifier[form[qualified]]
            kept[qualified] = np.isin(needed, present.text * np.int64(len(uses)) + present.phrase)
            named = named[kept]
        if not self._has_alternatives:
            return named
        # `white dwarf` inside `white dwarf star` is one mention when both are forms of the term.
        inner, outer = nested(named)
        twice = (named.phrase[inner] == named.phrase[outer]) & (
            (named.size[inner] < named.size[outer]) | (inner > outer)
        )
        return named[np.bincount(inner[twice], minlength=len(named)) == 0] if twice.any() else named


def nested(found: Occurrences) -> tuple[Integers, Integers]:
    """Each pair of occurrences of which the first lies within the second, or on the very same words."""
    start = (found.text.astype(np.int64) << 32) + found.start
    end = start + found.size
    # Only an occurrence that touches its neighbour can hold another.
    holds = np.zeros(len(found), bool)
    holds[:-1] = start[1:] < end[:-1]
    holds[1:] |= start[1:] == start[:-1]
    outer = np.flatnonzero(holds)
    first = np.searchsorted(start, start[outer])
    counts = np.searchsorted(start, end[outer]) - first
    if counts.sum() > _MOST_NESTED + _MOST_NESTED_EACH * len(found):
        raise InputError(
            f"The terms overlap too much: their {len(found):,} mentions start inside one another "
            f"{counts.sum():,} times. Remove terms that are only longer or shorter runs of the same words."
        )
    inner, outer = ranges(first, counts), np.repeat(outer, counts)
    within = (inner != outer) & (end[inner] <= end[outer])
    return inner[within], outer[within]


def tally(rows: Integers, columns: Integers, shape: tuple[int, int]) -> sparse.csr_array:
    """How often each pair occurs."""
    return sparse.csr_array((np.ones(len(rows), np.int32), (rows, columns)), shape=shape)


def presence(counts: sparse.csr_array, lengths: Integers) -> sparse.csr_array:
    """The root of each term's share of each text: variety beats repetition, and length earns nothing."""
    shares = counts.data / np.repeat(np.maximum(lengths, _SHORTEST), np.diff(counts.indptr))
    roots = np.sqrt(np.minimum(shares, _DENSEST))
    return sparse.csr_array((roots, counts.indices, counts.indptr), shape=counts.shape)
