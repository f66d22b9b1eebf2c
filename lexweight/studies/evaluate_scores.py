"""The figures of `evaluate`, and what may be concluded from them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from lexweight.cohesion.categories import Category
from lexweight.cohesion.theme import ENOUGH_RESULTS
from lexweight.common.arrays import Floats
from lexweight.studies.ground_truth import Trial
from lexweight.studies.results import BASELINE, CategoryScore, MethodScore, with_margin
from lexweight.studies.statistics import margin, p_value, separation, spearman


def score_category(
    trial: Trial, documents: int, split: int, method: str, clean: Floats, mixed: Floats
) -> CategoryScore:
    alone, together = spearman(clean, trial.worth[trial.own]), spearman(mixed, trial.worth)
    return CategoryScore(
        trial.category, documents, split, len(clean), method,
        alone, p_value(alone, len(clean)), together, p_value(together, len(mixed)),
        separation(mixed, trial.own),
    )  # fmt: skip


def verdict_figures(trial: Trial, mixed: Category) -> dict[str, Any]:
    off_theme = mixed.judgement.off_theme if mixed.judgement else np.zeros(len(trial.own), bool)
    strays = off_theme[~trial.own & (mixed.evidence.results >= ENOUGH_RESULTS)]
    best = off_theme[trial.own][np.argsort(-trial.worth[trial.own], kind="stable")[: trial.own.sum() // 4]]
    return {"caught": float(strays.mean()) if len(strays) else None, "alarms": float(best.mean())}


def average(scores: Sequence[CategoryScore]) -> MethodScore:
    figures = np.array([(s.clean, s.clean_p, s.mixed, s.mixed_p, s.strays) for s in scores])
    clean, clean_p, mixed, mixed_p, strays = figures.T
    return MethodScore(
        scores[0].method,
        float(clean.mean()), margin(clean), float(np.mean((clean > 0) & (clean_p < 0.05))),
        float(mixed.mean()), margin(mixed), float(np.mean((mixed > 0) & (mixed_p < 0.05))),
        float(strays.mean()), margin(strays),
        _mean([s.caught for s in scores]), _mean([s.alarms for s in scores]),
    )  # fmt: skip


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return float(np.mean(known)) if known else None


def compare(by_method: Mapping[str, Sequence[CategoryScore]]) -> Iterator[str]:
    """Say which method is best, by differences within each category."""
    mixed = {name: np.array([s.mixed for s in own]) for name, own in by_method.items() if name != BASELINE}
    best, *others = sorted(mixed, key=lambda name: -mixed[name].mean())
    if others:
        yield f"With strays, {best} {_lead(mixed[best] - mixed[others[0]], f'the next method, {others[0]}')}."
    clean = np.array(
        [one.clean - other.clean for one, other in zip(by_method[best], by_method[BASELINE], strict=True)]
    )
    yield f"Without strays, {best} {_lead(clean, f'{BASELINE}, which sees the labels')}."


def _lead(gains: Floats, rival: str) -> str:
    gain, doubt = gains.mean(), margin(gains)
    if doubt is None or abs(gain) <= doubt:
        verdict = "is not clearly apart from"
    else:
        verdict = "is ahead of" if gain > 0 else "is behind"
    return f"{verdict} {rival} ({with_margin(gain, doubt, '+')})"


def on_verdicts(scores: Sequence[CategoryScore]) -> Iterator[str]:
    if scores and (mean := average(scores)).caught is not None:
        yield (
            f"The verdicts call {mean.caught:.0%} of the strays off theme, "
            f"and wrongly so {mean.alarms:.0%} of the best quarter of each lexicon."
        )
