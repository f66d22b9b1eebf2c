"""`evaluate`: whether the terms that a method ranks first are the best queries for their theme."""

import logging
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from lexweight.collect.corpora import Location, as_paths, corpus_at, stem_of
from lexweight.collect.findings import gather
from lexweight.errors import InputError
from lexweight.evaluation.labelled import FEWEST_DOCUMENTS, Labelled
from lexweight.evaluation.output import check_study, write_study
from lexweight.evaluation.scores import average, compare, score_category
from lexweight.evaluation.steps import weights_or_equal
from lexweight.evaluation.truth import FEWEST_TERMS, Judge
from lexweight.lexicon import Lexicon
from lexweight.progress import progress
from lexweight.search.index import open_index
from lexweight.search.local import LocalSource
from lexweight.settings.studies import EvaluateSettings
from lexweight.studies import BASELINE, CategoryScore, Evaluation
from lexweight.text.language import Language
from lexweight.version import VERSION

log = logging.getLogger(__name__)
_AMPLE_DOCUMENTS = 200  # in a category
# A smaller corpus is halved several times, so that the figures owe little to the luck of one split.
_DOCUMENTS_FOR_ONE_SPLIT = 5_000
_MOST_SPLITS = 10


def evaluate(labelled: Location | Sequence[Location] = (), **options: Any) -> Evaluation:
    """Compare the methods on labelled documents. Files are written if `out` or `format` is set."""
    settings = EvaluateSettings.of(options)
    paths = as_paths(labelled)
    if bool(paths) == bool(settings.engine):
        raise InputError("Say what to evaluate on, in one way: labelled documents, or --engine starter.")
    corpus = corpus_at(paths, settings)
    stem = stem_of(paths[0]) if paths else "starter"
    check_study(Evaluation, stem, settings, corpus.files)
    language = Language(settings.language, settings.cache)
    if language.note:
        log.warning(language.note)
    documents = Labelled(corpus, settings.label_field)
    splits = settings.splits or min(
        math.ceil(_DOCUMENTS_FOR_ONE_SPLIT / documents.sizes.total()), _MOST_SPLITS
    )
    scores = [
        score for split in range(1, splits + 1) for score in _scores(documents, split, language, settings)
    ]
    if not scores:
        raise InputError(
            f"{corpus.name}: the categories are too small to judge. None has {FEWEST_TERMS} recurring words "
            "that tell it from another. Add documents or longer texts, and check --language."
        )
    judged = {score.category: score.documents for score in scores}
    provenance = {
        "corpus": ", ".join(path.resolve().name for path in paths) or "starter",
        "documents": len(documents.documents),
        "categories": len(judged),
        "splits": splits,
        **settings.model_dump(include={"label_field", "language", "terms", "results", "seed"}),
        "version": VERSION,
    }
    by_method = {name: [s for s in scores if s.method == name] for name in (*settings.method, BASELINE)}
    advice = [*compare(by_method), *_cautions(judged, len(documents.sizes), settings)]
    study = Evaluation(list(map(average, by_method.values())), scores, advice, provenance)
    return replace(study, files=write_study(study, stem, settings))


def _scores(
    documents: Labelled, split: int, language: Language, settings: EvaluateSettings
) -> Iterator[CategoryScore]:
    """One run of the protocol, with one search for all the categories."""
    random = np.random.default_rng([settings.seed, split])
    halves = documents.halves(random)
    # The same categories come first in every split, so that a sample of them stays the same.
    large = sorted(category for category, size in documents.sizes.items() if size >= FEWEST_DOCUMENTS)
    large = np.random.default_rng(settings.seed).permutation(large).tolist()
    judge = Judge(open_index(halves.judging, language, settings.cache), halves.labels, language)
    trials = judge.trials(large, settings.categories, settings.terms, random)
    if not trials:
        return
    source = LocalSource(open_index(halves.searched, language, settings.cache), language, {})
    lexicons = [Lexicon(trial.category, tuple(trial.terms)) for trial in trials]
    with progress("Weighing", "categories", len(trials)) as advance:
        for trial, found in zip(trials, gather(lexicons, source, language, settings.results), strict=True):
            score = partial(score_category, trial, documents.sizes[trial.category], split)
            clean, mixed = found.evidence.among(np.flatnonzero(trial.own)), found.evidence
            for method in dict.fromkeys(settings.method):
                yield score(method, weights_or_equal(clean, method), weights_or_equal(mixed, method))
            yield score(BASELINE, trial.tfidf[trial.own], trial.tfidf)
            advance(1)


def _cautions(judged: Mapping[str, int], total: int, settings: EvaluateSettings) -> Iterator[str]:
    """`judged` has the size of each category that was."""
    if not settings.categories and len(judged) < total:
        yield (
            f"{total - len(judged):,} of the {total:,} categories could not be judged: one needs "
            f"{FEWEST_DOCUMENTS} documents and {FEWEST_TERMS} words that recur in them. "
            "Their documents still count as off theme for the others."
        )
    if np.median(list(judged.values())) < _AMPLE_DOCUMENTS:
        yield (
            f"Most categories have under {_AMPLE_DOCUMENTS} documents, so compare the methods with one "
            f"another: all their figures run low, and {BASELINE} is flattered by seeing the judging half."
        )
