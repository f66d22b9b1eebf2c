"""The embedded engine: exact-phrase search with BM25 over an index on disk.

The matcher itself is the search. One pass over the token numbers answers a whole batch of queries,
so there is no second tokenizer to disagree with it and no result to analyse again.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from itertools import chain, pairwise
from typing import Any

import numpy as np
from scipy import sparse

from lexweight.cohesion.theme import length_norm
from lexweight.common.arrays import Floats, Integers, bounds, distinct, group_sizes, ranges
from lexweight.search.local.index import Index
from lexweight.search.source import INFLECTED, Hit, Results, Source, WholeCorpus, analyse
from lexweight.text.language import Language
from lexweight.text.matcher import find
from lexweight.text.mentions import phrases_of
from lexweight.text.phrases import Query

_K1 = 1.2  # BM25's usual constant
# Where documents are fewer than the results asked for, each gives its equal share of them. A smaller depth
# cuts the list that this one gives, which is the default.
_USUAL_DEPTH = 200


@dataclass(frozen=True)
class _Passages:
    index: Index
    documents: Integers

    def __getitem__(self, passage: int) -> Hit:
        return self.index.hit(int(self.documents[passage]), passage)


class LocalSource(Source):
    def __init__(self, index: Index, language: Language, about: dict[str, Any], pages: bool = False) -> None:
        self._index, self._language, self._about, self._pages = index, language, about, pages
        self._passages = np.diff(index.first_passages)  # how many each document has
        self._documents = np.repeat(np.arange(len(self._passages), dtype=np.int32), self._passages)
        self._originals = distinct(index.original_documents)

    def search(self, queries: Sequence[Query], depth: int) -> Results:
        phrases = phrases_of(queries)
        rows = [[phrases[phrase] for phrase in query] for query in queries]
        found, lengths = find(list(phrases), self._index.stream), self._index.stream.lengths
        worth = np.where(found.exact, np.float32(1), np.float32(INFLECTED))
        counts = sparse.csr_array((worth, (found.phrase, found.text)), shape=(len(phrases), len(lengths)))
        _drop_copies(counts, self._documents, self._index.original_documents)
        _drop_copies(counts, np.arange(len(lengths)), self._index.original_passages)
        ranked = self._best_documents(counts, rows, depth)
        whole = WholeCorpus(found, self._documents, lengths, self._influence)
        is_cut = self._passages.max() > 1
        if self._pages and is_cut:
            wanted = dict.fromkeys(chain.from_iterable(documents.tolist() for documents in ranked))
            pages = {document: self._index.hit(document) for document in wanted}
            answers = [[pages[document] for document in documents.tolist()] for documents in ranked]
            return replace(analyse(queries, answers, self._language), corpus=whole)
        each = math.ceil(max(depth, _USUAL_DEPTH) / len(self._originals)) if is_cut else 1
        if ranked and is_cut:
            ranked = [passages[:depth] for passages in self._best_passages(counts, rows, ranked, each)]
        hits = _Passages(self._index, self._documents)
        return Results(
            ranked, {}, hits, self._documents, lengths, phrases, found, self._index.stream, each, whole
        )

    @cached_property
    def _influence(self) -> Floats:
        """Copies share one voice, and a document far longer than the usual one has less than its length."""
        copies = np.maximum(
            group_sizes(self._index.original_passages),
            group_sizes(self._index.original_documents)[self._documents],
        )
        usual = np.median(self._passages[self._originals])
        return np.asarray(np.sqrt(np.minimum(usual / self._passages, 1))[self._documents] / copies)

    def _best_documents(self, counts: sparse.csr_array, rows: list[list[int]], depth: int) -> list[Integers]:
        """For each query, the best of the documents that hold all its phrases. Ties keep corpus order."""
        cells = (counts.data.copy(), self._documents.take(counts.indices), counts.indptr.copy())
        scores = sparse.csr_array(cells, shape=(counts.shape[0], len(self._passages)))
        scores.sum_duplicates()
        _to_bm25(scores, np.add.reduceat(self._index.stream.lengths, self._index.first_passages[:-1]))
        spans = list(pairwise(scores.indptr.tolist()))
        postings = [(scores.indices[start:end], scores.data[start:end]) for start, end in spans]
        return [_best(*reduce(_in_both, (postings[row] for row in query)), depth) for query in rows]

    def _best_passages(
        self, counts: sparse.csr_array, rows: list[list[int]], ranked: list[Integers], each: int
    ) -> list[Integers]:
        """The best passage of every ranked document, then the second best of every one, up to `each`."""
        sizes = [len(documents) for documents in ranked]
        documents = np.concatenate(ranked)
        passages = self._index.first_passages[documents].astype(np.int32)
        long = np.flatnonzero(self._passages[documents] > 1)
        # For each phrase of each long hit, the stretch of the phrase's row that lies in the document.
        query, widths = np.repeat(np.arange(len(rows)), sizes)[long], np.array(list(map(len, rows)))
        hit = np.repeat(np.arange(len(long)), widths[query])
        row = np.fromiter(chain.from_iterable(rows), np.int64)[ranges(bounds(widths)[query], widths[query])]
        cells = np.repeat(np.arange(counts.shape[0]) * counts.shape[1], np.diff(counts.indptr))
        cells += counts.indices
        first = row * counts.shape[1] + passages[long][hit]
        start = np.searchsorted(cells, first)
        held = np.searchsorted(cells, first + self._passages[documents[long]][hit]) - start

        _to_bm25(counts, self._index.stream.lengths)
        chosen = ranges(start, held)
        where = (np.repeat(hit, held), counts.indices[chosen])
        scores = sparse.csr_array((counts.data[chosen], where), shape=(len(long), counts.shape[1]))
        owner = np.repeat(np.arange(len(long)), np.diff(scores.indptr))
        best = scores.indices[np.lexsort((-scores.data, owner))]  # of equals, the first
        turn = np.arange(len(owner)) - scores.indptr[owner]
        passages[long] = best[turn == 0]
        further = (turn > 0) & (turn < each)
        passages = np.concatenate([passages, best[further]])
        asker = np.concatenate([np.repeat(np.arange(len(rows)), sizes), query[owner[further]]])
        passages = passages[
            np.lexsort((np.concatenate([np.zeros(len(documents), int), turn[further]]), asker))
        ]
        ends = bounds(np.bincount(asker, minlength=len(rows)))
        return [passages[start:end] for start, end in pairwise(ends.tolist())]

    def full_texts(self, hits: Sequence[Hit]) -> list[Hit]:
        return [hit if hit.number is None else self._index.hit(hit.number) for hit in hits]

    def provenance(self) -> dict[str, Any]:
        return {
            **self._about,
            "documents": len(self._passages),
            "corpus_fingerprint": self._index.fingerprint,
        }


def _to_bm25(counts: sparse.csr_array, lengths: Integers) -> None:
    """Turn each phrase's (row) count in each text (column) into its score, in place."""
    spread = np.diff(counts.indptr)
    idf = np.log1p((len(lengths) - spread + 0.5) / (spread + 0.5)).astype(np.float32)
    damping = (_K1 * length_norm(lengths, max(lengths.mean(), 1))).astype(np.float32)
    counts.data *= np.repeat(idf, spread) / (counts.data + damping[counts.indices])


