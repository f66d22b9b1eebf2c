"""Which of the phrases' words each token of a vocabulary is."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

import numpy as np

from lexweight.common.arrays import Integers, places
from lexweight.text.folding import unmarked
from lexweight.text.inflection import fingerprints
from lexweight.text.language import Language
from lexweight.text.phrases import Word
from lexweight.text.stream import Vocabulary
from lexweight.text.wildcards import WordList


class TokenReader:
    """The words of the phrases, by what a token must have to be one of them."""

    def __init__(self, words: list[Word], language: Language) -> None:
        self._words, self._language = words, language
        self._last: tuple[Sequence[str], int, Integers] = [], 0, np.empty((0, 2), np.int32)
        self._patterns = [number for number, word in enumerate(words) if word.is_pattern]
        plain = [number for number, word in enumerate(words) if not word.is_pattern]
        keys = [(number, lemma) for number in plain for lemma in (words[number].lemma, *words[number].also)]
        # The plural of an acronym may look like a form of any word.
        bound = [number for number in plain if words[number].capitals]
        keys += zip(
            bound * 2, language.lemmas([words[n].spelling + s for s in ("", "s") for n in bound]), strict=True
        )
        self._by_lemma: dict[int, list[int]] = defaultdict(list)
        for (number, _), key in zip(keys, fingerprints([lemma for _, lemma in keys]).tolist(), strict=True):
            self._by_lemma[key].append(number)
        self._lemmas = np.array(sorted(self._by_lemma), np.uint64)
        self._unmarked: dict[str, list[int]] = defaultdict(list)
        for number in (number for number in plain if words[number].any_marks):
            for key in unmarked([words[number].lemma, words[number].spelling]):
                self._unmarked[key].append(number)

    def read(self, vocabulary: Vocabulary) -> Integers:
        """Rows of a token and a word that it is: twice its number, plus 1 if it is spelled exactly so.

        A tokenizer's vocabulary only grows from batch to batch, and then only what is new is read. If that
        adds no row, the array is the very one of the last time.
        """
        forms, known, rows = self._last
        if vocabulary.forms is not forms or len(vocabulary.lemmas) < known:
            known, rows = 0, rows[:0]
        end = len(vocabulary.lemmas)
        forms = vocabulary.forms[known:end] if known or end < len(vocabulary.forms) else vocabulary.forms
        new = Vocabulary(forms, vocabulary.lemmas[known:], vocabulary.continues[known:])
        if len(more := self._rows(new)):
            rows = np.concatenate([rows, more + np.array([known, 0], np.int32)])
        self._last = vocabulary.forms, end, rows
        return rows

    def _rows(self, vocabulary: Vocabulary) -> Integers:
        pairs = sorted(
            {*chain(self._inflected(vocabulary), self._marked(vocabulary), self._caught(vocabulary))}
        )
        forms = {token: vocabulary.forms[token] for token, _ in pairs}
        spelling = dict(zip(forms, self._language.spellings(forms.values()), strict=True))
        rows = [
            (token, 2 * number + (word.is_pattern or spelling[token] == word.spelling))
            for token, number in pairs
            if (word := self._words[number]).accepts(forms[token], spelling[token])
        ]
        return np.array(rows, np.int32).reshape(-1, 2)

    def _inflected(self, vocabulary: Vocabulary) -> Iterator[tuple[int, int]]:
        tokens = np.flatnonzero(places(self._lemmas, vocabulary.lemmas) >= 0)
        lemmas = zip(tokens.tolist(), vocabulary.lemmas[tokens].tolist(), strict=True)
        return ((token, word) for token, lemma in lemmas for word in self._by_lemma[lemma])

    def _marked(self, vocabulary: Vocabulary) -> Iterator[tuple[int, int]]:
        if self._unmarked:
            forms = {token: form for token, form in enumerate(vocabulary.forms) if not form.isascii()}
            for read in (self._language.lemmas, self._language.spellings):
                for token, key in zip(forms, unmarked(read(forms.values())), strict=True):
                    yield from ((token, word) for word in self._unmarked.get(key, ()))

    def _caught(self, vocabulary: Vocabulary) -> Iterator[tuple[int, int]]:
        if self._patterns:
            listed = WordList(vocabulary.forms, self._language)
            for number in self._patterns:
                word = self._words[number]
                yield from ((token, number) for token in listed.matching(word.spelling, word.any_marks))
