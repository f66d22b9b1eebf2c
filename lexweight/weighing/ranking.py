"""From a lexicon's findings to its rows: weights, ranks and verdicts, within each category if it has any."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from lexweight.cohesion.theme import ENOUGH_RESULTS
from lexweight.cohesion.uncertainty import rank_intervals
from lexweight.lexicons.categories import UNCATEGORIZED
from lexweight.lexicons.lexicon import Lexicon
from lexweight.tables.headings import OFF_THEME
from lexweight.weighing.findings import Findings
from lexweight.weighing.labels import off_theme_labels
from lexweight.weighing.themes import Judged, judge_themes
from lexweight.weighing.weighted import Status, WeightedLexicon, WeightedTerm

_NO_CATEGORY = "It has no category, so no theme to be weighed in."
_NO_EVIDENCE = "No term of its category found another, so they count equally."


def rank_lexicon(
    lexicon: Lexicon, findings: Findings, provenance: Mapping[str, Any], intervals: bool
) -> WeightedLexicon:
    parts, on_theme = {}, np.zeros(len(findings.evidence.term), bool)
    for theme in judge_themes(lexicon, findings.evidence, findings.terms):
        own = findings.of_category(theme.category.terms, theme.category.evidence)
        category = theme.lexicon.name if lexicon.categories else ""
        rows = [row._replace(category=category) for row in _rows(theme, own, provenance["method"], intervals)]
        judgement = theme.category.judgement
        hits = judgement.on_theme if judgement else np.zeros(len(own.evidence.term), bool)
        on_theme[findings.evidence.rows(theme.category.terms)] |= hits
        parts[category] = WeightedLexicon(
            replace(theme.lexicon, language=findings.language.code), rows, provenance, own, hits
        )
    if not lexicon.categories:
        return parts[""]
    terms = [term for part in parts.values() for term in part]
    return WeightedLexicon(
        replace(lexicon, language=findings.language.code), terms, provenance, findings, on_theme, parts
    )


def _rows(theme: Judged, findings: Findings, method: str, intervals: bool) -> Iterator[WeightedTerm]:
    """Best first, then those with no rank. Equal weights fall back on spelling."""
    evidence, entries = findings.evidence, {term.label: term for term in theme.lexicon.terms}
    credit, judgement = theme.category.credit(method), theme.category.judgement
    weights = credit.weights(evidence) if credit else np.ones(evidence.terms) / evidence.terms
    likely = rank_intervals(evidence, credit).tolist() if credit and intervals else None
    results, largest = evidence.results.tolist(), float(weights.max(initial=0))
    for rank, number in enumerate(np.lexsort((-weights, evidence.results == 0)).tolist(), 1):
        term, weight, found = findings.terms[number], float(weights[number]), results[number]
        label, labels = term.label, findings.labels.get((theme.lexicon.name, term.label), ())
        status: Status = "no-results" if not found else "ok" if credit and found >= ENOUGH_RESULTS else "thin"
        verdict, reason = theme.verdict(number)
        if not credit:
            reason = _NO_CATEGORY if theme.lexicon.name == UNCATEGORIZED else _NO_EVIDENCE
        occurrences, documents = findings.counts.get(term.labels, (None, None))
        interval = (min(likely[number][0], rank), max(likely[number][1], rank)) if likely and found else None
        yield WeightedTerm(
            label, weight, weight / largest, rank if found and credit else None, status, found,
            entries[label],
            interval=interval,
            reason=reason if verdict == OFF_THEME else f"{reason} {off_theme_labels(labels)}".strip(),
            verdict=verdict,
            on_theme=float(judgement.share[number]) if judgement and found else None,
            belongs_in=theme.belongs_in(number),
            occurrences=occurrences,
            documents=documents,
            labels=labels,
            matches=tuple(findings.matches.get(term.labels, {}).items()),
        )  # fmt: skip
    for label in sorted(entries.keys() - {term.label for term in findings.terms}):
        yield WeightedTerm(
            label, None, None, None, "failed", 0, entries[label], reason=findings.failures[label]
        )
