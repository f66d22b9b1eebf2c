"""Which of a list's terms an extracted term is, for a stop list and for the lexicon of `expand`."""

from collections.abc import Iterable, Iterator, Sequence

from lexweight.common.batches import batches
from lexweight.lexicons.lexicon import Term
from lexweight.terminology.key_terms import KeyTerm
from lexweight.terminology.variants import normal_words
from lexweight.text.language import Language
from lexweight.text.mentions import TermCounter
from lexweight.text.phrases import term_queries
from lexweight.text.stream import tokenize
from lexweight.text.thesaurus import natural_forms
from lexweight.text.wildcards import ANY_WORD, has_wildcard

_BATCH = 500  # terms that are lemmatized at once
_STEM, _SUFFIX = 5, 3  # letters: `planet` and `planetary`, `hydrodynamic` and `hydrodynamical`
Words = tuple[str, ...]


class KnownTerms:
    def __init__(self, terms: Sequence[Term], language: Language) -> None:
        self._language = language
        forms = [
            (form.text, term) for term, own in zip(terms, natural_forms(terms), strict=True) for form in own
        ]
        # A term's own label comes last, and so wins over another's alternative.
        plain = sorted(
            (pair for pair in forms if not _is_wild(pair[0])), key=lambda pair: pair[0] == pair[1].label
        )
        words = normal_words([text for text, _ in plain], language)
        named = [(own, term) for own, (_, term) in zip(words, plain, strict=True)]
        self._by_key = {"".join(own): term for own, term in named}
        self._by_stem = {"".join(stemmed): term for own, term in named for stemmed in _stemmed(own)}
        self._wild = [(text, term) for text, term in forms if _is_wild(text)]
        self._wildcards = TermCounter(term_queries([Term(text) for text, _ in self._wild], language))

    def identify(self, found: Iterable[KeyTerm]) -> Iterator[tuple[KeyTerm, Term | None]]:
        """Each, with the known term that any of its labels is a variant of."""
        for batch in batches(found, _BATCH):
            labels = [[term.text, *term.alternatives] for term in batch]
            texts = [label for own in labels for label in own]
            words, caught = iter(normal_words(texts, self._language)), dict(self._by_wildcard(texts))
            for term, own in zip(batch, labels, strict=True):
                known = [self._by_variant(next(words)) or caught.get(label) for label in own]
                yield term, next(filter(None, known), None)

    def _by_variant(self, words: Words) -> Term | None:
        """The same words, or the same but for the suffix of a modifier: `planetary formation`."""
        keys = ["".join(own) for own in (words, *_stemmed(words))]
        return next(filter(None, map(self._by_key.get, keys)), None) or self._by_stem.get(keys[0])

    def _by_wildcard(self, labels: Sequence[str]) -> Iterator[tuple[str, Term]]:
        """The labels that an entry spans. A star at either of its ends stands for further words too."""
        if not self._wild:
            return
        stream = tokenize(labels, self._language)
        found = self._wildcards.mentions(stream)
        after = stream.lengths[found.text] - found.start - found.size
        for label, entry, leading, trailing in zip(found.text, found.phrase, found.start, after, strict=True):
            text, term = self._wild[entry]
            words = text.split()
            if _allows(words[0], words[0][0], leading) and _allows(words[-1], words[-1][-1], trailing):
                yield labels[label], term


def _allows(outer_word: str, outer_letter: str, further_words: int) -> bool:
    return outer_letter == "*" if further_words else outer_word != ANY_WORD


def _is_wild(text: str) -> bool:
    return has_wildcard(text) or ANY_WORD in text.split()


def _stemmed(words: Words) -> list[Words]:
    """A phrase with each possible suffix cut from its first word."""
    cuts = range(1, min(_SUFFIX, len(words[0]) - _STEM) + 1) if len(words) > 1 else ()
    return [(words[0][:-cut], *words[1:]) for cut in cuts]
