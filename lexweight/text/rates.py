"""wordfreq's list of a language's words and their shares of running text, in our spellings and lemmas."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import chain
from pathlib import Path

import numpy as np

from lexweight.common.arrays import Floats, Integers, places
from lexweight.text.inflection import PLURAL_IN_S, fingerprints
from lexweight.text.language import Language
from lexweight.text.segmentation import simplified
from lexweight.text.tables import IN_MEMORY, Arrays, kept_arrays, table_path, wordfreq_data
from lexweight.text.wildcards import WordList

# ISO 639-1 code -> wordfreq's name for the list, where they differ.
_LISTS = {"no": "nb", "nn": "nb", "bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}
_BATCH = 100_000  # words


@dataclass(frozen=True)
class Rates:
    """Kept in the cache, since reading the list takes longer than ranking a whole thesaurus."""

    language: Language
    packed: Integers  # the words in UTF-8, the commonest first
    rates: Floats

    @cached_property
    def words(self) -> list[str]:
        return self.packed.tobytes().decode().split("\0")

    @cached_property
    def word_list(self) -> WordList:
        return WordList(self.words, self.language)

    def of_forms(self, words: Collection[str]) -> Floats:
        """0 for a word that is not listed."""
        return self._look_up(self._forms, self.language.spellings(words))

    def of_lemmas(self, lemmas: Collection[str]) -> Floats:
        """With all inflections: those of the dictionary or, for a word that it lacks, a plural in -s."""
        listed = self._look_up(self._lemmas, lemmas)
        plurals = self._look_up(self._forms, [f"{lemma}s" for lemma in lemmas])
        regular = self._look_up(self._forms, lemmas) + plurals * (self.language.code in PLURAL_IN_S)
        return np.where(listed > 0, listed, regular)

    @cached_property
    def _forms(self) -> Arrays:
        def make() -> Arrays:
            batches = (self.words[start : start + _BATCH] for start in range(0, len(self.words), _BATCH))
            return _totals(
                np.concatenate([fingerprints(self.language.spellings(own)) for own in batches]), self.rates
            )

        return _table(self.language, "forms", make)

    @cached_property
    def _lemmas(self) -> Arrays:
        def make() -> Arrays:
            (forms, rates), dictionary = self._forms, self.language.dictionary
            if dictionary is None:
                return self._forms
            found = places(dictionary.spelled.words, forms)
            lemmas = fingerprints(dictionary.lemmas)[dictionary.spelled.lemmas[found[found >= 0]]]
            return _totals(lemmas, rates[found >= 0])

        return _table(self.language, "lemmas", make)

    def _look_up(self, table: Arrays, keys: Collection[str]) -> Floats:
        listed, rates = table
        keys = list(map(simplified, keys)) if self.language.code == "zh" else keys
        found = places(listed, fingerprints(keys))
        return np.where(found >= 0, rates[found], 0).astype(float)


@lru_cache(IN_MEMORY)
def word_rates(language: Language) -> Rates | None:
    """None if the language has no list."""
    arrays = _table(language, "words", partial(_pack, language.code))
    return Rates(language, *arrays) if arrays else None


def listed_words(code: str, size: str) -> dict[str, float]:
    """wordfreq's `small` or `best` list as it stands, the commonest first. Empty if there is none."""
    words, rates = _read_list(code, size)
    return dict(zip(words, rates.tolist(), strict=True))


def _totals(keys: Integers, rates: Floats) -> Arrays:
    """The distinct keys, sorted, and the rate of each."""
    distinct, numbers = np.unique(keys, return_inverse=True)
    return [distinct, np.bincount(numbers, rates).astype(np.float32)]


def rates_path(code: str, cache: Path, name: str) -> Path:
    return table_path(cache, "frequencies", f"{code}.{name}", "wordfreq")


def _table(language: Language, name: str, make: Callable[[], Arrays]) -> Arrays:
    return kept_arrays(language.cache and rates_path(language.code, language.cache, name), make)


def _pack(code: str) -> Arrays:
    words, rates = _read_list(code, "best")
    return [np.frombuffer("\0".join(words).encode(), np.uint8), rates.astype(np.float32)] if words else []


def _read_list(code: str, size: str) -> tuple[list[str], Floats]:
    name = _LISTS.get(code, code)
    listed = (size == "best" and wordfreq_data(f"large_{name}")) or wordfreq_data(f"small_{name}") or []
    bands = listed[1:]  # after a header, the words of each centibel
    rates = 10 ** (-np.arange(len(bands)) / 100)
    return list(chain.from_iterable(bands)), np.repeat(rates, np.fromiter(map(len, bands), int))
