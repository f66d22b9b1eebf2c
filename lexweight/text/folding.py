"""Spellings that a reader takes for the same: case, ligatures, invisible characters and optional marks."""

import re
import string
import unicodedata
from collections.abc import Callable, Collection, Iterable
from functools import cache, partial
from itertools import compress, count

import numpy as np

from lexweight.text.american import american
from lexweight.text.tokens import INVISIBLE, JOINER, PAUSE, PAUSES, STOP, STOPS

_ACCENTS = "\u0300-\u036f"  # the marks of Indic scripts and kana are letters
_ACCENT = re.compile(f"[{_ACCENTS}]")
# With the vowels of Hebrew and Arabic, which few texts write.
_UNSEEN = f"\u0591-\u05c7\u0610-\u061a\u0640\u064b-\u065f\u0670{INVISIBLE}{JOINER}\ufe00-\ufe0f"
# Marks that a language's own writers put in or leave out: those of loans, of stress, and Russian's ё.
_STRESS = "\u0300\u0301"
_OPTIONAL = {"en": _ACCENTS, "la": _ACCENTS, "ru": _STRESS + "\u0308"} | dict.fromkeys(
    ("be", "bg", "uk"), _STRESS
)
# Marked letters that Unicode does not take apart.
_UNMARKED = {"ı": "i", "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "ة": "ه"}
_ALIKE = {"œ": "oe", "ى": "ي", "ی": "ي", "ک": "ك", "ș": "ş", "ț": "ţ"}
_GREEK_NAMES = """
alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma tau
upsilon phi chi psi omega
"""
GREEK = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _GREEK_NAMES.split(), strict=True))
_SERBIAN = "a b v g d đ e ž z i j k l lj m n nj o p r s t ć u f h c č dž š"
_LATIN = dict(zip("абвгдђежзијклљмнњопрстћуфхцчџш", _SERBIAN.split(), strict=True))
# What must be settled in whole words. Each token stands between two \0.
_RESPELLINGS: dict[str, tuple[str, str | Callable[[re.Match[str]], str]]] = {
    # Loans whose accent is all that tells them from an English word.
    "en": (r"\0(r[eé]sum|ros|expos|p[aâ]t|lam|sak|mat|divorc)é(?=s?\0)", "\0\\1ee"),
    # Optional since 1990, but for the few words that it tells apart.
    "fr": (r"û(?<!\0[dms]û)(?<!\0jeû)|î", lambda letter: unmarked([letter.group()])[0]),
    # Brazil's fenômeno is Portugal's fenómeno.
    "pt": (r"[êô](?=[mn][aeiou])", lambda letter: {"ê": "é", "ô": "ó"}[letter.group()]),
    # The tone of hòa is also written hoà.
    "vi": (r"[òóỏõọ][ae](?=\0)|[ùúủũụ]y(?=\0)", lambda vowels: _tone_last(vowels.group())),
}
_LONG = 20_000  # characters, beyond which numpy finds the distinct ones sooner
_PLAIN = (string.ascii_letters + string.digits).encode()
_DOTLESS_I = {"az", "tr"}
_APOSTROPHES = "'’ʼ"
_ABBREVIATING_STOP = re.compile(r"\.(?<=[^\W\d]\.)")
_MICRO = re.compile("μ(?=[a-z])")
_BREAKS = dict.fromkeys([*STOPS, "..."], STOP) | dict.fromkeys([*PAUSES, "-", "–"], PAUSE)


def spell_tokens(tokens: Iterable[str], code: str) -> list[str]:
    """Each token in the one spelling that its language is matched in; `STOP` or `PAUSE` for punctuation."""
    return _spell(list(tokens), code, american if code == "en" else str)


def spell_letters(tokens: Iterable[str], code: str) -> list[str]:
    """Likewise, but `labour` stays British."""
    return _spell(list(tokens), code, str)


