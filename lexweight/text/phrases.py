"""A lexicon's terms as phrases: which written words count as each of their words."""

import logging
import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, compress, permutations
from typing import NamedTuple

from lexweight.text.capitals import bound_places, capitals, typed_in_capitals
from lexweight.text.folding import accents, letter_case, spell_letters, unmarked
from lexweight.text.language import Language
from lexweight.text.particles import CLITICS
from lexweight.text.rates import word_rates
from lexweight.text.thesaurus import Form, Labelled, label_forms
from lexweight.text.tokens import PAUSE, STOP
from lexweight.text.variants import variants
from lexweight.text.wildcards import ANY_WORD, has_wildcard, is_pattern, is_too_wide, term_tokens

log = logging.getLogger(__name__)
BREAKS = (STOP, PAUSE)
_MOST_RIVALS = 50  # spellings of one word that are compared in pairs
_LETTER_AND_STAR = re.compile(r"[a-z]\*")  # matched as it stands, which may not be what was meant
_NO_STOPS = "no stops"
# The Greek letters that other languages name otherwise than English does.
_GREEK_NAMES = [
    "alpha alfa альфа",
    "beta bêta бета",
    "gamma gama гамма",
    "delta дельта",
    "omega oméga ómega омега",
]
_NAMESAKES = {name: names.split() for names in _GREEK_NAMES for name in names.split()}
# How common a spelling without its marks may be from slips alone, beside the right one. Chosen by eye from
# wordfreq's lists: French is between `pere` and `foret`. German writers spell their umlauts out instead.
_SLIPS = {"es": 0.08, "fr": 0.04}
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


class Word(NamedTuple):
    lemma: str  # or the pattern, if it has a wildcard
    spelling: str
    inflects: bool = True
    capitals: str = ""  # those that a token must have, if they carry meaning
    refused: frozenset[str] = frozenset()  # any of the `_traits` that make a token another term
    also: tuple[str, ...] = ()  # lemmas that its forms may have been taken for
    holds: str = ""  # what they must hold, where a lemma is only a guess
    any_marks: bool = False  # it was typed without its marks
    is_pattern: bool = False

    @property
    def is_break(self) -> bool:
        return self.lemma in BREAKS

    def accepts(self, token: str, spelling: str) -> bool:
        """Whether a token that has one of this word's lemmas, or fits its pattern, is this word."""
        if self.capitals:
            own = capitals(token)
            if not (own.startswith(self.capitals) if self.is_pattern else own == self.capitals):
                return False
        if self.holds not in spelling or (self.refused and not self.refused.isdisjoint(_traits(token))):
            return False
        return self.inflects or self.spelling in (spelling, spelling.removesuffix("s"))


def _traits(token: str) -> tuple[str, ...]:
    return letter_case(token), accents(token), f"={capitals(token)}", "stops" if "." in token else _NO_STOPS


class Phrase(NamedTuple):
    text: str  # as the lexicon has it; what a search service is sent, unless it has a wildcard
    words: tuple[Word, ...]
    language: Language
    variants: tuple[tuple[Word, ...], ...] = ()  # the same with its words parted or joined otherwise

    def __hash__(self) -> int:
        return hash(self.text)

    @property
    def has_wildcard(self) -> bool:
        return has_wildcard(self.text)

    @property
    def prefix(self) -> str | None:
        """All but the star, if that ends the phrase and is its only wildcard."""
        start = self.text.rstrip("*")
        return start if self.has_wildcard and start != self.text and not {*start} & {"*", "?"} else None


# Phrases that a text must all hold. As a form of a term it is the term's phrase, then any qualifier.
Query = tuple[Phrase, ...]


def term_queries(terms: Sequence[Labelled], language: Language) -> list[list[Query]]:
    """The queries that find each term, the best first. A term with no letter or digit has none."""
    return [list(dict.fromkeys(chain.from_iterable(own.values()))) for own in label_queries(terms, language)]


def label_queries(terms: Sequence[Labelled], language: Language) -> list[dict[str, list[Query]]]:
    """Likewise by label, as it was given. The term's own comes first."""
    labels = label_forms(terms)
    texts = dict.fromkeys(text for own in labels for form in chain(*own.values()) for text in form if text)
    headings = {own[term.label][0].text for term, own in zip(terms, labels, strict=True)}
    phrases = _phrases(list(texts), language, headings)

    def queries(forms: list[Form]) -> list[Query]:
        return [
            tuple(phrases[text] for text in form if text in phrases) for form in forms if form.text in phrases
        ]

    return [{label: queries(forms) for label, forms in own.items()} for own in labels]


