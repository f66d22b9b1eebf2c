"""From a spelling to its lemma: by a language's dictionary, or by its regular endings for a word in none."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from lexweight.common.arrays import Flags, Integers, places
from lexweight.text.folding import unmarked
from lexweight.text.particles import CLITICS

# Technical words are often in no dictionary. These languages make their plural in -s,
PLURAL_IN_S = {"ca", "en", "es", "fr", "gl", "pt"}
# and these write compounds as one word, which inflects as its last part.
_COMPOUNDING = {"da", "de", "et", "fi", "hu", "is", "lb", "nb", "nl", "nn", "no", "sv"}
_SHORTEST_PART = 4
LONGEST_WORD = 40  # letters; nothing longer is looked for in a dictionary, or taken apart


def fingerprints(words: Collection[str]) -> Integers:
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, words)), np.uint64, len(words))


def fingerprints_joined(words: bytes) -> Integers:
    """Likewise for words with \\0 between them, in half the time."""
    return np.fromiter(map(xxh3_64_intdigest, words.split(b"\0")), np.uint64)


@dataclass(frozen=True)
class Entries:
    words: Integers  # fingerprints, sorted
    lemmas: Integers  # the number of each one's lemma

    def look_up(self, words: Collection[str]) -> Integers:
        """The number of each word's lemma, or -1."""
        found = places(self.words, fingerprints(words))
        found[found >= 0] = self.lemmas[found[found >= 0]]
        return found


@dataclass(frozen=True)
class Inflections:
    """A lemma keeps its marks, so `lån` and `län` are two. Any other word is read without its own."""

    code: str
    spelled: Entries
    marks_left_off: Entries  # the words that have marks, without them
    lemmas: NDArray[np.object_]  # strings

    def knows(self, words: Collection[str]) -> Flags:
        return self.spelled.look_up(words) >= 0

    def lists(self, word: str) -> bool:
        """As `knows`, for one word."""
        wanted, listed = np.uint64(xxh3_64_intdigest(word.encode())), self.spelled.words
        return bool(listed[listed.searchsorted(wanted) % len(listed)] == wanted)

    def restored(self, words: Collection[str]) -> list[str | None]:
        """The lemma of what each word would be with marks."""
        return self._named(self.marks_left_off.look_up(words))

    def lemmatize(self, words: list[str]) -> list[str]:
        numbers, lemmas = self._numbers(words), np.array(words, object)
        lemmas[numbers >= 0] = self.lemmas[numbers[numbers >= 0]]
        unknown = np.flatnonzero(numbers < 0)
        guesses = np.array(self._guess(lemmas[unknown].tolist()), object)
        doubtful = (guesses != lemmas[unknown]) | ~np.fromiter(map(str.isascii, guesses), bool)
        doubts = guesses[doubtful].tolist()
        plain = unmarked(doubts)
        listed, apart = self._look_up(doubts), self.knows(plain).tolist()
        lemmas[unknown[doubtful]] = [
            lemma or (guess if is_word else bare)  # `où` is not listed, but is not `ou`
            for guess, lemma, bare, is_word in zip(doubts, listed, plain, apart, strict=True)
        ]
        return list(lemmas)

    def _look_up(self, words: Sequence[str]) -> list[str | None]:
        return self._named(self._numbers(words))

    def _numbers(self, words: Sequence[str]) -> Integers:
        numbers = self.spelled.look_up(words)
        if len(self.marks_left_off.words):
            unknown = np.flatnonzero(numbers < 0)
            plain = unmarked([words[place] for place in unknown.tolist()])
            numbers[unknown] = np.where(self.knows(plain), -1, self.marks_left_off.look_up(plain))
        return numbers

    def _named(self, numbers: Integers) -> list[str | None]:
        return [self.lemmas[number] if number >= 0 else None for number in numbers.tolist()]

    def _guess(self, words: list[str]) -> list[str]:
        if self.code in _COMPOUNDING:
            return self._inflect_compounds(words)
        if self.code in CLITICS:
            return self._drop_clitics(words)
        if self.code in PLURAL_IN_S:
            return [self._singular(word) if word[-1:] == "s" else word for word in words]
        return words

    def _singular(self, word: str) -> str:
        if len(word) < 4 or word.endswith(("ss", "us", "is")):
            return word
        if self.code == "en" and word.endswith("ies"):
            return word[:-3] + "y"
        if self.code == "en" and word.endswith(("sses", "uses", "xes", "ches", "shes")):
            return word[:-2]
        return word[:-1]

    def _inflect_compounds(self, words: list[str]) -> list[str]:
        """Give each word the lemma of its longest known ending."""
        guesses, sizes = list(words), np.fromiter(map(len, words), int, len(words))
        unknown = np.ones(len(words), bool)
        for size in range(LONGEST_WORD, _SHORTEST_PART - 1, -1):
            tried = np.flatnonzero(unknown & (sizes - size >= _SHORTEST_PART - 1)).tolist()
            for place, head in zip(
                tried, self._look_up([words[place][-size:] for place in tried]), strict=True
            ):
                if head:
                    guesses[place], unknown[place] = words[place][:-size] + head, False
        return guesses

    def _drop_clitics(self, words: list[str]) -> list[str]:
        clitics = CLITICS[self.code]
        stems = [[] if word.isascii() else list(clitics.stems(word)) for word in words]
        known = iter(self.knows(list(chain.from_iterable(stems))).tolist())
        guesses = []
        for word, own in zip(words, stems, strict=True):
            listed = [stem for stem, is_known in zip(own, islice(known, len(own)), strict=True) if is_known]
            guesses.append(listed[0] if listed else clitics.core(word) if own else word)
        return guesses
