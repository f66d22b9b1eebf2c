"""How common words are in general language, from wordfreq."""

from collections.abc import Sequence

import numpy as np

from lexweight.arrays import Floats
from lexweight.text.language import Language


def general_frequencies(words: Sequence[str], language: Language) -> Floats | None:
    """Each word's share of running text, 0 if it is unlisted. None if the language has no list."""
    import wordfreq

    code = {"no": "nb", "nn": "nb", "bs": "sh", "hr": "sh", "sr": "sh", "tl": "fil"}.get(
        language.code, language.code
    )
    if code not in wordfreq.available_languages():
        return None
    listed = wordfreq.get_frequency_dict(code)
    return np.array([listed.get(word.casefold(), 0.0) for word in words])
