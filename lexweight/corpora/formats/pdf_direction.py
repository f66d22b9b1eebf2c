"""The order of letters in right-to-left words, which PDFium gets wrong in two ways.

It turns round what is drawn from left to right. That also turns the letters of a ligature, which were in
order, and some whole words of a page that Chromium printed. Where the letters stand shows both.
"""

import re
from collections.abc import Callable
from itertools import groupby
from typing import Any

_WORD = re.compile("[\u05b0-\u05bd\u05bf\u05c1\u05c2\u05d0-\u05ea\u0620-\u065f\u066e-\u06d3\u06d5]{2,}")
# Ligatures that a font may name by one character, which PDFium spells out rightly.
_is_in_order = re.compile("\u0644[\u0622\u0623\u0625\u0627]|\u0627?\u0644\u0644\u0647").fullmatch
_LEVEL = 0.1  # radians, within which a line is taken for horizontal


def in_reading_order(text: str, characters: Any, index: Callable[[int], int]) -> str:
    """`characters` is PDFium's text page, and `index` gives the number there of a place in its text."""
    from pypdfium2 import raw

    def mended(found: re.Match[str]) -> str:
        word, first = found[0], index(found.start())
        if first < 0 or first + len(word) > characters.count_chars():
            return word
        boxes = [characters.get_charbox(first + place) for place in range(len(word))]
        lefts = [box[0] for box, letter in zip(boxes, word, strict=True) if letter.isalpha()]
        if lefts and lefts[0] < lefts[-1] and abs(raw.FPDFText_GetCharAngle(characters, first)) < _LEVEL:
            return word[::-1]
        glyphs = groupby(zip(boxes, word, strict=True), lambda pair: pair[0])
        spelled = ("".join(letter for _, letter in glyph) for _, glyph in glyphs)
        return "".join(letters if _is_in_order(letters) else letters[::-1] for letters in spelled)

    return _WORD.sub(mended, text)
