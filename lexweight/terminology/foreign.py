"""The sentences in another language, whose function words would otherwise be the keyest words of all."""

import logging
from collections import Counter
from collections.abc import Sequence

import numpy as np

from lexweight.common.arrays import Flags, Floats, Integers
from lexweight.text.frequency import general_frequencies
from lexweight.text.language import Language
from lexweight.text.tokens import STOPS

log = logging.getLogger(__name__)

_UNLISTED = 1e-8  # share of general language
# The geometric mean of its words' shares is about 1e-4 in technical prose, and under 1e-5 in foreign.
_UNFAMILIAR = 1.5e-5
_SENTENCE = 6  # words, from which that mean says anything
_NOTICEABLE = 0.02  # share of the words; the classifier takes longer to load than a small corpus to read
# Foreign prose has function words of its own, unlike a list of names: so many words make such a share of it.
_COMMONEST, _GRAMMAR = 10, 0.07
_OWN_FUNCTION_WORD = 1e-3  # share of general language
_SAMPLE = 100  # sentences that are classified
_NAMED, _MOSTLY = 0.2, 0.7  # shares of them in a language; the second, if it has no frequencies to check by
_FEWEST = 5  # sentences, likewise: on one or two, the classifier takes formulas for Haitian
_SURE = 3  # log10 of how much likelier a sentence's words must be in the other language


def foreign_places(
    forms: Sequence[str], form: Integers, is_break: Flags, general: Floats, language: Language
) -> Flags:
    """A classifier names the languages of unfamiliar sentences, and their word frequencies then judge all."""
    is_word = np.array([(own[0].isalpha() and len(own) > 1) or own.islower() for own in forms]) & ~is_break
    is_stop = np.array([own[0] in STOPS or own.isspace() for own in forms])
    starts = np.append(0, np.flatnonzero(is_stop[form][:-1]) + 1)
    sizes = np.diff(starts, append=len(form))

    def likelihood(frequencies: Floats) -> Floats:
        return np.add.reduceat((np.log10(frequencies + _UNLISTED) * is_word).astype(np.float32)[form], starts)

    words, own = np.add.reduceat(is_word[form], starts, dtype=np.int32), likelihood(general)
    unfamiliar = (words >= _SENTENCE) & (own < words * np.log10(_UNFAMILIAR))
    uses = np.bincount(form[np.repeat(unfamiliar, sizes)], minlength=len(forms)) * is_word
    commonest = np.sort(uses[general < _OWN_FUNCTION_WORD])[-_COMMONEST:]
    if uses.sum() <= _NOTICEABLE * words.sum() or commonest.sum() < _GRAMMAR * uses.sum():
        return np.zeros(len(form), bool)
    sample = np.flatnonzero(unfamiliar)[:: unfamiliar.sum() // _SAMPLE + 1]
    spans = (form[starts[own] : starts[own] + min(sizes[own], _SAMPLE)] for own in sample)
    sentences = [" ".join(forms[word] for word in span[is_word[span]]) for span in spans]
    foreign = np.zeros(len(starts), bool)
    for code, votes in _languages(sentences, language).items():
        other = general_frequencies(forms, Language(code, language.cache))
        is_agreed = votes > _MOSTLY and len(sentences) >= _FEWEST
        found = unfamiliar & is_agreed if other is None else likelihood(other) > own + _SURE
        if (share := words[found].sum() / words.sum()) > _NOTICEABLE:
            log.warning(
                f"Left out {share:.0%} of the text, which is in {code!r}. "
                f"For its terms, give --language {code}."
            )
        foreign |= found
    return np.repeat(foreign, sizes)


def _languages(sentences: Sequence[str], language: Language) -> dict[str, float]:
    """The others that a good share of the sentences are in."""
    import py3langid

    votes = Counter(py3langid.classify(sentence)[0] for sentence in sentences)
    shares = {code: count / len(sentences) for code, count in votes.most_common()}
    return {
        code: share
        for code, share in shares.items()
        if len(code) == 2 and code != language.code and share > _NAMED
    }
