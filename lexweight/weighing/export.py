"""The last stage of `weigh`: a weighted lexicon to its files."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from lexweight.common.errors import InputError
from lexweight.common.marks import LABELS, page_mark
from lexweight.common.outputs import Outputs
from lexweight.lexicons.formats import marks
from lexweight.lexicons.lexicon import Lexicon
from lexweight.settings.export import ExportSettings
from lexweight.tables.cells import delimited, with_header
from lexweight.tables.headings import OFF_THEME
from lexweight.weighing.weighted import WeightedLexicon, WeightedTerm

log = logging.getLogger(__name__)
_REPORT = page_mark("weighing/|weights.html")


def plan_exports(
    lexicons: Sequence[Lexicon], settings: ExportSettings, inputs: Sequence[Path | None]
) -> list[Outputs]:
    named: dict[str, Lexicon] = {}
    for lexicon in lexicons:
        # Many file systems ignore case.
        other = named.setdefault(lexicon.name.casefold(), lexicon)
        if other is not lexicon and settings.writes:
            raise InputError(
                f"{other} and {lexicon} would both be written as {settings.out / lexicon.name}.*. "
                "Rename one, or weigh them into different --out folders."
            )
    # The files keep the order of their formats, and any that stand beside them come last.
    files = {f".{format}": _REPORT for format in settings.format}
    files |= marks([format for format in settings.format if format != "html"])
    return [settings.outputs(lexicon.name, files | _labels_file(lexicon), inputs) for lexicon in lexicons]


def _labels_file(lexicon: Lexicon) -> dict[str, bytes]:
    return LABELS if any(term.alternatives for term in lexicon.terms) else {}


def export(weighted: WeightedLexicon, outputs: Outputs, settings: ExportSettings) -> WeightedLexicon:
    if not outputs.files:
        return weighted
    terms = _cut(weighted.terms, settings)
    sheet = replace(weighted.sheet(terms), **settings.model_dump(include={"top", "min_score", "on_theme"}))

    def render(suffix: str) -> bytes:
        if suffix in LABELS:
            return delimited(with_header(weighted.label_rows(terms)), "\t")
        if suffix != ".html":
            return sheet.render(suffix[1:])
        from lexweight.weighing.report import render_report

        return render_report(weighted, terms, settings)

    return replace(weighted, files=outputs.write(render))


def _cut(terms: Sequence[WeightedTerm], settings: ExportSettings) -> Sequence[WeightedTerm]:
    """Ranks and scores are those within a category."""
    if settings.on_theme:
        terms = [term for term in terms if term.verdict != OFF_THEME]
    if settings.top is None and settings.min_score is None:
        return terms
    kept: list[WeightedTerm] = []
    unjudged = []
    counts: Counter[str] = Counter()
    for term in terms:
        is_good = term.rank and (term.score or 0) >= (settings.min_score or 0)
        if is_good and counts[term.category] != settings.top:
            counts[term.category] += 1
            kept.append(term)
        elif term.status != "ok":
            unjudged.append(term.term)
    if unjudged:
        log.info(
            f"Of the terms that were cut, {len(unjudged):,} had too few results to judge, so may be rare "
            f"and not off theme: {', '.join(map(repr, unjudged[:10]))}{', …' if unjudged[10:] else '.'}"
        )
    return kept
