"""Making a language's table of inflections, from simplemma's dictionary or wordfreq's list of words.

A dictionary takes seconds to load and has its own spellings, so each is made once into a table in the
cache, which later runs open in milliseconds. Some have millions of words, which are held as fingerprints.
"""

import lzma
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import chain, compress, count, starmap, takewhile
from pathlib import Path

import numpy as np

from lexweight.common.arrays import Flags, Integers, places
from lexweight.text.folding import spell_joined, unmarked, unmarked_joined
from lexweight.text.front_coding import Lemmatized, read_dictionary
from lexweight.text.inflection import (
    PLURAL_IN_S,
    Entries,
    Inflections,
    fingerprints,
    fingerprints_joined,
)
from lexweight.text.slices import Slices
from lexweight.text.tables import IN_MEMORY, Arrays, data_file, kept_arrays, table_path

_NAMED_BY_CODE = """
ar bg ca cs cy da de el en eo es et fa fi fr ga gd gl gv he hi hu hy id is it ka la lb lt lv mk ml ms nb nl nn
pl pt ro ru se sk sl sq sv sw tl tr uk
"""
# ISO 639-1 code -> simplemma's name for the dictionary.
DICTIONARIES = (
    {code: code for code in _NAMED_BY_CODE.split()} | {"no": "nb"} | dict.fromkeys(("bs", "hr", "sr"), "hbs")
)
# Languages that have none, but whose matching must know what is a word.
WORD_LISTS = {"ja", "ko", "vi"}
_SLIP = 0.02  # a listed word that is rarer than this beside a marked twin was only typed without marks
_SOME_MARK = "\u036f"  # that no language writes
# Regular endings and irregular plurals. Irregular verbs and comparatives stay apart, being so often
# words in their own right: `saw`, `left`, `lighter`.
_ENGLISH_ENDINGS = ("s", "ed", "ing", "ae", "i", "a", "men", "ice", "eet", "eeth", "eese", "ren")
# Plurals that the dictionary reads as verbs, or as words of their own.
_ENGLISH_NOUNS = {
    "analyses": "analysis", "axes": "axis", "calves": "calf", "diagnoses": "diagnosis", "halves": "half",
    "leaves": "leaf", "lenses": "lens", "shelves": "shelf", "syntheses": "synthesis",
    "bacteria": "bacterium", "men": "man", "women": "woman",
}  # fmt: skip


@lru_cache(IN_MEMORY)
def inflections(code: str, cache_folder: Path | None) -> Inflections:
    lemmas, *arrays = kept_arrays(cache_folder and inflections_path(code, cache_folder), partial(_make, code))
    named = np.array(lemmas.tobytes().decode().split("\0"), object)
    return Inflections(code, Entries(*arrays[:2]), Entries(*arrays[2:]), named)


def inflections_path(code: str, cache_folder: Path) -> Path:
    return table_path(cache_folder, "inflections", code, "wordfreq" if code in WORD_LISTS else "simplemma")


def _make(code: str) -> Arrays:
    table = _Table(code)
    table.favour_nouns()
    table.follow_chains()
    spelled, left_off = table.spelled, table.marks_left_off()
    lemmas = np.frombuffer("\0".join(table.numbers).encode(), np.uint8)
    return [lemmas, spelled.words, spelled.lemmas, left_off.words, left_off.lemmas]


