"""Texts as words, for the work that starts from no lexicon."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from lexweight.common.arrays import Flags, Integers, bounds
from lexweight.text.frequency import general_frequencies
from lexweight.text.inflection import fingerprints
from lexweight.text.language import Language
from lexweight.text.mentions import tally
from lexweight.text.phrases import BREAKS
from lexweight.text.stream import TokenStream, Vocabulary
from lexweight.text.tokens import JOINER

BREAK = -1
_BLOCK = 2_000_000  # characters that are joined into words at once, each at some 40 bytes
# A word that is more than this share of general language is a function word: about 130 in English.
FUNCTION_WORD = 6e-4
# Rarer ones, which no cut could part from `water` or `music`.
_RARER_FUNCTION_WORDS = {
    "en": """above across against along already also although always among another around before behind below
        between beyond both despite does down during each either enough every few furthermore hence however
        including itself least less many might moreover must neither never nor off often once others own per
        rather same several shall since sometimes still such themselves therefore those though through
        throughout thus too toward towards under unless until upon usually various via whereas whether while
        whom whose why within without yet""",
    "fr": """afin ainsi alors après aucun auprès autour autre autres avant celle celui cependant certains
        celles ceux chaque chez contre depuis dont durant dès également entre environ lequel laquelle leurs
        lors lorsque notamment parfois parmi pendant plusieurs puis quelques selon sous souvent vers""",
    "es": """además algunos ante aunque bajo cada contra cual cuales cuya cuyo debido dentro después donde
        durante hacia mediante mientras mismo otra otras otro otros según tanto tras través varios""",
}


@dataclass(frozen=True)
class WordStream:
    """Like a token stream, but with the characters of a script without spaces joined into words."""

    forms: Sequence[str]  # each distinct word, as written
    form: Integers  # at each place of the stream, one of `forms`
    word: Integers  # and one of `words`, or `BREAK` for punctuation, with which every text ends
    words: Sequence[str]  # inflections and letter cases merged, each under its commonest form
    bounds: Integers  # text i is places bounds[i] to bounds[i + 1]


@dataclass(frozen=True)
class WordCounts:
    counts: sparse.csr_array  # texts by words
    words: Sequence[str]


def word_stream(stream: TokenStream) -> WordStream:
    if stream.bounds[-1] and stream.vocabulary.continues.any():
        vocabulary, form, ends = _join_characters(stream)
    else:
        vocabulary, form, ends = stream.vocabulary, stream.read(0, stream.bounds[-1]), stream.bounds
    uses = np.bincount(form, minlength=len(vocabulary.forms))
    used = np.flatnonzero((uses > 0) & ~np.isin(vocabulary.lemmas, fingerprints(BREAKS)))
    # Ties fall back on spelling, so that the order of the texts changes nothing.
    used = np.array(sorted(used.tolist(), key=vocabulary.forms.__getitem__, reverse=True), np.intp)
    used = used[np.argsort(-uses[used], kind="stable")]
    _, commonest, numbers = np.unique(vocabulary.lemmas[used], return_index=True, return_inverse=True)
    word_of = np.full(len(uses), BREAK, np.int32)
    word_of[used] = numbers
    words = [vocabulary.forms[number] for number in used[commonest].tolist()]
    return WordStream(vocabulary.forms, form, word_of[form], words, ends)


def count_words(stream: TokenStream) -> WordCounts:
    written = word_stream(stream)
    texts = len(written.bounds) - 1
    text = np.repeat(np.arange(texts, dtype=np.int32), np.diff(written.bounds))
    is_word = written.word != BREAK
    return WordCounts(tally(text[is_word], written.word[is_word], (texts, len(written.words))), written.words)


def content_words(words: Sequence[str], language: Language) -> Flags:
    """Which words can carry a theme: not numbers, single characters or the language's commonest words."""
    listed = set(_RARER_FUNCTION_WORDS.get(language.code, "").split())
    wordlike = np.array([len(w) > 1 and w[0].isalpha() and w.lower() not in listed for w in words], bool)
    general = general_frequencies(words, language)
    return wordlike if general is None else wordlike & (general < FUNCTION_WORD)


def _join_characters(stream: TokenStream) -> tuple[Vocabulary, Integers, Integers]:
    """The vocabulary of the words, the word at each place, and the bounds of the texts."""
    import pyarrow as pa

    vocabulary, ends = stream.vocabulary, stream.bounds
    written = pa.array([form.removeprefix(JOINER) for form in vocabulary.forms], pa.large_string())
    numbers: dict[str, int] = {}
    blocks, lengths = [], []
    for first, last in pairwise(
        np.union1d(np.searchsorted(ends, np.arange(0, ends[-1], _BLOCK)), [len(ends) - 1])
    ):
        tokens = stream.read(ends[first], ends[last])
        starts = np.flatnonzero(~vocabulary.continues[tokens])
        # The words are the same bytes as their characters, with fewer cuts.
        _, cuts, data = written.take(tokens).buffers()
        offsets = np.frombuffer(cuts, np.int64)[np.append(starts, len(tokens))]
        words = pa.LargeStringArray.from_buffers(len(starts), pa.py_buffer(offsets), data).dictionary_encode()
        own = [numbers.setdefault(word, len(numbers)) for word in words.dictionary.to_pylist()]
        blocks.append(np.array(own, np.int32)[words.indices.to_numpy()])
        lengths.append(np.diff(np.searchsorted(starts, ends[first : last + 1] - ends[first])))
    # A word of one token keeps its lemma.
    lemma_of = dict(zip(vocabulary.forms, vocabulary.lemmas.tolist(), strict=True))
    forms = list(numbers)
    lemmas = np.array(list(map(lemma_of.get, forms, fingerprints(forms).tolist())), vocabulary.lemmas.dtype)
    joined = Vocabulary(forms, lemmas, np.zeros(len(forms), bool))
    return joined, np.concatenate(blocks), bounds(np.concatenate(lengths))
