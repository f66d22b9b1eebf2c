"""Where to draw each term, so that close terms are near and no label hides another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from lexweight.common.arrays import Floats
from lexweight.common.graph_layout import lay_out
from lexweight.common.terminal import width
from lexweight.entanglement.figures.network import similarities

# The numbers in this file change only how the picture looks, never a figure. Lengths are in its own units.
_CANVAS = np.array([800, 780])  # for up to `_CANVAS_TERMS` terms; more get a larger one
_CANVAS_TERMS = 60
_EDGES_PER_TERM, _EDGES_OF_FEW = 3, 100  # the second is shared among the terms, if that gives each more
_LONGEST_LABEL = 24  # characters
_LEAST_RADIUS, _MOST_RADIUS = 4, 21
_THINNEST, _THICKEST = 0.8, 4.3  # of an edge
_LABEL_HEIGHT, _LETTER_WIDTH = 34, 8.6  # of a label of 12 pixels, where a laptop shrinks the canvas
_ROUNDS = 80  # of pushing labels apart, at most


@dataclass(frozen=True)
class Drawing:
    width: int
    height: int
    points: Floats
    radii: Floats
    labels: Sequence[str]
    edges: Sequence[tuple[int, int, float]]  # two terms, and the width of their line


def draw(shared: Floats, terms: Sequence[str]) -> Drawing:
    """Lay out terms from their interactions. The same input gives the same drawing."""
    canvas = _CANVAS * max(len(terms) / _CANVAS_TERMS, 1) ** 0.5
    labels = [term if len(term) <= _LONGEST_LABEL else f"{term[: _LONGEST_LABEL - 1]}…" for term in terms]
    radii = (
        _LEAST_RADIUS + (_MOST_RADIUS - _LEAST_RADIUS) * (shared.diagonal() / max(shared.max(), 1)) ** 0.35
    )
    backbone = _backbone(similarities(shared))
    widths = np.maximum([width(label) * _LETTER_WIDTH for label in labels], 2 * radii) + 8
    boxes = np.column_stack([widths, 2 * radii + _LABEL_HEIGHT])
    filled = min(0.3 + len(terms) / 25, 0.94)  # a few terms stay together in the middle
    centres = _remove_overlaps(canvas * (0.5 + filled * (lay_out(backbone) - 0.5)), boxes, canvas)
    most = np.triu(shared, 1).max()
    edges = [
        (one, other, round(_THINNEST + (_THICKEST - _THINNEST) * (shared[one, other] / most) ** 0.5, 1))
        for one, other in np.argwhere(np.triu(backbone)).tolist()
    ]
    points = centres - [0, _LABEL_HEIGHT / 2 - 2]
    return Drawing(int(canvas[0]), int(canvas[1]), points.round(1), radii.round(1), labels, edges)


def _backbone(similarity: Floats) -> Floats:
    """Each term's strongest edges: all of them would hide the network, unless the terms are few."""
    most = max(_EDGES_PER_TERM, _EDGES_OF_FEW // len(similarity))
    kept = np.argsort(np.argsort(-similarity, axis=1, kind="stable"), axis=1) < most
    return np.asarray(similarity * (kept | kept.T))


def _remove_overlaps(centres: Floats, boxes: Floats, canvas: Floats) -> Floats:
    """Push boxes that overlap away from each other, the shorter way."""
    one, other = np.triu_indices(len(centres), 1)
    needed = (boxes[one] + boxes[other]) / 2
    for _ in range(_ROUNDS):
        centres = centres.clip(boxes / 2, canvas - boxes / 2)
        gaps = centres.take(one, axis=0) - centres.take(other, axis=0)
        overlaps = needed - abs(gaps)
        pairs = np.flatnonzero((overlaps[:, 0] > 1) & (overlaps[:, 1] > 1))
        if not len(pairs):
            break
        axis = overlaps[pairs].argmin(axis=1)
        push = np.copysign(0.6 * overlaps[pairs, axis], gaps[pairs, axis])
        np.add.at(centres, (one[pairs], axis), push)
        np.add.at(centres, (other[pairs], axis), -push)
    return centres.clip(boxes / 2, canvas - boxes / 2)