class _Table:
    def __init__(self, code: str) -> None:
        self._code = code
        self.numbers: dict[str, int] = defaultdict(count().__next__)  # of the lemmas
        self._batches: list[tuple[bytes, slice]] = []  # the words and their rows, to look at some again
        given = _gathered(self._read())
        self.spelled, self._places, disputed = _distinct(given)
        # `Wellen` and `wellen` are now one word.
        lemmas, rivals = list(self.numbers), defaultdict(list)
        for batch, rows in self._batches:
            if len(own := np.flatnonzero(disputed[self._places[rows]])):
                words = Slices.between_nuls(batch + b"\0").take(own).strings()
                for word, lemma in zip(words, given.lemmas[rows][own].tolist(), strict=True):
                    rivals[word].append(lemmas[lemma])
        named = {*rivals, *chain.from_iterable(rivals.values())}
        plain = dict(zip(named, unmarked(named), strict=True))
        self._set(
            {
                word: min(own, key=lambda one: _distance(plain[word], plain[one]))
                for word, own in rivals.items()
            }
        )

    def _read(self) -> Iterator[tuple[Integers, Integers]]:
        """Each batch's fingerprints, and the numbers of their lemmas."""
        code, end = self._code, 0
        for listed in _listed(code) if code in WORD_LISTS else _entries(DICTIONARIES[code]):
            words = spell_joined(_without_brands(listed.words).decode(), code).encode()
            self._batches.append((words, slice(end, end := end + int(listed.runs.sum()))))
            lemmas = spell_joined(listed.lemmas.decode(), code).split("\0")
            yield fingerprints_joined(words), np.repeat(self._number(lemmas), listed.runs)

    def favour_nouns(self) -> None:
        """A dictionary gives a word one lemma, often a verb's: `skies` is under `ski`."""
        if self._code not in PLURAL_IN_S:
            return
        lemmas, numbers = list(self.numbers), self.spelled.lemmas[self._places]
        is_inflected = self.spelled.words[self._places] != fingerprints(lemmas)[numbers]
        words = list(
            compress(
                b"\0".join(words for words, _ in self._batches).decode().split("\0"), is_inflected.tolist()
            )
        )
        if self._code == "en":
            self._set({word: word for word in words if len(word) < 3 or not word.endswith(_ENGLISH_ENDINGS)})
            words = [word for word in words if word[-2:] == "es"]
            singulars = {word: word[:-3] + "y" for word in words if word[2:].endswith("ies")}
            singulars |= {word: word[:-2] for word in words if word.endswith(("sses", "xes"))}
            singulars |= _ENGLISH_NOUNS
        elif self._code == "fr":
            singulars = {word: word[:-1] for word in words if word[-1:] == "s"}
        else:  # the noun is `órbitas`, so `orbitas` is the verb
            nouns = {bare for lemma, bare in zip(lemmas, unmarked(lemmas), strict=True) if bare != lemma}
            singulars = {
                word: word[:-1]
                for word, number in zip(words, numbers[is_inflected].tolist(), strict=True)
                if word[-1:] == "s" and word != lemmas[number] + "es" and word[:-1] not in nouns
            }
        self._set(dict(compress(singulars.items(), self.spelled.look_up(singulars.values()) >= 0)))

    def follow_chains(self) -> None:
        """Make each lemma its own.

        Some are listed as inflections too. `nouvelle` does go with `nouveau`, but a noun that looks like a
        form of a verb is a word of its own: `meeting` is not `meet`, nor `estado` `estar`.
        """
        lemmas = list(self.numbers)
        own, parent = np.arange(len(lemmas)), self.spelled.look_up(lemmas)
        used = np.bincount(
            self.spelled.lemmas[self.spelled.words != fingerprints(lemmas)[self.spelled.lemmas]]
        )
        heads = np.flatnonzero(used)
        both = set(heads[(parent[heads] >= 0) & (parent[heads] != heads)].tolist())
        apart = {}
        for number in both:
            word, lemma = lemmas[number], lemmas[parent[number]]
            # Every step that is kept shortens the word or is the last, so no chain is a loop.
            if self._code == "en":
                goes_with = word in _ENGLISH_NOUNS or word == f"{lemma}s"
            else:
                is_shorter = len(lemma) + (parent[number] in both) <= len(word)
                goes_with = is_shorter and not lemma.endswith(("r", "re"))
            if goes_with:
                own[number] = parent[number]
            else:
                apart[word] = word
        self._set(apart)
        while (own != own[own]).any():
            own = own[own]
        self.spelled.lemmas[:] = own[self.spelled.lemmas]

    def marks_left_off(self) -> Entries:
        """Where that leaves two words alike (`pêches`, `péchés`), they get a lemma that is no word's."""
        lemmas = list(self.numbers)
        marked = _gathered(starmap(self._marked, self._batches))
        self._batches.clear()  # the last use, at the peak of memory
        shortest_first = np.argsort(np.fromiter(map(len, lemmas), np.int16)[marked.lemmas], kind="stable")
        entries, _, alike = _distinct(Entries(marked.words[shortest_first], marked.lemmas[shortest_first]))
        plain = unmarked([lemmas[lemma] for lemma in entries.lemmas[alike].tolist()])
        entries.lemmas[alike] = self._number([lemma + _SOME_MARK for lemma in plain])
        return entries

    def _marked(self, batch: bytes, rows: slice) -> tuple[Integers, Integers]:
        """The fingerprints of a batch's marked words without their marks, and the numbers of their lemmas."""
        data, ends, sizes = Slices.between_nuls(batch + b"\0")
        beyond_ascii = np.maximum.reduceat(data, ends - sizes) > 127
        words, own = data[np.repeat(beyond_ascii, sizes + 1)].tobytes(), self._places[rows][beyond_ascii]
        plain = fingerprints_joined(unmarked_joined(words.decode()).encode())[:-1]
        marked = plain != self.spelled.words[own]
        return plain[marked], self.spelled.lemmas[own[marked]]

    def _number(self, lemmas: list[str]) -> Integers:
        return np.fromiter(map(self.numbers.__getitem__, lemmas), np.int32, len(lemmas))

    def _set(self, lemma_of: dict[str, str]) -> None:
        found = places(self.spelled.words, fingerprints(lemma_of))
        self.spelled.lemmas[found[found >= 0]] = self._number(list(lemma_of.values()))[found >= 0]