def _spell(tokens: list[str], code: str, unify: Callable[[str], str]) -> list[str]:
    """Plain ASCII needs only small letters, and is far faster to work on apart from the rest."""
    joined = "\0".join([*tokens, ""]).encode(errors="replace")
    spelled = unify(joined.lower().decode("latin-1")).split("\0")[:-1]
    unusual = joined.translate(None, _PLAIN.replace(b"I", b"") if code in _DOTLESS_I else _PLAIN)
    if others := list(compress(count(), unusual.split(b"\0"))):
        text = unify(_respell("\0".join(["", *map(tokens.__getitem__, others), ""]), code))
        for place, spelling in zip(others, text.split("\0")[1:-1], strict=True):
            spelled[place] = _BREAKS.get(spelling, spelling)
    return spelled


def spell_joined(words: str, code: str) -> str:
    """As `spell_tokens`, for words with \\0 between them. One long string is far faster than a list."""
    text = _respell(f"\0{words}\0", code)
    return (american(text) if code == "en" else text)[1:-1]


def _respell(text: str, code: str) -> str:
    text = unicodedata.normalize("NFKC", text)
    text = (text.replace("I", "ı") if code in _DOTLESS_I else text).casefold().replace("i\u0307", "i")
    if code in _RESPELLINGS:
        text = re.sub(*_RESPELLINGS[code], text)
    if code != "el":
        text = _MICRO.sub("µ", text)  # or `μg` would be `mug`
    text = _replace_each(text, partial(_letter, code))
    # Looking for one character first is many times faster.
    for apostrophe in filter(text.__contains__, _APOSTROPHES):
        text = text.replace(f"{apostrophe}s\0", "\0")
    text = _ABBREVIATING_STOP.sub("", text) if "." in text else text
    return re.sub("\n[\r\t]*\n", STOP, text) if "\n" in text else text


@cache
def _letter(code: str, letter: str) -> str:
    letter = _without(_UNSEEN + _OPTIONAL.get(code, ""), letter)
    if code == "sr":
        letter = _LATIN.get(letter, letter)
    if code != "el":
        letter = GREEK.get(letter, letter)
    return (_UNMARKED if _OPTIONAL.get(code) == _ACCENTS else {}).get(letter) or _ALIKE.get(letter, letter)


def unmarked(spellings: Collection[str]) -> list[str]:
    """As typed on a keyboard that has no marks."""
    return unmarked_joined("\0".join([*spellings, ""])).split("\0")[:-1]


def unmarked_joined(spellings: str) -> str:
    return _replace_each(spellings, _unmarked_letter)


@cache
def _unmarked_letter(letter: str) -> str:
    letter = _without(_ACCENTS, letter)
    return _UNMARKED.get(letter, letter)


def fold(tokens: Collection[str]) -> list[str]:
    """The plainest spelling of each token, in no language's terms."""
    return unmarked(spell_tokens(tokens, "el"))  # Greek alone keeps its letters


def _replace_each(text: str, replacement: Callable[[str], str]) -> str:
    """Far faster than `translate`, since few of a text's distinct characters change."""
    for letter in () if text.isascii() else set(text if len(text) < _LONG else _distinct(text)):
        if (other := replacement(letter)) != letter:
            text = text.replace(letter, other)
    return text


def _distinct(text: str) -> str:
    codes = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    return "".join(map(chr, np.flatnonzero(np.bincount(codes.compress(codes > 127)))))


def _without(marks: str, letter: str) -> str:
    return unicodedata.normalize("NFC", re.sub(f"[{marks}]", "", unicodedata.normalize("NFD", letter)))


def _tone_last(vowels: str) -> str:
    first, tone, second = list(unicodedata.normalize("NFD", vowels))
    return unicodedata.normalize("NFC", first + second + tone)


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
    if token.removesuffix("s").isupper() and (not token.istitle() or "." in token):
        return "upper"
    return "title" if token[:1].isupper() else "lower"
