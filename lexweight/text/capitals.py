"""Where the capitals of a term carry meaning."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence

from lexweight.text.folding import letter_case
from lexweight.text.language import Language
from lexweight.text.rates import word_rates
from lexweight.text.wildcards import is_pattern

_LONGEST_ACRONYM = 6  # longer words in capitals are emphasis, or acronyms that no word could be taken for
_LONGEST_SYMBOL = 4  # CAT, REST and AIDS say little of how a list is typed; COMET says more
_LONGEST_MIXED = 3  # dE, GeV; longer ones (mRNA, iPhone) are bound only where they spell a word (cAMP)
_FEWEST_WORDS = 0.1  # share of a list in capitals that is plainly words; a list of genes has CLOCK too
_FUNCTION_WORD = 1e-3  # share of general language
# Those that start no ordinary heading, unlike `In vitro` and `The arts`.
_ENGLISH_FUNCTION_WORDS = "am an are as be he her his is it its me of or she so us was we who"
_POSSESSIVE = re.compile("['’ʼ][sS]$")
# With marks, and Greek letters, which may be spelled out.
_UNCOUNTED = re.compile(f"{_POSSESSIVE.pattern}|[\u0300-\u03ff]")


def capitals(token: str) -> str:
    """`CCD` of `CCDs`, `E` of `dE`."""
    return "".join(filter(str.isupper, _UNCOUNTED.sub("", unicodedata.normalize("NFKD", token)))) or (
        token if token.isupper() and len(token) > 1 else ""
    )


def typed_in_capitals(labels: Collection[str], language: Language) -> bool:
    """Whether capitals are just how this lexicon is typed, and not those of acronyms and symbols."""
    loud = [label for label in labels if label.isupper()]
    small = sum(label != label.upper() for label in labels)
    if len(loud) <= small:
        return False
    words = sum(_is_plainly_words(label, language) for label in loud)
    symbols = sum(" " not in label and any(map(str.isdigit, label)) for label in loud)
    if words > max(small, symbols) and words >= _FEWEST_WORDS * len(loud):
        return True
    # Short words count if they are half of the list, and nothing in it points to acronyms, as `WHO` does.
    short = sum(len(label) > 2 and language.recognises(label) for label in loud)
    are_words = not (small or symbols) and 2 * short >= len(loud)
    return are_words and not any(_is_common(label, language) for label in loud)


def _is_common(word: str, language: Language) -> bool:
    rates = word_rates(language)
    return rates is not None and bool(rates.of_forms([word])[0] > _FUNCTION_WORD)


def _is_plainly_words(label: str, language: Language) -> bool:
    words = re.findall(r"\b[^\W\d]{3,}\b\*?", label)
    if len(words) != 1:
        return bool(words)
    if len(words[0]) > _LONGEST_ACRONYM + 2 or is_pattern(words[0]):
        return True
    listed = not language.has_dictionary or language.recognises(words[0])
    return listed and len(words[0]) > _LONGEST_SYMBOL


def bound_places(tokens: Sequence[str], language: Language) -> Iterator[int]:
    """The words of a term that a text must write with the same capitals."""
    if all(map(str.isupper, tokens)) and sum(len(token) > 3 and token.isalpha() for token in tokens) > 1:
        return  # `BLACK HOLE` is only typed loud
    tokens = [token if token.isalnum() else _POSSESSIVE.sub("", token) for token in tokens]
    for place, token in enumerate(tokens):
        if token.islower() or (len(token) > 3 and token.isalpha() and token.istitle() and token.isascii()):
            continue
        letters = token.replace(".", "").strip("*")
        if is_pattern(token):
            bound = letters.isupper() and len(letters) <= _LONGEST_SYMBOL and token.startswith(letters)
        elif token.isupper() or letter_case(token) == "upper":
            bound = len(letters) <= _LONGEST_ACRONYM
        elif token.istitle():
            bound = _is_function_word(tokens, place, language)
        else:
            bound = len(letters) <= _LONGEST_MIXED or language.knows(letters)
        if bound and capitals(token):
            yield place


def _is_function_word(tokens: Sequence[str], place: int, language: Language) -> bool:
    """A function word with a capital: `He`, `Of stars`, `Herbig Be stars`, but not `Line Of Sight`."""
    word = tokens[place].lower()
    if language.code != "en":
        return len(tokens) == 1 and len(word) == 2 and _is_common(word, language)
    if word not in _ENGLISH_FUNCTION_WORDS.split():
        return len(tokens) == 1 and word in ("at", "in", "no")
    if place == 0:  # a longer heading is itself in any case: `As built drawings`
        return len(tokens) <= 2 and (word != "an" or len(tokens) == 1)
    return place == len(tokens) - 1 or tokens[-1].islower()