def _gathered(batches: Iterable[tuple[Integers, Integers]]) -> Entries:
    """Grown in place, since joining the batches at the end would hold them twice."""
    words, lemmas = bytearray(), bytearray()
    for keys, numbers in batches:
        words += keys.tobytes()
        lemmas += numbers.tobytes()
    return Entries(np.frombuffer(words, np.uint64), np.frombuffer(lemmas, np.int32))


def _distinct(given: Entries) -> tuple[Entries, Integers, Flags]:
    """Each word with the first of its lemmas, where each entry went, and which words have others."""
    order = np.argsort(given.words).astype(np.int32)
    words = given.words[order]
    is_first = np.append(np.ones(min(len(words), 1), bool), words[1:] != words[:-1])
    words = words[is_first]
    firsts = np.minimum.reduceat(order, np.flatnonzero(is_first))  # a stable sort would take far longer
    entries, place = Entries(words, given.lemmas[firsts]), np.empty_like(order)
    place[order] = np.cumsum(is_first, dtype=np.int32) - 1
    disputed = np.zeros(len(entries.words), bool)
    disputed[place[given.lemmas != entries.lemmas[place]]] = True
    return entries, place, disputed


def _without_brands(words: bytes) -> bytes:
    """A word with a stop or an inner capital is an abbreviation or a brand. Nothing will match it now."""
    data = np.frombuffer(words, np.uint8).copy()
    is_mark = data == ord(".")
    is_mark[1:] |= (data[1:] >= ord("A")) & (data[1:] <= ord("Z")) & (data[:-1] > 0)
    data[is_mark] = ord("-")
    return data.tobytes()


def _entries(dictionary: str) -> Iterator[Lemmatized]:
    path = data_file("simplemma", f"strategies/dictionaries/data/{dictionary}.plzma")
    return read_dictionary(lzma.decompress(path.read_bytes()))


def _listed(code: str) -> Iterator[Lemmatized]:
    """As one batch of words that are their own lemmas."""
    import wordfreq

    listed = wordfreq.get_frequency_dict(code)
    plain = dict(zip(listed, unmarked(listed), strict=True))
    commonest = {plain[word]: listed[word] for word in reversed(listed)}
    words = [word for word in listed if word != plain[word] or listed[word] > _SLIP * commonest[word]]
    joined = "\0".join(words).encode()
    yield Lemmatized(joined, joined, np.ones(len(words), int))


def _distance(word: str, lemma: str) -> tuple[bool, int, int]:
    """Nearest is the word less an ending; then whatever shares most of its start. Both are unmarked."""
    shared = sum(takewhile(bool, map(str.__eq__, word, lemma)))
    return not shared == len(lemma) < len(word), -shared, len(lemma)
