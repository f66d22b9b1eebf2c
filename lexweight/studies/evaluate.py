"""`evaluate`: whether the terms that a method ranks first are the best queries for their theme."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Unpack

import numpy as np

from lexweight.cohesion.categories import Category, weigh_apart
from lexweight.common.arrays import Floats
from lexweight.common.errors import InputError
from lexweight.common.inputs import DocumentsInput
from lexweight.common.terminal import progress
from lexweight.common.version import VERSION
from lexweight.corpora.corpus import Corpus
from lexweight.corpora.load import own_or_starter
from lexweight.lexicons.lexicon import Lexicon, Term
from lexweight.search.local.index import open_index
from lexweight.search.local.source import LocalSource
from lexweight.settings.keywords import EvaluateOptions
from lexweight.settings.studies import EvaluateSettings
from lexweight.studies.evaluate_scores import average, compare, on_verdicts, score_category, verdict_figures
from lexweight.studies.export import plan_study, write_study
from lexweight.studies.ground_truth import FEWEST_TERMS, Judge, Trial
from lexweight.studies.halves import FEWEST_DOCUMENTS, Halves, Labelled
from lexweight.studies.results import BASELINE, CategoryScore, Evaluation, MethodScore
from lexweight.studies.stability_steps import weights_or_tied
from lexweight.tables.frames import Listing
from lexweight.text.language import Language
from lexweight.weighing.findings import Findings, gather

_AMPLE_DOCUMENTS = 200  # in a category
# A smaller corpus is halved several times, so that the figures owe little to the luck of one split.
_DOCUMENTS_FOR_ONE_SPLIT = 5_000
_MOST_SPLITS = 10
_LONG_DOCUMENTS = 5  # as a translator might have


def evaluate(labelled: DocumentsInput | None = None, **options: Unpack[EvaluateOptions]) -> Evaluation:
    """Compare the methods on labelled documents. Files are written if `out` or `format` is set."""
    settings = EvaluateSettings.of(options)
    corpus = own_or_starter(labelled, bool(settings.engine), settings, any_language=True)
    settings = settings.in_language(corpus.language, "The texts are in")
    outputs = plan_study(Evaluation, corpus.stem, settings, corpus.files)
    language = Language.of(settings)
    language.warn_of_limits()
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
        "corpus": settings.engine or ", ".join(path.resolve().name for path in corpus.paths) or corpus.stem,
        "documents": len(documents.documents),
        "categories": len(judged),
        "splits": splits,
        **settings.model_dump(include={"setting", "label_field", "language", "terms", "results", "seed"}),
        "version": VERSION,
    }
    by_method = {name: [s for s in scores if s.method == name] for name in (*settings.method, BASELINE)}
    advice = [
        *compare(by_method),
        *on_verdicts(by_method.get("cohesion", ())),
        *_cautions(judged, len(documents.sizes), settings),
    ]
    methods = Listing(map(average, by_method.values()), MethodScore._fields)
    return write_study(
        Evaluation(methods, Listing(scores, CategoryScore._fields), advice, provenance), outputs
    )


def _scores(
    documents: Labelled, split: int, language: Language, settings: EvaluateSettings
) -> Iterator[CategoryScore]:
    """One run of the protocol, with one search for all the categories."""
    random = np.random.default_rng([settings.seed, split])
    halves = documents.halves(random)
    # The same categories come first in every split, so that a sample of them stays the same.
    large = sorted(category for category, size in documents.sizes.items() if size >= FEWEST_DOCUMENTS)
    large = np.random.default_rng(settings.seed).permutation(large).tolist()
    truth = Judge(open_index(halves.judging, language, settings.cache), halves.labels, language)
    trials = truth.trials(large, settings.categories, settings.terms, random)
    if not trials:
        return
    with progress("Weighing", "categories", len(trials)) as advance:
        for trial, (clean, mixed) in zip(trials, _weighed(trials, halves, language, settings), strict=True):
            score = partial(score_category, trial, documents.sizes[trial.category], split)
            for method in dict.fromkeys(settings.method):
                weights = _weights(clean, method), _weights(mixed, method)
                scored = score(method, *weights)
                yield (scored._replace(**verdict_figures(trial, mixed)) if method == "cohesion" else scored)
            yield score(BASELINE, trial.tfidf[trial.own], trial.tfidf)
            advance(1)


def _weighed(
    trials: Sequence[Trial], halves: Halves, language: Language, settings: EvaluateSettings
) -> Iterator[tuple[Category, Category]]:
    """Each trial's lexicon without its strays and with them, in the setting asked for."""

    def search(corpus: Corpus, lexicons: Iterable[Iterable[Term]]) -> Iterator[Findings]:
        source = LocalSource(open_index(corpus, language, settings.cache), language, {})
        return gather([Lexicon("", tuple(terms)) for terms in lexicons], source, language, settings.results)

    if settings.setting == "dictionary":
        (found,) = search(halves.searched, [{term for trial in trials for term in trial.terms}])
        numbers = {term: number for number, term in enumerate(found.terms)}
        mixed = [np.array([numbers[term] for term in trial.terms]) for trial in trials]
        clean = [terms[trial.own] for terms, trial in zip(mixed, trials, strict=True)]
        yield from zip(
            *(weigh_apart(found.evidence, members, [True] * len(trials)) for members in (clean, mixed)),
            strict=True,
        )
        return
    if settings.setting == "general":
        findings = search(halves.searched, (trial.terms for trial in trials))
    else:
        joined = _LONG_DOCUMENTS if settings.setting == "long" else None
        findings = (next(search(halves.only(trial.category, joined), [trial.terms])) for trial in trials)
    for trial, found in zip(trials, findings, strict=True):
        alone, among_strays = np.flatnonzero(trial.own), np.arange(len(trial.own))
        yield (
            weigh_apart(found.evidence, [alone], [True])[0],
            weigh_apart(found.evidence, [among_strays], [True])[0],
        )


def _weights(category: Category, method: str) -> Floats:
    # As it was read, among the other categories if there are any.
    credit = category.credit(method) if method == "cohesion" else None
    return credit.weights(category.evidence) if credit else weights_or_tied(category.evidence, method)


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
