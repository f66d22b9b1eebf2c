"""The report on a weighted lexicon. Its data goes in as JSON, from which scripts draw what is in view."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import Any

import numpy as np

from lexweight.arrays import Flags
from lexweight.cohesion.review import ENOUGH_RESULTS, off_theme, on_theme
from lexweight.report.page import render_page
from lexweight.report.samples import Quote, sample_quotes
from lexweight.settings.weigh import ExportSettings
from lexweight.weighted import WeightedLexicon, WeightedTerm

_SUPPORTERS = 8
_CLOUD = 90
_ALTERNATIVES = 12
_GRAPH = 36
_RIGHT_TO_LEFT = {"ar", "dv", "fa", "he", "ks", "ps", "sd", "ug", "ur", "yi"}


def render_report(
    weighted: WeightedLexicon, terms: Sequence[WeightedTerm], settings: ExportSettings
) -> bytes:
    """`terms` are those of `weighted` that are left after `top` and `min_score`."""
    findings, language = weighted.findings, weighted.findings.language
    is_on_theme = on_theme(findings.evidence)
    strays = {term.label for term in compress(findings.terms, off_theme(findings.evidence, is_on_theme))}
    verdicts = {term.term: "off-theme" if term.term in strays else term.status for term in weighted}
    return render_page(
        "weights.html",
        weighted=weighted,
        terms=terms,
        verdicts=verdicts,
        counts=Counter(verdicts.values()),
        cloud=[(place, term) for place, term in enumerate(terms[:_CLOUD]) if term.rank],
        enough=ENOUGH_RESULTS,
        quotes=settings.quotes,
        language=language,
        data={
            "language": language.code,
            "direction": "rtl" if language.code in _RIGHT_TO_LEFT else "ltr",
            "links": _links(weighted, terms),
            **_term_data(weighted, terms, verdicts, is_on_theme, settings.quotes),
        },
    )


def _term_data(
    weighted: WeightedLexicon,
    terms: Sequence[WeightedTerm],
    verdicts: dict[str, str],
    is_on_theme: Flags,
    quoting: bool,
) -> dict[str, Any]:
    """A column for each property, since keys repeated for every term would double the size."""
    evidence = weighted.findings.evidence
    on_theme_results = np.bincount(evidence.term[is_on_theme], minlength=evidence.terms).tolist()
    numbers = [weighted.numbers[term.term] if term.results else -1 for term in terms]
    quotes = sample_quotes(weighted.findings, is_on_theme, [number for number in numbers if number >= 0])
    # Supporters that were cut from the list are named after those in it.
    places = {term.term: place for place, term in enumerate(terms)}
    supporters = [
        [
            (places.setdefault(other, len(places)), count)
            for other, count in weighted.supporters(term.term, _SUPPORTERS)
        ]
        if term.results
        else []
        for term in terms
    ]
    return {
        "labels": list(places),
        "columns": {
            "rank": [term.rank for term in terms],
            "interval": [term.interval for term in terms],
            "weight": [term.weight and float(f"{term.weight:.3g}") for term in terms],
            "score": [term.score and float(f"{term.score:.4g}") for term in terms],
            "verdict": [verdicts[term.term] for term in terms],
            "reason": [term.reason for term in terms],
            "alternatives": [term.entry.alternatives[:_ALTERNATIVES] for term in terms],
            "results": [term.results for term in terms],
            "onTheme": [on_theme_results[number] if number >= 0 else 0 for number in numbers],
            "supporters": supporters,
            "forms": [_forms(quotes[number]) for number in numbers],
            "quotes": [quotes[number] if quoting else [] for number in numbers],
        },
    }


def _links(weighted: WeightedLexicon, terms: Sequence[WeightedTerm]) -> list[list[tuple[int, int]]]:
    """For each of the top terms, those among them that its results mention most, with how many do."""
    top = [weighted.numbers[term.term] for term in terms[:_GRAPH] if term.rank]
    shared = weighted.support[top][:, top].toarray()
    # Discounted, or every link would go to the few terms that all texts mention.
    order = np.argsort(-shared / np.sqrt(1 + shared.sum(axis=0)), kind="stable")[:, :2].tolist()
    return [
        [(other, row[other]) for other in best if row[other]]
        for row, best in zip(shared.astype(int).tolist(), order, strict=True)
    ]


def _forms(quotes: list[Quote]) -> list[str]:
    """Of those that differ only by letter case, the one with fewest capitals."""
    return list({form.casefold(): form for form in sorted(quote.match for quote in quotes)}.values())
