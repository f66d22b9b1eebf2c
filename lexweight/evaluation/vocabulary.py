"""The words of the judging half that may be terms."""

import unicodedata

import numpy as np
from scipy import sparse

from lexweight.search.index import Index
from lexweight.text.language import Language
from lexweight.text.mentions import tally
from lexweight.text.stream import TokenStream
from lexweight.text.words import WordCounts, content_words, count_words, word_stream

_STOP_WORDS = 100  # the words in most documents
_FEWEST_DOCUMENTS = 5  # that a term must be in
# Written without spaces, and not cut into words as Chinese is.
_UNCUT = ("ja", "km", "lo", "my", "th")


def candidates(index: Index, language: Language) -> WordCounts:
    """Documents by words, in order of spelling, without stop words or words too rare to judge."""
    found = (_count_character_pairs if language.code in _UNCUT else count_words)(index.stream)
    passages, words = np.arange(index.first_passages[-1]), found.words
    counts = sparse.csr_array((np.ones_like(passages), passages, index.first_passages)) @ found.counts
    spread = np.bincount(counts.indices, minlength=len(words))
    # A small corpus has fewer words of either kind to spare.
    stop_words = min(_STOP_WORDS, counts.shape[0] // 20)
    fewest = np.clip(counts.shape[0] // 250, 2, _FEWEST_DOCUMENTS)
    # Two characters make a word in these scripts, and hardly ever a term in others.
    shortest = 2 if language.code in ("ko", "zh", *_UNCUT) else 3
    common = [
        word
        for word in np.flatnonzero(spread >= fewest).tolist()
        if len(words[word]) >= shortest and not any(map(str.isdigit, words[word]))
    ]
    common.sort(key=lambda word: (-spread[word], words[word]))
    kept = np.array(sorted(common[stop_words:], key=words.__getitem__), np.intp)
    kept = kept[content_words([words[word] for word in kept], language)]
    return WordCounts(counts[:, kept], [words[word] for word in kept])


def _count_character_pairs(stream: TokenStream) -> WordCounts:
    """They stand in for words, as is usual in searching these scripts."""
    written = word_stream(stream)
    # The last place answers for `BREAK`, which is -1.
    caseless = np.array([*(unicodedata.category(word[0]) in ("Lo", "Lm") for word in written.words), False])
    places = np.flatnonzero(caseless[written.word[:-1]] & caseless[written.word[1:]])
    size = np.int64(len(written.words))
    pairs, numbers = np.unique(written.word[places] * size + written.word[places + 1], return_inverse=True)
    texts = np.searchsorted(written.bounds, places, "right") - 1
    words = [written.words[pair // size] + written.words[pair % size] for pair in pairs]
    return WordCounts(tally(texts, numbers, (len(written.bounds) - 1, len(words))), words)
