"""`evaluate`: whether the terms that a method ranks first are the best queries for their theme."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from lexweight.arrays import Floats
from lexweight.collect.findings import gather
from lexweight.errors import InputError
from lexweight.evaluation.labelled import FEWEST_DOCUMENTS, Halves, split
from lexweight.evaluation.output import check_study, write_study
from lexweight.evaluation.scores import BASELINE, CategoryScore, MethodScore, average, compare, score_category
from lexweight.evaluation.steps import weights_or_equal
from lexweight.evaluation.truth import FEWEST_TERMS, Judge, Trial
from lexweight.formats.documents import corpus_files, read_documents
from lexweight.lexicon import Lexicon
from lexweight.progress import progress
from lexweight.search import starter
from lexweight.search.index import Corpus, open_index
from lexweight.search.local import LocalSource
from lexweight.search.source import Source
from lexweight.settings.studies import EvaluateSettings
from lexweight.text.language import Language
from lexweight.version import VERSION

log = logging.getLogger(__name__)
_AMPLE_DOCUMENTS = 200


@dataclass(frozen=True)
class Evaluation:
    NAME: ClassVar[str] = "evaluation"
    TABLES: ClassVar[Mapping[str, Sequence[str]]] = {
        "methods": MethodScore._fields,
        "categories": CategoryScore._fields,
    }

    methods: Sequence[MethodScore]
    categories: Sequence[CategoryScore] = field(repr=False)
    advice: Sequence[str]
    provenance: Mapping[str, Any]
    files: tuple[Path, ...] = ()  # those written

    def __getitem__(self, method: str) -> MethodScore:
        return {score.method: score for score in self.methods}[method]

    def page(self) -> bytes:
        """The tables and a plot, as HTML that needs no network."""
        from lexweight.report.evaluation import evaluation_page

        return evaluation_page(self)


def evaluate(
    labelled: str | PathLike[str] | Sequence[str | PathLike[str]] = (), **options: Any
) -> Evaluation:
    """Compare the methods on labelled documents. Files are written if `out` or `format` is set."""
    settings = EvaluateSettings.of(options)
    paths = [
        Path(path).expanduser() for path in ([labelled] if isinstance(labelled, str | PathLike) else labelled)
    ]
    corpus = _corpus(paths, settings)
    stem = Path(paths[0].resolve().name.removesuffix(".gz")).stem if paths else "starter"
    check_study(Evaluation, stem, settings, corpus.files)
    language = Language(settings.language, settings.cache)
    if language.note:
        log.warning(language.note)
    halves = split(corpus, settings.label_field, settings.seed)
    trials = _trials(corpus.name, halves, language, settings)
    source = LocalSource(open_index(halves.searched, language, settings.cache), language, {})
    scores = [
        score_category(trial, halves.sizes[trial.category], *ranking)
        for trial, rankings in zip(trials, _rank(trials, source, language, settings), strict=True)
        for ranking in rankings
    ]
    provenance = {
        "corpus": ", ".join(path.resolve().name for path in paths) or "starter",
        "searched": source.provenance()["documents"],
        "judging": len(halves.labels),
        "categories": len(trials),
        **settings.model_dump(include={"label_field", "language", "terms", "results", "seed"}),
        "version": VERSION,
    }
    by_method = {name: [s for s in scores if s.method == name] for name in (*settings.method, BASELINE)}
    advice = [*compare(by_method), *_cautions(halves, trials, settings)]
    study = Evaluation(list(map(average, by_method.values())), scores, advice, provenance)
    return replace(study, files=write_study(study, stem, settings))


def _corpus(paths: Sequence[Path], settings: EvaluateSettings) -> Corpus:
    if bool(paths) == bool(settings.engine):
        raise InputError("Say what to evaluate on, in one way: labelled documents, or --engine starter.")
    if not paths:
        file = starter.starter_file(settings.language)
        return Corpus("The starter corpus", [file], partial(starter.starter_documents, settings.language))
    files = [file for path in paths for file in corpus_files(path)]
    read = partial(read_documents, paths, settings.encoding)
    return Corpus(", ".join(map(str, paths)), files, read, settings.encoding or "")


def _trials(name: str, halves: Halves, language: Language, settings: EvaluateSettings) -> list[Trial]:
    judge = Judge(open_index(halves.judging, language, settings.cache), halves.labels, language)
    large = sorted(category for category, size in halves.sizes.items() if size >= FEWEST_DOCUMENTS)
    lexicons = {category: judge.lexicon(category, settings.terms) for category in large}
    everyone = np.unique(np.concatenate(list(lexicons.values())))
    random = np.random.default_rng(settings.seed)
    strays = {
        category: random.permutation(np.setdiff1d(everyone, own))[: len(own) // 2]
        for category, own in lexicons.items()
        if FEWEST_TERMS <= len(own) < len(everyone)
    }
    if not strays:
        raise InputError(
            f"{name}: the categories are too small to judge. None has {FEWEST_TERMS} recurring words that "
            "tell it from another. Add documents or longer texts, and check --language."
        )
    sample = sorted(random.permutation(list(strays))[: settings.categories].tolist())
    return judge.trials(lexicons, {category: strays[category] for category in sample})


def _rank(
    trials: Sequence[Trial], source: Source, language: Language, settings: EvaluateSettings
) -> Iterator[list[tuple[str, Floats, Floats]]]:
    """For each trial, each method's weights without and with the strays."""
    lexicons = [Lexicon(trial.category, tuple(trial.terms)) for trial in trials]
    with progress("Weighing", "categories", len(trials)) as advance:
        for trial, found in zip(trials, gather(lexicons, source, language, settings.results), strict=True):
            clean, mixed = found.evidence.among(np.flatnonzero(trial.own)), found.evidence
            rankings = [
                (name, weights_or_equal(clean, name), weights_or_equal(mixed, name))
                for name in dict.fromkeys(settings.method)
            ]
            yield [*rankings, (BASELINE, trial.tfidf[trial.own], trial.tfidf)]
            advance(1)


def _cautions(halves: Halves, trials: Sequence[Trial], settings: EvaluateSettings) -> Iterator[str]:
    total = len(halves.sizes)
    if len(trials) < min(total, settings.categories or total):
        yield (
            f"{total - len(trials):,} of the {total:,} categories could not be judged: one needs "
            f"{FEWEST_DOCUMENTS} documents and {FEWEST_TERMS} words that recur in them. "
            "Their documents still count as off theme for the others."
        )
    if 2 * sum(halves.sizes[trial.category] < _AMPLE_DOCUMENTS for trial in trials) > len(trials):
        yield (
            f"Most categories have under {_AMPLE_DOCUMENTS} documents, so the figures are noisy and run low. "
            "Compare the methods with one another, and try another --seed before trusting a small lead."
        )
