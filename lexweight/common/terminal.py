"""Progress bars, and how much room a text takes on screen."""

import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[int], object]


@contextmanager
def progress(doing: str, unit: str, total: int | None = None) -> Iterator[Advance]:
    """Yield a function that advances the bar. Work that ends within half a second shows none."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda done: None
        return
    from tqdm import tqdm

    with tqdm(desc=doing, unit=f" {unit}", total=total, delay=0.5, leave=False) as bar:
        yield bar.update


def width(text: str) -> int:
    """In columns of a terminal: two for a Chinese character, none for a combining accent."""
    return sum(
        1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
        if unicodedata.category(character) not in ("Mn", "Me", "Cf")
    )
