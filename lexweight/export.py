"""The last stage of `weigh`: a weighted lexicon to its files."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lexweight.errors import InputError
from lexweight.files import check_outputs, write_files
from lexweight.formats.openings import refuse_replacing
from lexweight.formats.writers import render
from lexweight.lexicon import Lexicon
from lexweight.settings.weigh import ExportSettings, WeighSettings
from lexweight.weighted import WeightedLexicon, WeightedTerm

log = logging.getLogger(__name__)


def check_exports(lexicons: Sequence[Lexicon], settings: ExportSettings, corpora: Sequence[Path]) -> None:
    named: dict[str, Lexicon] = {}
    for lexicon in lexicons:
        # Many file systems ignore case.
        other = named.setdefault(lexicon.name.casefold(), lexicon)
        if other is not lexicon:
            raise InputError(
                f"{other} and {lexicon} would both be written as {settings.out / lexicon.name}.*. "
                "Rename one, or weigh them into different --out folders."
            )
    outputs = [path for lexicon in lexicons for path in _paths(lexicon, settings).values()]
    check_outputs(outputs, [*(lexicon.path for lexicon in lexicons if lexicon.path), *corpora])
    refuse_replacing(outputs, written_by="entangle")


def export(weighted: WeightedLexicon, settings: WeighSettings) -> WeightedLexicon:
    """Write the files that the settings ask for, if any."""
    if not settings.writes:
        return weighted
    paths = _paths(weighted.lexicon, settings)
    shown = _cut(weighted.terms, settings)
    write_files({path: _render(format, weighted, shown, settings) for format, path in paths.items()})
    return replace(weighted, files=tuple(paths.values()))


def _render(
    format: str, weighted: WeightedLexicon, terms: Sequence[WeightedTerm], settings: ExportSettings
) -> bytes:
    if format != "html":
        return render(format, weighted, terms)
    from lexweight.report.weights import render_report

    return render_report(weighted, terms, settings)


def _paths(lexicon: Lexicon, settings: ExportSettings) -> dict[str, Path]:
    return {format: settings.out / f"{lexicon.name}.{format}" for format in settings.format}


def _cut(terms: Sequence[WeightedTerm], settings: ExportSettings) -> Sequence[WeightedTerm]:
    if settings.top is None and settings.min_score is None:
        return terms
    kept = [term for term in terms if term.rank and (term.score or 0) >= (settings.min_score or 0)]
    kept = kept[: settings.top]
    # Terms come best first, so those kept are the first.
    if unjudged := [term.term for term in terms[len(kept) :] if term.status != "ok"]:
        log.info(
            f"Of the terms that were cut, {len(unjudged):,} had too few results to judge, so may be rare "
            f"and not off theme: {', '.join(map(repr, unjudged[:10]))}{', …' if unjudged[10:] else '.'}"
        )
    return kept
