"""Cutting a long document into passages, each of which can be a snippet."""

import math
import re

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
    return spaces + 1 if spaces < SNIPPET_WORDS * 0.8 else len(text.split())
