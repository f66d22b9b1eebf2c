"""Short tables for a terminal."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import accumulate

# Terms and fetched text must not be able to move the cursor or retitle the window.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: object) -> str:
    return _CONTROL.sub(" ", str(text))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], align: str) -> None:
    """`align` has `<` or `>` for each column."""
    lines = [list(map(plain, row)) for row in [header, *rows]]
    widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (
            fit(cell, room) if side == "<" else " " * (room - width(cell)) + cell
            for cell, side, room in zip(line, align, widths, strict=True)
        )
        print(f"  {'  '.join(cells)}".rstrip())


def fit(text: str, columns: int) -> str:
    """Cut or padded at its end to fill just so many columns."""
    text = plain(text)
    if width(text) > columns:
        text = text[: sum(used < columns for used in accumulate(map(width, text)))] + "…"
    return text + " " * (columns - width(text))


def width(text: str) -> int:
    """In columns of a terminal: two for a Chinese character, none for a combining accent."""
    return sum(
        1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )
