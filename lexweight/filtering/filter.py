"""`filter`: check the outputs, learn the theme, filter each shard that is not done, and report."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any, Unpack

import numpy as np

from lexweight.common.errors import InputError, LexweightError
from lexweight.common.inputs import DocumentsInput, LexiconInput
from lexweight.common.marks import NOT_OURS, OUR_NAME, page_mark
from lexweight.common.outputs import replacing
from lexweight.common.processes import start_workers
from lexweight.common.terminal import progress
from lexweight.common.version import VERSION
from lexweight.corpora.load import load_corpus
from lexweight.corpora.reader import warn_of_skipped
from lexweight.corpora.shard import Shard
from lexweight.filtering import passes
from lexweight.filtering.passes import Cut, Scoring
from lexweight.filtering.receipts import Receipt, fingerprint
from lexweight.filtering.report import render_filter_page
from lexweight.filtering.result import FilteredCorpus
from lexweight.filtering.tally import Tally
from lexweight.filtering.tasks import Task, plan_tasks
from lexweight.filtering.theme import CUT, Theme
from lexweight.filtering.theme_file import SUFFIX, load_theme, render_theme
from lexweight.filtering.workers import Crashed, Workers, open_workers
from lexweight.lexicons.categories import one_theme
from lexweight.settings.base import LexiconSettings
from lexweight.settings.filtering import FilterSettings
from lexweight.settings.keywords import FilterOptions
from lexweight.text.language import Language
from lexweight.text.passages import titled
from lexweight.weighing.weights import stated_weights

log = logging.getLogger(__name__)
_PAGE = ".filter.html"
_CHARACTERS = 500  # for each document of a full sample, on average; a smaller sample has longer excerpts


def filter(
    lexicon: LexiconInput, documents: DocumentsInput, **options: Unpack[FilterOptions]
) -> FilteredCorpus:
    """Keep the documents that are on a theme, which is first learned from the lexicon unless that is one."""
    settings = FilterSettings.of(options)
    with open_workers(settings, documents) as workers:
        return _Run(lexicon, documents, settings, workers).result()


class _Run:
    def __init__(
        self, lexicon: LexiconInput, documents: DocumentsInput, settings: FilterSettings, workers: Workers
    ) -> None:
        seeds, self.given_theme = load_theme(lexicon, settings)
        self.seeds = seeds = one_theme(seeds)
        self.weights = None if self.given_theme else stated_weights(seeds)
        self.settings = settings = settings.in_language(seeds.language)
        self.corpus = load_corpus(documents, settings, skip=[seeds.path], prefer_texts=True)
        self.stem = seeds.name.removesuffix(".theme") if self.given_theme else seeds.name
        # The files beside the shards, each with its mark.
        self.others = {} if self.given_theme else {self.stem + SUFFIX: OUR_NAME}
        self.others[self.stem + _PAGE] = page_mark("filtering/")
        self.tasks = plan_tasks(
            self.corpus, _without_own_outputs(self.corpus.shards, settings.out), self.others
        )
        self.workers = workers.for_tasks(len(self.tasks))
        self._receipts = [self._receipt(task.name, source=task.source) for task in self.tasks]

    def result(self) -> FilteredCorpus:
        settings, corpus = self.settings, self.corpus
        self._check_outputs()
        corpus.check()
        if self.workers.local > 1:
            start_workers(self.workers.local)
        theme, note = (self.given_theme, "") if self.given_theme else self._learn()
        if note:
            log.warning(note)
        scoring = Scoring(
            theme, Language(settings.language, settings.cache.absolute()), self.workers.processes
        )
        cut = Cut(CUT if settings.min_score is None else settings.min_score)
        cuts = self._cuts_for_top(scoring, settings.top) if settings.top else [cut] * len(self.tasks)
        tally, done, resumed = self._filter(scoring, cuts)

        warn_of_skipped(tally.skipped)
        if not any(tally.bands):
            cause = next(iter([*tally.failures, *tally.skipped]), "Give a file or folder that has texts.")
            raise InputError(
                cause if len(tally.failures) == 1 else f"{corpus.name} holds no documents. {cause}"
            )
        if not settings.writes:
            return FilteredCorpus(theme, cuts[0].score, tally, (), resumed, note)
        files = tuple(settings.out / name for name in [*(task.name for task in done), *self.others])
        shards = [task.written(settings.out, task.name not in tally.unquoted) for task in done]
        result = FilteredCorpus(theme, cuts[0].score, tally, shards, resumed, note, files)
        with replacing(files[-1]) as page:
            page.write_bytes(render_filter_page(result, self.stem, corpus.name))
        return result

    def _check_outputs(self) -> None:
        marks = {
            task.name: OUR_NAME if receipt and receipt.owns_output else NOT_OURS
            for task, receipt in zip(self.tasks, self._receipts, strict=True)
        } | self.others
        theme = self._receipt(self.stem + SUFFIX)
        if not self.given_theme and theme and theme.exists and not theme.owns_output:  # it has been edited
            marks[self.stem + SUFFIX] = NOT_OURS
        # Only the inputs that are at risk, since each is compared with each output.
        outputs = {os.path.realpath(self.settings.out / name) for name in marks}
        inputs = [shard.path for task in self.tasks for shard in task.shards]
        at_risk = [path for path in [*inputs, self.seeds.path] if path and os.path.realpath(path) in outputs]
        self.settings.outputs("", marks, at_risk)
        for receipt in self._receipts:
            if receipt and receipt.other_source:
                log.warning(
                    f"{receipt.output} held what was kept of {receipt.other_source}, and is replaced. "
                    "To keep both, give both inputs in one run, or an --out for each."
                )
                break

    def _learn(self) -> tuple[Theme, str]:
        """The theme, and what the user should know of how it was learned."""
        settings, seeds, weights = self.settings, self.seeds, self.weights
        receipt = self._receipt(self.stem + SUFFIX)
        how = settings.model_dump(include={"language", "contrast", "sample", "seed"})
        terms = sorted((term.searched, term.alternatives) for term in seeds.terms)
        shards = [shard for task in self.tasks for shard in task.shards]
        work = self._work(shards, how, terms, weights and weights.values.tolist())
        if receipt and (note := receipt.result(work)) is not None:
            theme = load_theme(receipt.output, LexiconSettings.of({"cache": settings.cache}))[1]
            assert theme
            return theme, note

        from lexweight.filtering.learning import learn_from_sample

        theme, note = learn_from_sample(
            seeds, weights, self._sample(), Language.of(settings), settings.contrast
        )
        if receipt:
            with receipt.writing(work, note) as file:
                file.write(render_theme(theme, {"lexicon": seeds.name, **how, "version": VERSION}))
        return theme, note

    def _sample(self) -> list[str]:
        """Each task gives its share, by its size."""
        count, sizes = self.settings.sample, [task.size + 1 for task in self.tasks]
        counts = np.ceil(count * np.array(sizes) / sum(sizes)).astype(int).tolist()
        jobs = [
            partial(passes.sample, task, own, own * _CHARACTERS, self.settings.seed, self.workers.processes)
            for task, own in zip(self.tasks, counts, strict=True)
        ]
        outcomes = list(self._outcomes("Sampling", jobs))
        texts = [
            titled(own.title, own.text) for drawn in outcomes if isinstance(drawn, list) for own in drawn
        ]
        if not texts:
            errors = (outcome for outcome in outcomes if isinstance(outcome, LexweightError))
            raise next(
                errors, InputError(f"{self.corpus.name} holds no documents. Give some that have texts.")
            )
        return texts

    def _cuts_for_top(self, scoring: Scoring, top: int) -> list[Cut]:
        """Of documents that tie for the last place, the first are kept."""
        receipts = [self._receipt(task.name, "best") for task in self.tasks]
        theme = scoring.fingerprint
        works = [self._work(task.shards, theme, top) for task in self.tasks]
        jobs = [
            partial(passes.best_scores, task, scoring, top, receipt, work)
            for task, receipt, work in zip(self.tasks, receipts, works, strict=True)
        ]
        scores, owners = np.empty(0), np.empty(0, int)
        for place, (own, _) in enumerate(self._resuming("Ranking", jobs, receipts, works)):
            if isinstance(own, list):
                scores, owners = np.append(scores, own), np.append(owners, [place] * len(own)).astype(int)
                best = np.argsort(-scores, kind="stable")[:top]
                scores, owners = scores[best], owners[best]
        lowest = float(scores.min(initial=1))
        return [
            Cut(lowest, int(ties)) for ties in np.bincount(owners[scores == lowest], None, len(self.tasks))
        ]

    def _filter(self, scoring: Scoring, cuts: Sequence[Cut]) -> tuple[Tally, list[Task], int]:
        """What was seen, the tasks that are done, and how many of them an earlier run did."""
        theme = scoring.fingerprint
        works = [self._work(task.shards, theme, cut) for task, cut in zip(self.tasks, cuts, strict=True)]
        jobs = [
            partial(passes.filter_task, task, scoring, cut, receipt, work)
            for task, cut, receipt, work in zip(self.tasks, cuts, self._receipts, works, strict=True)
        ]
        total, done, resumed = Tally(), [], 0
        outcomes = self._resuming("Filtering", jobs, self._receipts, works)
        for task, (outcome, is_resumed) in zip(self.tasks, outcomes, strict=True):
            if isinstance(outcome, LexweightError):
                _note_failure(total, task, outcome)
                continue
            total.add(Tally(**outcome) if is_resumed else outcome)
            done.append(task)
            resumed += is_resumed
        return total, done, resumed

    def _resuming(
        self,
        doing: str,
        jobs: Sequence[Callable[[], Any]],
        receipts: Sequence[Receipt | None],
        works: Sequence[str],
    ) -> Iterator[tuple[Any, bool]]:
        """Each job's outcome, and whether it came from its receipt."""
        noted = [receipt and receipt.result(work) for receipt, work in zip(receipts, works, strict=True)]
        fresh = self._outcomes(
            doing, [job for job, result in zip(jobs, noted, strict=True) if result is None]
        )
        for result in noted:
            yield (next(fresh), False) if result is None else (result, True)

    def _outcomes(self, doing: str, jobs: Sequence[Callable[[], Any]]) -> Iterator[Any]:
        with progress(doing, "files", len(jobs)) as advance:
            for outcome in self.workers.run(jobs):
                advance(1)
                yield outcome

    def _receipt(self, name: str, step: str = "", source: str = "") -> Receipt | None:
        return Receipt(self.settings.out.absolute(), name, step, source) if self.settings.writes else None

    def _work(self, shards: Sequence[Shard], *settings: object) -> str:
        """Documents in memory have no date to be known by, so their work is never taken for done."""
        return fingerprint(shards, *settings) if shards else os.urandom(8).hex()


def _without_own_outputs(shards: Sequence[Shard], out: Path) -> Sequence[Shard]:
    """For an output folder inside the input folder."""
    out = out.resolve()

    def is_output(shard: Shard) -> bool:
        path = shard.path.resolve()
        return path.is_relative_to(out) and Receipt(out, path.relative_to(out).as_posix()).exists

    return [shard for shard in shards if shard.subfolder is None or not is_output(shard)] or shards


def _note_failure(tally: Tally, task: Task, error: LexweightError) -> None:
    if not task.shards:
        raise error
    if isinstance(error, Crashed):
        error = Crashed(f"{task.shards[0].place} was not filtered: {error}. The same command tries it again.")
    passes.note_fault(tally, task.shards[0], error)
