"""`weigh`, from lexicon files to weighted ones."""

import logging
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from lexweight import cohesion
from lexweight.cohesion.uncertainty import rank_intervals
from lexweight.collect.findings import gather
from lexweight.collect.sources import open_source
from lexweight.errors import InputError, NoEvidenceError
from lexweight.export import check_exports, export
from lexweight.formats.decoding import read_text
from lexweight.formats.lexicons import LexiconInput, load_lexicon
from lexweight.lexicon import Lexicon
from lexweight.search.source import Source
from lexweight.settings.weigh import RankingSettings, WeighSettings
from lexweight.text.language import Language
from lexweight.version import VERSION
from lexweight.weighted import Findings, WeightedLexicon, rank_terms

log = logging.getLogger(__name__)
Outcome = WeightedLexicon | NoEvidenceError


def weigh(lexicon: LexiconInput, **options: Any) -> WeightedLexicon:
    """Weigh a lexicon, given as a path or a list of terms. Files are written if `out` or `format` is set."""
    (outcome,) = _weigh_batch([lexicon], WeighSettings.of(options))
    if isinstance(outcome, NoEvidenceError):
        raise outcome
    return outcome


def weigh_all(lexicons: Sequence[LexiconInput], **options: Any) -> list[Outcome]:
    """Weigh several lexicons from one search. One that has no evidence gives its error in its place."""
    return _weigh_batch(lexicons, WeighSettings.of(options))


def run(config: str | PathLike[str], **options: Any) -> list[Outcome]:
    """`weigh_all` with its settings in a YAML file, which `options` override. Files are written."""
    from lexweight.settings.config import read_config

    settings = read_config(Path(config), read_text(Path(config)), options)
    return _weigh_batch(settings.lexicon, settings)


def _weigh_batch(given: Sequence[LexiconInput], settings: WeighSettings) -> list[Outcome]:
    lexicons = [load_weighable(lexicon, settings) for lexicon in given]
    if settings.writes:
        check_exports(lexicons, settings, settings.corpus)
    with open_source(settings, lexicons) as source:
        intervals = settings.intervals or (settings.writes and "html" in settings.format)
        return [
            outcome if isinstance(outcome, NoEvidenceError) else export(outcome, settings)
            for outcome in weigh_on(source, lexicons, settings, intervals)
        ]


def load_weighable(given: LexiconInput, settings: RankingSettings) -> Lexicon:
    lexicon = load_lexicon(given, settings)
    if len(lexicon.terms) < 2:
        raise InputError(f"{lexicon} has only one term, and terms are weighed by one another. Add more.")
    return lexicon


def weigh_on(
    source: Source, lexicons: Sequence[Lexicon], settings: RankingSettings, intervals: bool = False
) -> Iterator[Outcome]:
    """Search, count and rank: the part that other commands build on."""
    language = Language(settings.language, settings.cache)
    if language.note:
        log.warning(language.note)
    for lexicon, findings in zip(lexicons, gather(lexicons, source, language, settings.results), strict=True):
        if not findings.evidence.mentions.nnz:
            yield _no_evidence(lexicon, findings)
            continue
        weights = cohesion.weights(findings.evidence, settings.method)
        likely_ranks = rank_intervals(findings.evidence, settings.method) if intervals else None
        terms = rank_terms(lexicon, findings, weights, likely_ranks)
        how = settings.model_dump(include={"method", "language", "results", "evidence"})
        provenance = {
            "lexicon": lexicon.path.name if lexicon.path else lexicon.name,
            **source.provenance(),
            **how,
        }
        yield WeightedLexicon(lexicon, terms, provenance | {"version": VERSION}, findings)


def weigh_one(
    source: Source, lexicon: Lexicon, settings: RankingSettings, intervals: bool = False
) -> WeightedLexicon:
    (outcome,) = weigh_on(source, [lexicon], settings, intervals)
    if isinstance(outcome, NoEvidenceError):
        raise outcome
    return outcome


def _no_evidence(lexicon: Lexicon, findings: Findings) -> NoEvidenceError:
    if len(findings.terms) < 2:
        return NoEvidenceError(
            f"{lexicon}: the service refused the terms. {next(iter(findings.failures.values()))}"
        )
    found = int((findings.evidence.results > 0).sum())
    return NoEvidenceError(
        f"{lexicon}: no term found any other, so there is nothing to weigh them by ({found} of "
        f"{len(lexicon.terms)} have results). Check that the terms and the texts are both in the language "
        f"{findings.language.code!r} (--language), or search a larger corpus."
    )