def _phrases(texts: Sequence[str], language: Language, labels: set[str]) -> dict[str, Phrase]:
    others = variants(texts, language)
    tokens = {text: term_tokens(text, language) for text in chain(texts, *others.values())}
    plain = _words(list(dict.fromkeys(chain.from_iterable(tokens.values()))), language)
    edges = {token for token, word in plain.items() if word.is_break or token == ANY_WORD}
    too_wide = {token for token, word in plain.items() if word.is_pattern and is_too_wide(token)}
    if unread := sorted(too_wide | {token for token in plain if _LETTER_AND_STAR.fullmatch(token)}):
        log.warning(f"A wildcard needs two letters beside it, so there is none in {', '.join(unread)}.")
    cased = not typed_in_capitals(labels, language)
    words: dict[str, list[Word]] = {}
    for text, written in tokens.items():
        while written and written[-1] in edges:
            written.pop()
        while written and written[0] in edges:
            written.pop(0)
        if written and too_wide.isdisjoint(written):
            words[text] = own = [plain[token] for token in written]
            for place in bound_places(written, language) if cased else ():
                own[place] = _bound(own[place], written[place])
    _tell_apart({text: words[text] for text in texts if text in labels and text in words}, tokens)
    return {
        text: Phrase(
            text,
            tuple(words[text]),
            language,
            _variants(words[text], [words[other] for other in others.get(text, ()) if other in words]),
        )
        for text in texts
        if text in words
    }


def _words(tokens: list[str], language: Language) -> dict[str, Word]:
    """Each token as a word, whatever its case."""
    words = {}
    for token, lemma, spelling in zip(
        tokens, language.lemmas(tokens), language.spellings(tokens), strict=True
    ):
        # In a lexicon, an English participle is a word of its own: `mining` does not mean `mine`.
        word = Word(lemma, spelling, not (language.code == "en" and spelling.endswith(("ing", "ed"))))
        if not token.isalnum():
            if is_pattern(token):  # as typed, or `labour*` would catch laboratories
                (pattern,) = spell_letters([token], language.code)
                word = Word(pattern, pattern, is_pattern=True)
            elif "." in token[1:] and token.islower() and language.knows(token):
                word = word._replace(refused=frozenset([_NO_STOPS]))  # `a.m.`
        if language.code != "en" and spelling in _NAMESAKES:
            word = word._replace(also=tuple(language.lemmas(_NAMESAKES[spelling])))
        elif (clitics := CLITICS.get(language.code)) and not (word.is_pattern or language.knows(token)):
            word = word._replace(also=(clitics.core(spelling),), holds=clitics.own_letters(spelling))
        words[token] = word
    return words | _allow_for_marks(words, language)


def _allow_for_marks(words: dict[str, Word], language: Language) -> dict[str, Word]:
    """Marks are ignored where that makes no other word, or where the lexicon plainly has none."""
    spellings = [word.spelling for word in words.values()]
    plain, dictionary = unmarked(spellings), language.dictionary
    if dictionary is None:
        return (
            {token: word._replace(any_marks=True) for token, word in words.items()}
            if plain == spellings
            else {}
        )
    if not len(dictionary.marks_left_off.words):
        return {}
    is_word, restored = dictionary.knows(plain).tolist(), dictionary.restored(plain)
    meant = [
        lemma if bare == word.spelling else word.lemma
        for word, bare, lemma in zip(words.values(), plain, restored, strict=True)
    ]
    slips = _listed_slips(list(compress(zip(plain, meant, strict=True), is_word)), language)
    lacking = [
        bool(lemma) and (not known or bare in slips)
        for bare, lemma, known in zip(plain, restored, is_word, strict=True)
    ]
    none_typed = plain == spellings and any(lacking) and not any(map(accents, words))
    changed = {}
    for (token, word), bare, lemma, lacks in zip(words.items(), plain, restored, lacking, strict=True):
        if bare != word.spelling:
            typed = [bare] * lacks + [word.spelling.translate(_UMLAUTS)] * (language.code == "de")
            changed[token] = word._replace(also=(*word.also, *language.lemmas(typed)))
        # A term is sooner the noun `órbita` than `orbita`, which is only a form of `orbitar`.
        elif none_typed or lacks or (word.lemma == f"{bare}r" and lemma and unmarked([lemma]) == [bare]):
            changed[token] = word._replace(any_marks=True)
    return changed


