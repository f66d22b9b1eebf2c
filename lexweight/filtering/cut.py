"""Where to cut a classifier's scores, with no labels but its own examples."""

import numpy as np

from lexweight.common.arrays import Floats

# Fitted for F1 on the mixtures that `size` names.
_TOWARDS_EXAMPLES, _DEVIATIONS, _SIZE_SAY = 0.6, 1, 0.4
_BINS = 10  # from the first guess to the examples, in whose lower half a gap is looked for
_PLAIN_GAP = 2  # between the roots of two counts, which is about three standard errors


def find_cut(scores: Floats, examples: Floats, size: float) -> float:
    """At a plain gap, or else between a first guess and the cut that keeps `size` texts."""
    if (gap := find_gap(scores, examples)) is not None:
        return gap
    guess, top = _guess(scores, examples)
    by_size = min(float(np.quantile(scores, max(1 - size / len(scores), 0))), top)
    return guess + _SIZE_SAY * (by_size - guess)


def find_gap(scores: Floats, examples: Floats) -> float | None:
    """Where the texts plainly fall into two groups, if they do."""
    guess, top = _guess(scores, examples)
    if guess >= top:
        return None
    counts, edges = np.histogram(scores, 2 * _BINS, (guess, 2 * top - guess))  # a group lies around its mean
    gap = int(counts[: _BINS // 2].argmin())
    is_plain = (
        np.sqrt(counts[gap:].max()) - np.sqrt(counts[gap]) > _PLAIN_GAP and counts[gap] < counts.max() / 4
    )
    return float(edges[gap : gap + 2].mean()) if is_plain else None


def _guess(scores: Floats, examples: Floats) -> tuple[float, float]:
    """A cut part of the way from the median text to the examples, and their mean.

    A standard deviation is taken off, which is most for a broad theme, whose examples are only its core.
    """
    median, top = np.median(scores), float(np.average(scores, weights=examples))
    return float(median + _TOWARDS_EXAMPLES * (top - median) - _DEVIATIONS * scores.std()), top
