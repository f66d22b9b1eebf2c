"""A mention with the words around it."""

import re
from itertools import islice
from typing import NamedTuple

from lexweight.text.language import Language


class Line(NamedTuple):
    before: str
    match: str  # as the text writes it
    after: str


def concordance(text: str, start: int, size: int, language: Language, width: int = 60) -> Line:
    """The line for `size` tokens from token `start`, with up to `width` characters on each side."""
    spans = list(islice(language.spans(text), start, start + size))
    left, right = spans[0][0], spans[-1][1]
    before, after = text[max(0, left - width) : left], text[right : right + width]
    if left > width:
        before = "…" + re.sub(r"^\S{0,20}\s", "", before)
    if right + width < len(text):
        after = re.sub(r"\s\S{0,20}$", "", after) + "…"
    return Line(*(re.sub(r"\s+", " ", part) for part in (before, text[left:right], after)))
