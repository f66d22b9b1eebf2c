"""Writing weighted lexicons."""

from collections.abc import Sequence

from lexweight.formats.registry import FORMATS, load
from lexweight.formats.sheet import Sheet
from lexweight.weighted import WeightedLexicon, WeightedTerm


def render(format: str, weighted: WeightedLexicon, terms: Sequence[WeightedTerm]) -> bytes:
    """`terms` are those of `weighted` that are left after `top` and `min_score`."""
    content: bytes = load(FORMATS[format].writer)(Sheet(weighted, terms))
    return content
