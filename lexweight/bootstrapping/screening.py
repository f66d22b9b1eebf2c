"""Telling copies and pages in other languages from the rest, one page at a time.

`search/copies.py` needs all its texts at once, and counts punctuation. Here each page is judged as it is
read, against those kept so far, so that fetching can stop once there are enough.

`corpora/checking.py` judges a corpus, by a vote of excerpts that its commonest words must bear out. One page
may have too few words for that, so here the classifier decides alone, and must be far surer.
"""

from collections import Counter, defaultdict
from itertools import chain

import numpy as np

from lexweight.text.inflection import fingerprints
from lexweight.text.phrases import BREAKS
from lexweight.text.stream import TokenStream

NO_TEXT = "no text"

_SKETCH = 128  # runs of three words that stand for a text
_ALIKE = 0.65  # share of them that a near-duplicate has in common with its original
_HOLDERS = 16  # texts remembered for a run: one that more have is boilerplate
_MIXERS = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9], np.uint64)

_SAMPLE = 800  # characters
_SURE = 20  # log-odds; names and jargon seldom give more in a line of text
# Too close to be told apart, or called otherwise by the classifier.
_KIN = (
    {"no", "nb", "nn"},
    {"bs", "hr", "sr"},
    {"id", "ms"},
    {"zh", "wuu", "yue"},
    {"ar", "ary", "arz"},
    {"en", "pcm"},
)


class Sketches:
    """For each text, the smallest hashes of its runs of words, whatever their case and punctuation."""

    def __init__(self, stream: TokenStream) -> None:
        self._stream = stream
        self._is_word = ~np.isin(stream.vocabulary.lemmas, fingerprints(BREAKS))

    def __getitem__(self, text: int) -> list[int]:
        tokens = self._stream.read(*self._stream.bounds[text : text + 2])
        words = np.concatenate([self._stream.vocabulary.lemmas[tokens[self._is_word[tokens]]], _MIXERS[:2]])
        runs = words[:-2] * _MIXERS[0] + words[1:-1] * _MIXERS[1] + words[2:] * _MIXERS[2]
        smallest: list[int] = np.unique(runs)[:_SKETCH].tolist()
        return smallest


class Screen:
    """Remembers the texts that it has passed."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._holders: defaultdict[int, tuple[int, ...]] = defaultdict(tuple)
        self._sizes: list[int] = []

    def fault(self, text: str, sketch: list[int]) -> str | None:
        """Why the text does not pass, if it does not."""
        if not text.strip():
            return NO_TEXT
        if _is_foreign(text, self._language):
            return "other language"
        return None if self._admit(sketch) else "near-duplicate"

    def _admit(self, sketch: list[int]) -> bool:
        """Let a text in, unless it is nearly the same as one that is."""
        shared = Counter(chain.from_iterable(self._holders.get(run, ()) for run in sketch))
        if any(count >= _ALIKE * max(len(sketch), self._sizes[text]) for text, count in shared.items()):
            return False
        for run in sketch:
            self._holders[run] = (len(self._sizes), *self._holders[run][: _HOLDERS - 1])
        self._sizes.append(len(sketch))
        return True


def _is_foreign(text: str, language: str) -> bool:
    """Whether both halves of a text are surely in another language. A few words never are."""
    import py3langid

    own = next((kin for kin in _KIN if language in kin), {language})
    for half in (text[: len(text) // 2], text[len(text) // 2 :]):
        start = max(len(half) - _SAMPLE, 0) // 2
        ranked = py3langid.rank(half[start : start + _SAMPLE])
        odds = next((odds for code, odds in ranked if code in own), None)
        if odds is None or ranked[0][0] == "zxx" or ranked[0][1] - odds < _SURE:  # zxx is no language
            return False
    return True