def _listed_slips(pairs: list[tuple[str, str | None]], language: Language) -> set[str]:
    """The listed words that are only a marked word typed bare, as `moitie` is. Each comes with its lemma.

    Their own lemma is that one without its marks, and is no commoner than slips would make it.
    """
    if language.code not in _SLIPS:
        return set()
    marked = {bare: lemma for bare, lemma in pairs if lemma and "ñ" not in lemma}  # a letter of its own
    doubts = [
        (bare, plain, lemma)
        for (bare, lemma), plain, own in zip(
            marked.items(), unmarked(marked.values()), language.lemmas(marked), strict=True
        )
        # The dictionary's forms of verbs are right, however rare: `salarie`, `tolerara`.
        if plain != lemma and own in (plain, lemma) and not language.knows(plain.removesuffix("ra") + "r")
    ]
    if not doubts or not (rates := word_rates(language)):
        return set()
    words, plain, lemmas = zip(*doubts, strict=True)
    unlisted = rates.rates[-1]  # may be as common as the rarest that is listed
    rare = rates.of_forms(plain).clip(unlisted) < _SLIPS[language.code] * rates.of_forms(lemmas)
    return set(compress(words, rare.tolist()))


def _bound(word: Word, token: str) -> Word:
    """As an acronym or symbol. Its plural has a small s: `CCDs` is `CCD`, but `AIDS` is not `AID`."""
    if word.is_pattern:
        return word._replace(capitals=capitals(token))
    spelling = word.spelling.removesuffix("s") if token.endswith("s") and len(token) > 2 else word.spelling
    return word._replace(capitals=capitals(token), spelling=spelling, inflects=False)


def _variants(words: list[Word], others: list[list[Word]]) -> tuple[tuple[Word, ...], ...]:
    if not others and not any(word.is_break for word in words):
        return ()
    rows = [tuple(word for word in words if not word.is_break)]  # `E. coli` is also written `E coli`
    for row in others:
        if row[2:3] == words[1:2] and len(row) > 2 and row[1].is_break and len(row[0].spelling) == 1:
            # `E coli` is also written `E. coli`, but `B stars` is not in "and B. Stars are".
            row = [*row[:2], row[2]._replace(refused=frozenset(["title", "upper"])), *row[3:]]
        rows.append(tuple(row))
    return tuple(row for row in dict.fromkeys(rows) if row != tuple(words))


def _tell_apart(words: dict[str, list[Word]], tokens: dict[str, list[str]]) -> None:
    """Where terms differ only by case or accents, have each refuse what is written as the other."""
    alike = defaultdict(list)
    for text, own in words.items():
        alike[tuple([word.lemma for word in own])].append(text)
    for texts in alike.values():
        for text, rival in permutations(texts[:_MOST_RIVALS], 2):
            for place, (word, other) in enumerate(zip(words[text], words[rival], strict=True)):
                token, other_token = tokens[text][place], tokens[rival][place]
                refused = set()
                if len(other.capitals) > len(word.capitals) and len(other.spelling) > 1:
                    refused.add(f"={other.capitals}")
                if len({*unmarked([word.spelling, other.spelling])}) == 1:
                    refused |= {accents(other_token)} - {accents(token)}
                    if len(tokens[text]) == 1:  # `Mercury` is not `mercury`, but `Black Hole` is `black hole`
                        refused |= {letter_case(other_token)} - {letter_case(token)}
                words[text][place] = word._replace(refused=word.refused | refused)


def spell(query: Query) -> str:
    """As BootCaT writes a tuple: terms between spaces, in double quotes unless they are one plain word."""
    texts = (" ".join(phrase.text.replace('"', " ").split()) for phrase in query)
    return " ".join(
        text if text.isalnum() and text not in ("AND", "OR", "NOT") else f'"{text}"' for text in texts
    )
