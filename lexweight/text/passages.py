"""Parts of a document: the passages that are searched, under the title, and the line around a mention."""

import math
import re
from itertools import islice
from typing import NamedTuple

from lexweight.text.language import Language
from lexweight.text.tokens import UNSPACED

SNIPPET_WORDS = 300  # a document up to this long is its own snippet
PASSAGE_WORDS = 120
# From the best place for a cut to the worst.
_CUTS = (
    r"\n\s*\n|[。！？।]|[.!?](?<=[^\s.]{3}.)[\"”’)]?\s(?![a-z])",
    r"[.!?,;:]\s|[\n，、]",
    r"\s",
    r"(?s:.)",
)


def passages(text: str) -> list[str]:
    """Pieces of about equal length that make up the text, cut at sentence ends where it has any."""
    if len(text) <= 2 * SNIPPET_WORDS or (words := _words(text)) <= SNIPPET_WORDS:
        return [text]
    size = math.ceil(len(text) * PASSAGE_WORDS / words)
    cuts = list(map(re.compile, _CUTS))
    pieces, start = [], 0
    while len(text) - start > 1.5 * size:
        places = (cut.search(text, start + size * 3 // 4, start + 2 * size) for cut in cuts)
        end = next(filter(None, places)).end()
        pieces.append(text[start:end])
        start = end
    return [*pieces, text[start:]] if start < len(text) else pieces


def _words(text: str) -> int:
    """Exact where it decides whether a text is cut, and from the spaces alone where that is plain."""
    spaces = text.count(" ")
    if spaces * 12 < len(text):  # a list, or a script without spaces, at two characters a word
        return len(text.split()) + len(re.findall(f"[{UNSPACED}]", text)) // 2
    is_short = spaces < SNIPPET_WORDS * 0.8 or (spaces < SNIPPET_WORDS and text.isprintable())
    return spaces + 1 if is_short else len(text.split())


def titled(title: str, text: str) -> str:
    """The text that terms are matched in. The blank line keeps a phrase from running out of the title."""
    # Between spaces, the blank line is the same piece in every text, and is tokenized once.
    return f"{title} \n\n {text}" if title else text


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
