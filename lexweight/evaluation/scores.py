"""The figures of `evaluate`, and what may be concluded from them."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from lexweight.arrays import Floats
from lexweight.evaluation.measures import margin, p_value, separation, spearman
from lexweight.evaluation.truth import Trial
from lexweight.studies import BASELINE, CategoryScore, MethodScore, with_margin


def score_category(
    trial: Trial, documents: int, split: int, method: str, clean: Floats, mixed: Floats
) -> CategoryScore:
    alone, together = spearman(clean, trial.worth[trial.own]), spearman(mixed, trial.worth)
    return CategoryScore(
        trial.category, documents, split, len(clean), method,
        alone, p_value(alone, len(clean)), together, p_value(together, len(mixed)),
        separation(mixed, trial.own),
    )  # fmt: skip


def average(scores: Sequence[CategoryScore]) -> MethodScore:
    figures = np.array([(s.clean, s.clean_p, s.mixed, s.mixed_p, s.strays) for s in scores])
    clean, clean_p, mixed, mixed_p, strays = figures.T
    return MethodScore(
        scores[0].method,
        float(clean.mean()), margin(clean), float(np.mean((clean > 0) & (clean_p < 0.05))),
        float(mixed.mean()), margin(mixed), float(np.mean((mixed > 0) & (mixed_p < 0.05))),
        float(strays.mean()), margin(strays),
    )  # fmt: skip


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
