"""Finding near-copies among many texts, so that a reprint or a page of boilerplate is one result.

Texts are compared by their shingles, the runs of three tokens in them. MinHash proposes pairs, and a count
of the shingles that they share settles each.
"""

from collections.abc import Iterator
from itertools import chain, compress, pairwise

import numpy as np

from lexweight.common.arrays import Flags, Integers, bounds, distinct, group_sizes, places
from lexweight.common.batches import batches, in_threads
from lexweight.text.stream import TokenStream

_ALIKE = 0.7  # share of shingles in common: what is left when one word in ten is changed
# In tokens. A few words recur by chance, and in a short sentence one word changes what is said.
_SHORTEST_COPY, _SHORTEST_NEAR_COPY = 10, 20
# Pairs of hashes. A text with nine shingles in ten of another's agrees on some pair 99 times in 100.
_BANDS = 4
_BLOCK_TOKENS = 200_000  # few enough to stay in the processor's cache
_MULTIPLIERS = np.random.default_rng(0).integers(1 << 31, size=2 + 2 * _BANDS, dtype=np.uint32) * 2 + 1


def originals(stream: TokenStream, ends: Integers) -> Integers:
    """For each stretch of the stream between two ends, the first of which it is a near-copy, or itself."""
    return _originals(stream, ends, _signatures(stream, ends[:-1], ends[1:]))


def _signatures(stream: TokenStream, starts: Integers, ends: Integers) -> Integers:
    """A column for each stretch: a hash of the whole of it, then its least hashes."""
    lemmas, edges = stream.vocabulary.lemmas.astype(np.uint32), bounds(ends - starts)

    def sign(texts: tuple[int, int]) -> Integers:
        own = slice(*texts)
        tokens, firsts = _read(stream, starts[own], ends[own]), bounds(ends[own] - starts[own])
        shingles = _shingles(lemmas.take(tokens), firsts)
        least = np.array(
            [np.minimum.reduceat(shingles * by, firsts[:-1]) for by in _MULTIPLIERS[2:]], np.uint64
        )
        whole = np.add.reduceat(shingles ^ tokens, firsts[:-1], dtype=np.uint64)
        return np.vstack([whole ^ least[0] << np.uint64(32), least])

    blocks = np.unique([*np.searchsorted(edges, np.arange(0, edges[-1], _BLOCK_TOKENS)), len(starts)])
    none = np.empty((1 + 2 * _BANDS, 0), np.uint64)
    return np.concatenate([none, *in_threads(sign, pairwise(blocks))], axis=1)


def _read(stream: TokenStream, starts: Integers, ends: Integers) -> Integers:
    """The tokens of these stretches in a row. Those that adjoin are read as one."""
    apart = starts[1:] != ends[:-1]
    starts, ends = starts[np.append(True, apart)], ends[np.append(apart, True)]
    return np.concatenate(list(map(stream.read, starts.tolist(), ends.tolist())))


def _originals(stream: TokenStream, ends: Integers, signatures: Integers) -> Integers:
    original = np.arange(len(ends) - 1, dtype=np.int32)
    if len(original) < 2:
        return original
    lemmas, lengths = stream.vocabulary.lemmas.astype(np.uint32), np.diff(ends)

    def confirm(pairs: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
        texts = np.ravel(pairs)
        tokens = _read(stream, ends[texts], ends[texts + 1])
        return compress(pairs, _are_alike(lemmas.take(tokens), lengths[texts]))

    whole, least = signatures[0], signatures[1:]
    original = np.where(lengths > _SHORTEST_COPY, _first_with_same(whole, original), original)
    left = np.flatnonzero((original == np.arange(len(original))) & (lengths > _SHORTEST_NEAR_COPY))
    pairs: set[tuple[int, int]] = set()
    for band in least[::2] << np.uint64(32) | least[1::2]:
        firsts = _first_with_same(band[left], left)
        later, firsts = left[firsts < left], firsts[firsts < left]
        agree = (least[:, later] == least[:, firsts]).mean(axis=0) >= 0.5
        ratio = lengths[later] / lengths[firsts]
        likely = agree & (np.minimum(ratio, 1 / ratio) >= _ALIKE)
        pairs.update(zip(later[likely].tolist(), firsts[likely].tolist(), strict=True))
    blocks = batches(sorted(pairs), _BLOCK_TOKENS, lambda pair: int(lengths[pair[0]]))
    for text, earlier in chain.from_iterable(map(confirm, blocks)):
        if original[text] == text:
            original[text] = original[earlier]
    return original[original]


def _are_alike(tokens: Integers, lengths: Integers) -> Flags:
    """Whether the first text is like the second, the third like the fourth, and so on."""
    text = np.repeat(np.arange(len(lengths)), lengths)
    # Its pair, the shingle and its side, as one number: the two sides of a shared shingle sort together.
    held = distinct(text >> 1 << 33 | _shingles(tokens, bounds(lengths)).astype(np.int64) << 1 | text & 1)
    pair = held >> 33
    sizes = np.bincount(2 * pair + (held & 1)).reshape(-1, 2)
    shared = np.bincount(pair[1:], held[1:] >> 1 == held[:-1] >> 1)
    return np.asarray(shared >= _ALIKE * sizes.max(axis=1))


def _shingles(tokens: Integers, starts: Integers) -> Integers:
    """A hash for each place. A text's last two would reach into the next, so they join its ends."""
    hashes: Integers = tokens * _MULTIPLIERS[0]
    hashes[:-1] += tokens[1:] * _MULTIPLIERS[1]
    hashes[:-2] += tokens[2:]
    last = np.maximum(starts[1:, None] - [1, 2], starts[:-1, None])
    hashes[last] = (tokens[starts[:-1]] * _MULTIPLIERS[1] + tokens[last[:, 1]])[:, None]
    return hashes


def _first_with_same(keys: Integers, texts: Integers) -> Integers:
    """For each of the texts, the first that has its key."""
    ordered = np.sort(keys)  # five times as fast as finding their order, and few keys are shared
    shared = np.flatnonzero(places(ordered[1:][ordered[1:] == ordered[:-1]], keys) >= 0)
    _, first, kind = np.unique(keys[shared], return_index=True, return_inverse=True)
    firsts = texts.copy()
    firsts[shared] = texts[shared[first[kind]]]
    return firsts


def stream_originals(stream: TokenStream, first_passages: Integers) -> tuple[Integers, Integers]:
    """Of each document, and of each passage: two versions of a document are seldom cut alike."""
    signatures = _signatures(stream, stream.bounds[:-1], stream.bounds[1:])
    cut, ends = np.flatnonzero(np.diff(first_passages) > 1), stream.bounds[first_passages]
    if not len(cut):
        return (passages := _originals(stream, stream.bounds, signatures)), passages
    whole = signatures.take(first_passages[:-1], axis=1)  # any other document is its one passage
    whole[:, cut] = _signatures(stream, ends[cut], ends[cut + 1])
    documents, passages = in_threads(
        lambda texts: _originals(stream, *texts), [(ends, whole), (stream.bounds, signatures)]
    )
    return documents, passages


def without_copies(ranked: list[Integers], original: Integers) -> list[Integers]:
    """Each list of texts, less those that copy one before them."""
    has_copies = group_sizes(original) > 1
    return [
        texts[np.sort(np.unique(original[texts], return_index=True)[1])]
        if has_copies[texts].sum() > 1
        else texts
        for texts in ranked
    ]
