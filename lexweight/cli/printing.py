"""Short tables for a terminal."""

import re
from collections.abc import Iterable, Sequence

# Terms and fetched text must not be able to move the cursor or retitle the window.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain(text: object) -> str:
    return _CONTROL.sub(" ", str(text))


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]], align: str) -> None:
    """`align` has `<` or `>` for each column."""
    lines = [list(map(plain, row)) for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        cells = (f"{cell:{side}{width}}" for cell, side, width in zip(line, align, widths, strict=True))
        print(f"  {'  '.join(cells)}".rstrip())
