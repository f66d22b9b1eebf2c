"""The passes over one task's documents: to sample them, to find the best, and to filter them.

Each is a plain function of its arguments, so that it runs alike here, in another process and on a cluster.
"""

import pickle
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_intdigest

from lexweight.common.arrays import Floats
from lexweight.common.batches import in_threads
from lexweight.corpora.document import DocumentBlock, one_by_one
from lexweight.corpora.formats.json import dump
from lexweight.corpora.shard import Shard
from lexweight.filtering.copying import copy_shard, kept_records
from lexweight.filtering.receipts import Receipt, fingerprint
from lexweight.filtering.sampling import Excerpt, sample_documents
from lexweight.filtering.tally import Tally
from lexweight.filtering.tasks import Task, is_skipped
from lexweight.filtering.texts import Texts, in_batches
from lexweight.filtering.theme import BatchScorer, Theme
from lexweight.filtering.workers import in_worker
from lexweight.text.language import Language
from lexweight.text.packing import Packed

_thread = threading.local()


class Cut(NamedTuple):
    score: float  # the lowest that is kept
    ties: int | None = None  # how many with just that score are, if not all


@dataclass(frozen=True)
class Scoring:
    theme: Theme
    language: Language
    processes: int = 1  # that share each task's batches, where tasks are too few to keep them busy

    @property
    def fingerprint(self) -> str:
        """The same for a theme as it was learned and as its file gives it back."""
        theme = self.theme
        terms = sorted((term.searched, term.alternatives, weight + 0.0) for term, weight in theme.terms)
        words = sorted(theme.words), sorted(theme.function_words)
        return fingerprint((), terms, words, theme.intercept, theme.least_prose, self.language.code)

    def batches(self, blocks: Iterable[DocumentBlock]) -> Iterator[tuple[Texts, Floats]]:
        batched = in_batches(blocks)
        if self.processes == 1:
            return ((batch, self.scores(batch.packed)) for batch in batched)
        return in_threads(self._in_worker, batched, self.processes)

    def _in_worker(self, batch: Texts) -> tuple[Texts, Floats]:
        return batch, in_worker(partial(_pickled_scores, self._pickled, batch.packed))

    @cached_property
    def _pickled(self) -> bytes:
        """Once, since sending a theme takes a fifth of the time that a batch does."""
        return pickle.dumps(self)

    def scores(self, texts: Packed) -> Floats:
        try:
            return _scorer(self)(texts)
        except BaseException:  # such as Ctrl-C in a notebook, which leaves its tables half updated
            _thread.scoring = None
            raise


def sample(task: Task, count: int, characters: int, seed: int, threads: int) -> list[Excerpt]:
    documents = one_by_one(task.blocks(lambda shard, error: None, threads))
    return sample_documents(documents, count, characters, f"{seed} {task.name}")


def best_scores(task: Task, scoring: Scoring, count: int, receipt: Receipt | None, work: str) -> list[float]:
    best = np.empty(0)
    for _, scores in scoring.batches(task.blocks(lambda shard, error: None, scoring.processes)):
        best = np.sort(np.concatenate([best, scores]), kind="stable")[-count:]
    listed: list[float] = best.tolist()
    if receipt:
        receipt.note(work, listed)
    return listed


def filter_task(task: Task, scoring: Scoring, cut: Cut, receipt: Receipt | None, work: str) -> Tally:
    """With no receipt, no file is written and the records are returned."""
    tally = Tally()
    choose = partial(
        _choose, scoring, cut, tally, np.random.default_rng(xxh3_64_intdigest(task.name.encode()))
    )
    blocks = task.blocks(partial(note_fault, tally), scoring.processes)
    records = kept_records(blocks, choose, with_ids=not task.format)
    if not receipt:
        tally.records = list(records)
        return tally
    with receipt.writing(work, tally) as file:
        if task.format:
            is_unquoted = copy_shard(task.shards[0], choose, file)
            if is_unquoted:
                tally.unquoted.append(task.name)
        else:
            file.writelines(dump(record) + b"\n" for record in records)
    return tally


def note_fault(tally: Tally, shard: Shard, error: Exception) -> None:
    (tally.skipped if is_skipped(shard, error) else tally.failures).append(str(error))


def _choose(
    scoring: Scoring, cut: Cut, tally: Tally, random: np.random.Generator, blocks: Iterable[DocumentBlock]
) -> Iterator[tuple[list[int], list[float]]]:
    ties = cut.ties
    for batch, scores in scoring.batches(blocks):
        is_kept = scores >= cut.score
        if ties is not None:
            tied = np.flatnonzero(scores == cut.score)
            is_kept[tied[ties:]] = False
            ties = max(ties - len(tied), 0)
        tally.note(batch, scores, random.random(len(scores)))
        tally.kept += int(is_kept.sum())
        for start, end in pairwise(batch.blocks):
            rows = is_kept[start:end].nonzero()[0]
            yield rows.tolist(), scores[start:end][rows].tolist()


def _pickled_scores(scoring: bytes, texts: Packed) -> Floats:
    return _unpickled(scoring).scores(texts)


@lru_cache(1)
def _unpickled(scoring: bytes) -> Scoring:
    loaded: Scoring = pickle.loads(scoring)
    return loaded


def _scorer(scoring: Scoring) -> BatchScorer:
    """Kept from one task to the next, with the words that it has met."""
    if getattr(_thread, "scoring", None) != scoring:
        _thread.scoring, _thread.scorer = scoring, BatchScorer(scoring.theme, scoring.language)
    scorer: BatchScorer = _thread.scorer
    return scorer
