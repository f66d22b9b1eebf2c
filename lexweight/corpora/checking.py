"""The check on words: are these texts in the language, and were they rightly decoded?"""

import math
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple, TypeVar

import numpy as np
import regex

from lexweight.common.errors import InputError
from lexweight.common.garbling import refuse_garbled
from lexweight.corpora.document import Document
from lexweight.text.folding import spell_tokens
from lexweight.text.frequency import general_frequencies
from lexweight.text.language import Language
from lexweight.text.rates import listed_words, rates_path
from lexweight.text.tables import kept_arrays

Item = TypeVar("Item")

_EXCERPT, _EXCERPTS = 600, 300  # characters in one, and how many are judged
_COMMONEST = 100  # words of a language, which make about half of its prose
# How much of their usual share they must have. Prose has about 0.9, headlines and a sister language 0.5.
_FLUENT, _SHOWN = 0.65, 0.4
_FEWEST_WORDS, _FEWEST_DISTINCT, _FEWEST_COMMON = 25, 12, 4  # fewer show nothing
_CLOSE = 5  # log-odds between two languages within which an excerpt may be in either
_KNOWN = 0.65  # share of the words that a dictionary must have, for a language with no list
_FEWEST_BEYOND = 6  # words beyond ASCII, to judge a code page by
_LISTED = 0.2  # share of words beyond ASCII that a language's list must have; it has over 0.9 of prose

# Scripts without spaces, and Korean with its particles, are counted by the character.
_words = regex.compile(
    r"[\p{Han}\p{Hira}\p{Kana}\p{Hangul}]|[\p{L}\p{M}--\p{Han}--\p{Hira}--\p{Kana}]+", regex.V1
).findall
_LATIN = regex.compile(r"\p{Latin}")


class Foreign(NamedTuple):
    """What shows that texts are mostly in another language."""

    language: str
    words: Sequence[str]  # their commonest
    own_share: float  # of the excerpts, that are in the language expected


def excerpts(documents: Iterable[Document], characters: int) -> list[str]:
    """From all over the documents, which are read until they come to so many characters."""
    found: list[str] = []
    for document in documents:
        text = f"{document.title}\n{document.text}" if document.title else document.text
        found += [text[start : start + _EXCERPT] for start in spread(range(0, len(text), _EXCERPT), 10)]
        characters -= len(text) + 100
        if characters < 0:
            break
    return spread(found, _EXCERPTS)


def spread(items: Sequence[Item], count: int = _EXCERPTS) -> list[Item]:
    """Up to so many of them, evenly spaced."""
    count = min(count, len(items))
    return [items[(2 * place + 1) * len(items) // (2 * count)] for place in range(count)]


def other_language(texts: Sequence[str], language: Language) -> Foreign | None:
    """A classifier names the language, and that language's commonest words must bear it out.

    So a list of genes or of made-up words is in no other language, whatever the classifier makes of it.
    """
    words = [_words(text.casefold()) for text in texts]
    if _needs_no_classifier([*chain(*words)], language):
        return None
    votes: dict[str, list[list[str]]] = {language.code: []}
    for text, own in zip(texts, words, strict=True):
        if own:
            votes.setdefault(_classified(text, own, language), []).append(own)
    most = max(votes, key=lambda code: len(votes[code]))
    foreign = [*chain(*votes[most])]
    if most == language.code or not _is_prose(foreign, Language(most, language.cache), language):
        return None
    commonest = [word for word, _ in Counter(foreign).most_common(5)]
    return Foreign(most, commonest, len(votes[language.code]) / sum(map(len, votes.values())))


def refuse_misread(texts: Sequence[str], place: str, language: Language, legacy: bool) -> None:
    """`legacy` says that some were not Unicode. A wrong code page can give letters that make no words."""
    refuse_garbled("\n".join(texts), place)
    words = _words("\n".join(texts).casefold()) if legacy else []
    beyond = [word for word in words if not word.isascii()]
    if len(beyond) < max(_FEWEST_BEYOND, len(words) / 10):
        return
    frequencies = general_frequencies(beyond, language)
    if frequencies is not None and (frequencies > 0).mean() < _LISTED:
        shown = ", ".join(repr(word) for word, _ in Counter(beyond).most_common(4))
        raise InputError(
            f"{place} is garbled: its commonest words beyond ASCII, {shown}, "
            f"are not words of {language.code!r}. Check --encoding and --language."
        )


def _needs_no_classifier(words: Sequence[str], language: Language) -> bool:
    """It is slow to load. Terse texts have few common words, but none of another language."""
    counts, fluency = Counter(words), _fluency(words, language)
    strangers = sum(word not in _commonest(language) for word, _ in counts.most_common(10))
    return len(counts) < _FEWEST_DISTINCT or fluency >= _FLUENT or (fluency >= _SHOWN and strangers <= 2)


def _classified(text: str, words: Sequence[str], expected: Language) -> str:
    """The text's language. Any doubt goes to the one expected."""
    import py3langid

    odds = {code: odds for code, odds in py3langid.rank(text) if len(code) == 2}
    best = max(odds, key=odds.__getitem__)
    is_unknown = expected.code not in odds and not _commonest(expected)
    is_close = odds.get(expected.code, -math.inf) > odds[best] - _CLOSE
    is_fluent = len(words) >= _FEWEST_WORDS and _fluency(words, expected) >= _FLUENT
    return expected.code if is_unknown or is_close or is_fluent else best


def _is_prose(words: Sequence[str], language: Language, expected: Language) -> bool:
    if len(set(words)) < _FEWEST_DISTINCT:
        return False
    if _is_latin(_commonest(expected)) and not _is_latin(words):
        return True
    if common := _commonest(language):
        words = spell_tokens(words, language.code)  # as the list has them: Serbian in Latin letters
        return len(common.keys() & words) >= _FEWEST_COMMON and _fluency(words, language) >= _SHOWN
    import simplemma

    with suppress(ValueError):  # it has no dictionary for the language
        # Latin is more often names of species, or filler.
        return (
            language.code != "la" and simplemma.in_target_language(" ".join(words), language.code) >= _KNOWN
        )
    return False


def _is_latin(words: Collection[str]) -> bool:
    return 2 * sum(bool(_LATIN.match(word)) for word in words) > len(words)


def _fluency(words: Sequence[str], language: Language) -> float:
    """The share of the words that are among the language's commonest, over the share in general use."""
    common = _commonest(language)
    return sum(map(common.__contains__, words)) / len(words) / sum(common.values()) if common and words else 0


@cache
def _commonest(language: Language) -> dict[str, float]:
    """Kept in the cache, since reading the list takes longer than the whole check."""

    def make() -> list[Any]:
        listed = islice(listed_words(language.code, "small").items(), _COMMONEST)
        common = {word: rate for word, rate in listed if _words(word) == [word]}
        return [np.array([*common], str), np.array([*common.values()])]

    path = language.cache and rates_path(language.code, language.cache, "common")
    words, rates = kept_arrays(path, make)
    return dict(zip(words.tolist(), rates.tolist(), strict=True))
