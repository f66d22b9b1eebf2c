"""Reading lexicons."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from lexweight.errors import InputError
from lexweight.formats.decoding import read_text
from lexweight.lexicon import Lexicon, Term
from lexweight.settings.base import LexiconSettings

LexiconInput = str | PathLike[str] | Iterable[str] | Lexicon


def load_lexicon(given: LexiconInput, settings: LexiconSettings) -> Lexicon:
    if isinstance(given, Lexicon):
        return given
    path = Path(given) if isinstance(given, str | PathLike) else None
    lines = read_text(path, settings.encoding).splitlines() if path else given
    labels = dict.fromkeys(filter(None, map(str.strip, lines)))
    if not labels:
        raise InputError(f"{path or 'The list'} has no terms. Give one on each line.")
    return Lexicon(path.stem if path else "lexicon", tuple(map(Term, labels)), path)
