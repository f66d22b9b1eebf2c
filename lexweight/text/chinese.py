"""Word boundaries in Chinese."""

import re
from functools import lru_cache

import rjieba

from lexweight.text.tokens import HAN, JOINER

_RUN = re.compile(f"[{HAN}]{{2,}}")


def join_words(text: str) -> str:
    """Put `JOINER` between the characters of each word.

    Characters stay tokens, so a term is found however the words inside it happen to be cut.
    """
    # Without guesses at unknown words, which would glue a rare term to its neighbour.
    return _RUN.sub(lambda run: "".join(map(_joined, rjieba.cut(run.group(), False))), text)


@lru_cache(maxsize=200_000)
def _joined(word: str) -> str:
    if len(word) >= 4:  # the dictionary lists compounds such as 计算机网络, whose halves are words
        parts = set(rjieba.cut_for_search(word, False))
        for cut in range(2, len(word) - 1):
            if word[:cut] in parts and word[cut:] in parts:
                return _joined(word[:cut]) + _joined(word[cut:])
    return JOINER.join(word)
