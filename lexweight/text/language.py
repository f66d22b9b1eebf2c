"""A language's tokens, spellings and lemmas."""

import logging
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, chain, pairwise
from pathlib import Path

import regex

from lexweight.settings.base import TextSettings
from lexweight.text.dictionaries import DICTIONARIES, WORD_LISTS, inflections
from lexweight.text.folding import spell_tokens
from lexweight.text.inflection import LONGEST_WORD, Inflections
from lexweight.text.particles import split_korean
from lexweight.text.segmentation import SEGMENTED, join_words
from lexweight.text.tokens import HYPHENS, JOINER, LETTER, LONGEST_GAP, TOKEN

log = logging.getLogger(__name__)
_HALF = rf"[{LETTER}--\p{{N}}]{{2,{LONGEST_WORD}}}"
_BREAK_IN_WORD = (
    rf"[{HYPHENS}](?<=(?<!{LETTER})({_HALF}).)([ \t\v\r\n]{{1,{LONGEST_GAP}}})(?=({_HALF})(?!{LETTER}))"
)
_may_be_broken = re.compile(rf"[{HYPHENS}]\s").search  # far quicker to compile, and to run
_UNINFLECTED = {"km", "lo", "th", "vi", "zh"}


@dataclass(frozen=True)
class Language:
    code: str = "en"
    cache: Path | None = None  # where its tables are kept between runs

    @classmethod
    def of(cls, settings: TextSettings) -> "Language":
        return cls(settings.language, settings.cache)

    @property
    def note(self) -> str | None:
        """What the user should know of matching in this language, if anything."""
        if self.has_dictionary or self.code in _UNINFLECTED:
            return None
        return f"There is no dictionary of inflections for {self.code!r}, so terms match by exact words."

    def warn_of_limits(self) -> None:
        if self.note:
            log.warning(self.note)

    @property
    def has_dictionary(self) -> bool:
        return self.code in DICTIONARIES or self.code in WORD_LISTS

    @property
    def dictionary(self) -> Inflections | None:
        return inflections(self.code, self.cache) if self.has_dictionary else None

    def tokens(self, text: str, pattern: regex.Pattern[str] = TOKEN) -> list[str]:
        text = self._mend(text)
        if self.code in SEGMENTED and not text.isascii():
            text = join_words(text, self.code, self.knows)
        tokens = pattern.findall(text, concurrent=False)  # freeing the interpreter at each token costs more
        return list(chain.from_iterable(map(self._split, tokens))) if self.code == "ko" else tokens

    def spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Where each of `tokens(text)` stands in the text."""
        for token in TOKEN.finditer(self._mend(text)):
            yield from pairwise(accumulate(map(len, self._split(token.group())), initial=token.start()))

    def spellings(self, tokens: Collection[str]) -> list[str]:
        """What is the same for all the ways of writing one form of a word."""
        return spell_tokens(tokens, self.code)

    def lemmas(self, tokens: Collection[str]) -> list[str]:
        """What each token is matched by: a key that its inflections share."""
        spelled = spell_tokens(tokens, self.code)
        return self.dictionary.lemmatize(spelled) if self.dictionary else spelled

    def knows(self, token: str) -> bool:
        """Whether the dictionary lists it as an ordinary word."""
        return _knows(self, token)

    def recognises(self, token: str) -> bool:
        """Likewise, if need be with marks that were left off."""
        return self.knows(token) or bool(
            self.dictionary and self.dictionary.restored(spell_tokens([token], self.code))[0]
        )

    def _split(self, token: str) -> list[str]:
        return _split_korean(self, token) if self.code == "ko" else [token]

    def _mend(self, text: str) -> str:
        """Rejoin words that typesetting broke, keeping every character in its place."""
        text = text.replace(JOINER, "\u200b")
        return _break_in_word().sub(self._rejoin, text, concurrent=False) if _may_be_broken(text) else text

    def _rejoin(self, broken: regex.Match[str]) -> str:
        start, gap, end = broken.groups()
        if gap.count("\n") > 1:
            is_one = False
        elif "\n" not in gap:  # `neb- ula`, where line ends were lost, but not `pre- and post-`
            is_one = self.knows(start + end) and not self.knows(end if len(end) < 4 else start)
        else:  # `spectropo-larimetry` is a word; `star-forming` and `Navier-Stokes` are two
            is_one = broken.group()[0] == "\u00ad" or self.knows(start + end)
            is_one |= start[-1].islower() and end.islower() and not (self.knows(start) and self.knows(end))
        return "\u00ad" * len(broken.group()) if is_one else broken.group()


@cache
def _break_in_word() -> regex.Pattern[str]:
    return regex.compile(_BREAK_IN_WORD, regex.VERSION1)


@lru_cache(maxsize=200_000)
def _knows(language: Language, token: str) -> bool:
    return bool(language.dictionary and language.dictionary.lists(*spell_tokens([token], language.code)))


@lru_cache(maxsize=200_000)
def _split_korean(language: Language, token: str) -> list[str]:
    return split_korean(token, language.knows)
