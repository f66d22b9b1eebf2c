"""The embedded engine: exact-phrase search with BM25 over an index on disk.

The matcher itself is the search. One pass over the token numbers answers a whole batch of queries,
so there is no second tokenizer to disagree with it and no result to analyse again.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import Any

import numpy as np
from scipy import sparse

from lexweight.arrays import Floats, Integers
from lexweight.search.index import Index
from lexweight.search.source import Hit, Results, Source, analyse
from lexweight.text.language import Language
from lexweight.text.matcher import Occurrences, find
from lexweight.text.mentions import phrases_of
from lexweight.text.phrases import Query

_K1, _B = 1.2, 0.75  # BM25's usual constants
_INFLECTED = 0.3  # what an occurrence in another inflection counts for, beside an exact one


@dataclass(frozen=True)
class _Passages:
    index: Index
    documents: Integers

    def __getitem__(self, passage: int) -> Hit:
        return self.index.hit(int(self.documents[passage]), passage)


class LocalSource(Source):
    def __init__(self, index: Index, language: Language, about: dict[str, Any], pages: bool = False) -> None:
        self._index, self._language, self._about, self._pages = index, language, about, pages
        counts = np.diff(index.first_passages)
        self._documents = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
        self._all_short = len(counts) == len(self._documents)

    def search(self, queries: Sequence[Query], depth: int) -> Results:
        phrases = phrases_of(queries)
        found = find(list(phrases), self._index.stream)
        lengths = self._index.stream.lengths
        by_passage = by_document = _bm25(found, len(phrases), lengths)
        if not self._all_short:
            whole = replace(found, text=self._documents[found.text])
            by_document = _bm25(
                whole, len(phrases), np.add.reduceat(lengths, self._index.first_passages[:-1])
            )
        ranked = []
        for query in queries:
            rows = [phrases[phrase] for phrase in query]
            best = _best_documents(by_document, rows, depth)
            ranked.append(best if self._all_short else self._best_passages(by_passage, rows, best))
        hits = _Passages(self._index, self._documents)
        if self._pages and not self._all_short:
            wanted = np.unique(self._documents[np.concatenate(ranked)]).tolist()
            pages = {document: self._index.hit(document) for document in wanted}
            answers = [[pages[document] for document in self._documents[texts].tolist()] for texts in ranked]
            return analyse(queries, answers, self._language)
        return Results(ranked, {}, hits, self._documents, lengths, phrases, found)

    def _best_passages(self, scores: sparse.csr_array, rows: list[int], documents: Integers) -> Integers:
        """For each document, the passage that scores most for the phrases; of equals, the first."""
        if not len(documents):
            return documents
        passages, score = map(np.concatenate, zip(*(_row(scores, row) for row in rows), strict=True))
        if len(rows) > 1:
            passages, places = np.unique(passages, return_inverse=True)
            score = np.bincount(places, score)
        wanted = np.isin(self._documents[passages], documents)
        passages = passages[wanted][np.argsort(-score[wanted], kind="stable")]
        owners, firsts = np.unique(self._documents[passages], return_index=True)
        best: Integers = passages[firsts[np.searchsorted(owners, documents)]]
        return best

    def full_texts(self, hits: Sequence[Hit]) -> list[Hit]:
        return [hit if hit.number is None else self._index.hit(hit.number) for hit in hits]

    def provenance(self) -> dict[str, Any]:
        documents = len(self._index.first_passages) - 1
        return {**self._about, "documents": documents, "corpus_fingerprint": self._index.fingerprint}

    def close(self) -> None:
        """Nothing to do: hits are read on demand, so the index stays open while results refer to it."""


def _bm25(found: Occurrences, phrases: int, lengths: Integers) -> sparse.csr_array:
    """Each phrase's (row) score for each text (column) that holds it."""
    worth = np.where(found.exact, np.float32(1), np.float32(_INFLECTED))
    scores = sparse.csr_array((worth, (found.phrase, found.text)), shape=(phrases, len(lengths)))
    spread = np.diff(scores.indptr)
    idf = np.log1p((len(lengths) - spread + 0.5) / (spread + 0.5)).astype(np.float32)
    damping = (_K1 * (1 - _B + _B * lengths / max(lengths.mean(), 1))).astype(np.float32)
    scores.data *= np.repeat(idf, spread) / (scores.data + damping.take(scores.indices))
    return scores


def _row(scores: sparse.csr_array, row: int) -> tuple[Integers, Floats]:
    start, end = scores.indptr[row], scores.indptr[row + 1]
    return scores.indices[start:end], scores.data[start:end]


def _best_documents(scores: sparse.csr_array, rows: list[int], depth: int) -> Integers:
    """The best of the documents that hold all the phrases. Equal scores keep corpus order."""
    documents, score = reduce(_in_both, (_row(scores, row) for row in rows))
    if len(score) > 2 * depth:
        contenders = np.flatnonzero(score >= np.partition(score, -depth)[-depth])
        documents, score = documents[contenders], score[contenders]
    return documents[(-score).argsort(kind="stable")[:depth]]


def _in_both(one: tuple[Integers, Floats], other: tuple[Integers, Floats]) -> tuple[Integers, Floats]:
    documents, here, there = np.intersect1d(one[0], other[0], assume_unique=True, return_indices=True)
    return documents, one[1][here] + other[1][there]
