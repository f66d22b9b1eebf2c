"""A mention with the words around it."""

import re
from itertools import islice
from typing import NamedTuple

from lexweight.document import titled
from lexweight.text.language import Language


class Line(NamedTuple):
    before: str
    match: str  # as the text writes it
    after: str


def concordance(title: str, text: str, start: int, size: int, language: Language) -> Line:
    """The line for `size` tokens from token `start` of a titled text. It never runs from title to text."""
    heading = title.rstrip()
    tokens = len(language.tokens(heading))
    # The line ends between the two stay with the text: they are tokens.
    text, start = (
        (heading, start) if start < tokens else (titled(title, text)[len(heading) :], start - tokens)
    )
    width = 30 if language.code in ("zh", "ja") else 60
    spans = list(islice(language.spans(text), start, start + size))
    left, right = spans[0][0], spans[-1][1]
    before, after = text[max(0, left - width) : left], text[right : right + width]
    if left > width:
        before = "…" + re.sub(r"^\S{0,20}\s", "", before)
    if right + width < len(text):
        after = re.sub(r"\s\S{0,20}$", "", after) + "…"
    return Line(*(re.sub(r"\s+", " ", part) for part in (before, text[left:right], after)))
