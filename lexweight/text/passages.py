"""Cutting a long document into passages, each of which can be a snippet."""

import math
import re

from lexweight.text.tokens import HAN

SNIPPET_WORDS = 300  # a document up to this long is its own snippet
PASSAGE_WORDS = 120
_UNSPACED = re.compile(f"[{HAN}\u3041-\u30ff\u0e01-\u0eff]")
# From the best place for a cut to the worst.
_CUTS = [
    re.compile(cut)
    for cut in (
        r"\n\s*\n|[。！？।]|(?<=[^\s.]{3})[.!?][\"”’)]?\s(?![a-z])",
        r"[.!?,;:]\s|[\n，、]",
        r"\s",
        r"(?s:.)",
    )
]


def passages(text: str) -> list[str]:
    """Pieces of about equal length that make up the text, cut at sentence ends where it has any."""
    if len(text) <= 2 * SNIPPET_WORDS:
        return [text]
    words = text.count(" ") + 1
    if words * 9 < len(text):  # few spaces: a list, or a script that has none
        words = len(text.split()) + len(_UNSPACED.findall(text)) // 2
    if words <= SNIPPET_WORDS or (
        words < 2 * SNIPPET_WORDS and len(text.split()) <= SNIPPET_WORDS < text.count(" ") + 1
    ):
        return [text]
    size = math.ceil(len(text) * PASSAGE_WORDS / words)
    pieces, start = [], 0
    while len(text) - start > 1.5 * size:
        end = next(
            found for cut in _CUTS if (found := cut.search(text, start + size * 3 // 4, start + 2 * size))
        ).end()
        pieces.append(text[start:end])
        start = end
    return [*pieces, text[start:]] if start < len(text) else pieces