def _in_both(one: tuple[Integers, Floats], other: tuple[Integers, Floats]) -> tuple[Integers, Floats]:
    documents, here, there = np.intersect1d(one[0], other[0], assume_unique=True, return_indices=True)
    return documents, one[1][here] + other[1][there]


def _best(documents: Integers, scores: Floats, depth: int) -> Integers:
    if len(scores) > 2 * depth:
        contenders = np.flatnonzero(scores >= np.partition(scores, -depth)[-depth])
        documents, scores = documents[contenders], scores[contenders]
    return documents[(-scores).argsort(kind="stable")[:depth]]


def _drop_copies(counts: sparse.csr_array, owner: Integers, original: Integers) -> None:
    """Of texts that are copies of one another, leave each phrase (row) the first that holds it.

    `owner` gives the text of each passage (column). What only a later copy holds is still found there.
    """
    has_copies = group_sizes(original) > 1
    cells = np.flatnonzero(has_copies[owner].take(counts.indices))
    if len(cells):
        text = owner[counts.indices[cells]]
        row = np.searchsorted(counts.indptr, cells, "right")
        _, firsts, family = np.unique(
            row * len(original) + original[text], return_index=True, return_inverse=True
        )
        counts.data[cells[text != text[firsts[family]]]] = 0
        counts.eliminate_zeros()
