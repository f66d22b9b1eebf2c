"""`weigh`, from lexicon files to weighted ones."""

import logging
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

from lexweight.common.errors import InputError, NoEvidenceError
from lexweight.common.inputs import LexiconInput
from lexweight.common.version import VERSION
from lexweight.corpora.streams import read_whole
from lexweight.lexicons.lexicon import Lexicon
from lexweight.lexicons.load import load_lexicon
from lexweight.search.opening import Origin
from lexweight.search.source import Source
from lexweight.settings.keywords import RunOptions, WeighOptions
from lexweight.settings.weighing import RankingSettings, WeighSettings
from lexweight.tables.frames import Tabular
from lexweight.text.capitals import typed_in_capitals
from lexweight.text.language import Language
from lexweight.weighing.export import export, plan_exports
from lexweight.weighing.findings import Findings, gather
from lexweight.weighing.ranking import rank_lexicon
from lexweight.weighing.weighted import WeightedLexicon

log = logging.getLogger(__name__)
Outcome = WeightedLexicon | NoEvidenceError


def weigh(lexicon: LexiconInput, **options: Unpack[WeighOptions]) -> WeightedLexicon:
    """Weigh a lexicon, given as a path, a list or a frame. Files are written if `out` or `format` is set."""
    (outcome,) = _weigh_batch([lexicon], WeighSettings.of(options))
    if isinstance(outcome, NoEvidenceError):
        raise outcome
    return outcome


def weigh_all(
    lexicons: LexiconInput | Iterable[LexiconInput], **options: Unpack[WeighOptions]
) -> list[Outcome]:
    """Weigh several lexicons from one search. One that has no evidence gives its error in its place."""
    return _weigh_batch(_several(lexicons), WeighSettings.of(options))


def run(config: str | PathLike[str], **options: Unpack[RunOptions]) -> list[Outcome]:
    """`weigh_all` with its settings in a YAML file, which `options` override. Files are written."""
    from lexweight.settings.config import read_config

    settings = read_config(Path(config), read_whole(Path(config)), options)
    return _weigh_batch(settings.lexicon, settings)


def _several(given: Any) -> Iterable[LexiconInput]:
    """One lexicon can be iterated too, but its characters, keys or rows are no lexicons."""
    is_one = isinstance(given, str | PathLike | Mapping | Lexicon | Tabular) or hasattr(given, "columns")
    return [given] if is_one else given


def _weigh_batch(given: Iterable[LexiconInput], settings: WeighSettings) -> list[Outcome]:
    lexicons = [load_weighable(lexicon, settings) for lexicon in given]
    languages = {lexicon.language or settings.language for lexicon in lexicons}
    if len(languages) > 1 and not settings.names_language:
        raise InputError(
            f"The lexicons are for different languages ({', '.join(sorted(languages))}). "
            "Weigh them apart, or name one with --language."
        )
    settings = settings.in_language(next(filter(None, (lexicon.language for lexicon in lexicons)), None))
    origin = Origin(settings, lexicons)
    planned = plan_exports(lexicons, settings, origin.inputs)
    with origin.open() as source:
        settings = settings.model_copy(update={"quotes": settings.quotes and source.storable})
        intervals = settings.intervals or (settings.writes and "html" in settings.format)
        return [
            outcome if isinstance(outcome, NoEvidenceError) else export(outcome, outputs, settings)
            for outcome, outputs in zip(weigh_on(source, lexicons, settings, intervals), planned, strict=True)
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
    language = Language.of(settings)
    language.warn_of_limits()
    if not settings.is_local:  # a service would be asked for every category to weigh one
        lexicons = [replace(lexicon, rivals=()) for lexicon in lexicons]
    reference = source.reference
    for lexicon, findings in zip(
        lexicons, gather(lexicons, source, language, settings.results, reference), strict=True
    ):
        usage = findings.evidence.usage
        if usage.whole and usage.general is None and usage.reference is None:
            log.warning(
                f"There is no list of word frequencies for {language.code!r}. If the corpus is wholly on the "
                "theme, give texts on other subjects as --reference, or everyday words will rank too high."
            )
        provenance = {
            "lexicon": lexicon.path.name if lexicon.path else lexicon.name,
            **source.provenance(),
            **({"reference": reference.provenance()["corpus"]} if reference else {}),
            **settings.model_dump(include={"method", "language", "results", "evidence"}),
            "version": VERSION,
        }
        weighted = (
            rank_lexicon(lexicon, findings, provenance, intervals) if findings.evidence.mentions.nnz else None
        )
        yield (
            weighted
            if weighted and (weighted.categories or weighted.terms[0].rank)
            else _no_evidence(lexicon, findings)
        )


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
    labels = [term.label for term in lexicon]
    are_symbols = all(map(str.isupper, labels)) and not typed_in_capitals(labels, findings.language)
    hint = " These terms match only in capitals, as symbols do: type words in small letters."
    return NoEvidenceError(
        f"{lexicon}: no term found any other, so there is nothing to weigh them by ({found} of "
        f"{len(lexicon.terms)} have results). Check that the terms and the texts are both in the language "
        f"{findings.language.code!r} (--language), or search a larger corpus.{hint if are_symbols else ''}"
    )
