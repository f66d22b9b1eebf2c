"""Spellings that a reader takes for the same: case, accents, ligatures and invisible characters."""

import re
import unicodedata
from collections.abc import Collection

from lexweight.text.tokens import INVISIBLE, JOINER, PAUSE, PAUSES, STOP, STOPS

# Accents, and the optional vowels of Hebrew and Arabic. The marks of Indic scripts and kana are letters.
_ACCENTS = "\u0300-\u036f\u0591-\u05c7\u0610-\u061a\u064b-\u065f\u0670"
_ACCENT = re.compile(f"[{_ACCENTS}]")
_UNSEEN = re.compile(f"[{_ACCENTS}{INVISIBLE}{JOINER}\u0640\ufe00-\ufe0f]")
# Letters that Unicode does not take apart.
_LETTERS = {"ı": "i", "ø": "o", "ł": "l", "đ": "d", "œ": "oe", "æ": "ae", "ى": "ي", "ی": "ي", "ک": "ك"}
_POSSESSIVES = ("'s", "’s", "ʼs")
_BREAKS = dict.fromkeys([*STOPS, "..."], STOP) | dict.fromkeys([*PAUSES, "-", "–"], PAUSE)


def fold(tokens: Collection[str]) -> list[str]:
    """The plain spelling of each token, and `STOP` or `PAUSE` for punctuation."""
    others = iter(_fold_fully([token for token in tokens if not (token.isascii() and token.isalnum())]))
    return [token.lower() if token.isascii() and token.isalnum() else next(others) for token in tokens]


def _fold_fully(tokens: list[str]) -> list[str]:
    # One long string is many times faster than a call for each token.
    text = unicodedata.normalize("NFKD", "\0".join([*tokens, ""])).casefold()
    text = _UNSEEN.sub("", text)
    for letter, plain in _LETTERS.items():
        text = text.replace(letter, plain)
    for possessive in _POSSESSIVES:
        text = text.replace(f"{possessive}\0", "\0")
    folded = re.sub("\n[\r\t]*\n", STOP, text).split("\0")[:-1]
    return list(map(_BREAKS.get, folded, folded))


def accents(token: str) -> str:
    """The accents of a token and their places, which its regular inflections share."""
    if token.isascii():
        return ""
    marks = _ACCENT.finditer(unicodedata.normalize("NFD", token))
    return "".join(f"{mark.start()}{mark.group()}" for mark in marks)


def letter_case(token: str) -> str:
    """`upper` (WHO, and CCDs too), `title` (Mars, A) or `lower`."""
    if token.islower():
        return "lower"
    if token.removesuffix("s").isupper() and not token.istitle():
        return "upper"
    return "title" if token[:1].isupper() else "lower"
