"""A theme, and the score that it gives a text.

    score = sigmoid(intercept + the mean weight of the text's words)

Function words are left out of the mean, and a text with hardly any is marked down as a list of keywords.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexweight.common.arrays import Floats, Growing, places
from lexweight.lexicons.lexicon import Term
from lexweight.text.inflection import fingerprints
from lexweight.text.language import Language
from lexweight.text.mentions import TermCounter
from lexweight.text.packing import Packed
from lexweight.text.phrases import BREAKS, term_queries
from lexweight.text.stream import Tokenizer, TokenStream, Vocabulary

CUT = 0.5  # the score from which a text is on theme
DECIMALS = 6  # of a score
# Words of weight 0 added to every text, so that one word alone is not the best of documents. From 5 to 10
# rank alike on the labelled corpora.
PADDING = 8
_MOST_FORMS = 500_000  # distinct tokens that are remembered between batches: about 100 MB
# A list keeps this share of its score, which puts it just under the cut and above what is off theme.
_LIST_SHARE = 0.45
_SHORTEST_PROSE = 12  # words that a text counts as at least, when its function words are judged


@dataclass(frozen=True, repr=False)
class Theme(Mapping[str, float]):
    """All that scoring needs. It reads as a dict of weights, the heaviest first; any other word weighs 0."""

    terms: tuple[tuple[Term, float], ...]  # the lexicon's, which are matched as in any search
    words: tuple[tuple[str, float], ...]  # learned ones, which match in any case and inflection
    function_words: tuple[str, ...]
    intercept: float
    least_prose: float  # the share of function words under which a text is taken for a list
    language: str

    def __getitem__(self, label: str) -> float:
        return self._by_label[label]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_label)

    def __len__(self) -> int:
        return len(self._by_label)

    def __repr__(self) -> str:
        return f"<Theme of {len(self):,} words: {', '.join(self.strongest(10)[0])}>"

    def strongest(self, count: int) -> tuple[list[str], list[str]]:
        """The words that speak most for it, and most against it."""
        labels = list(self)
        heaviest, lightest = labels[:count], labels[::-1][:count]
        return [one for one in heaviest if self[one] > 0], [one for one in lightest if self[one] < 0]

    @cached_property
    def _by_label(self) -> dict[str, float]:
        pairs = [*((term.label, weight) for term, weight in self.terms), *self.words]
        return dict(sorted(pairs, key=lambda pair: (-pair[1], pair[0])))


class Totals(NamedTuple):
    """Sums over each text's words."""

    weight: Floats
    function_words: Floats
    words: Floats

    @property
    def mean_weight(self) -> Floats:
        return np.asarray(self.weight / (np.maximum(self.words - self.function_words, 0) + PADDING))


class ThemeScorer:
    def __init__(self, theme: Theme, language: Language) -> None:
        self.theme, self.language = theme, language
        # An entry's values are in the order of `Totals`, less the count of words.
        entries = [*((word, (weight, 0)) for word, weight in theme.words)]
        entries += [(word, (0, 1)) for word in theme.function_words]
        is_token = [language.tokens(word) == [word] for word, _ in entries]
        tokens = [entry for entry, single in zip(entries, is_token, strict=True) if single]
        phrases = [entry for entry, single in zip(entries, is_token, strict=True) if not single]

        # Words of one token are most of a text, so they are looked up by lemma and spared the matcher.
        lemmas = fingerprints(language.lemmas([word for word, _ in tokens]))
        self._lemmas, rows = np.unique(lemmas, return_inverse=True)
        self._lemma_values = np.zeros((len(self._lemmas) + 1, 2))  # the last row is for any other lemma
        np.add.at(self._lemma_values, rows, np.reshape([values for _, values in tokens], (-1, 2)))

        queries = term_queries([term for term, _ in theme.terms], language)
        self._counter = TermCounter(queries + term_queries([Term(word) for word, _ in phrases], language))
        values = [*((weight, 0) for _, weight in theme.terms), *(values for _, values in phrases)]
        self._term_values = np.reshape(values, (-1, 2)).astype(float)

    def scores(self, stream: TokenStream) -> Floats:
        return self._scores(self.totals(stream))

    def totals(self, stream: TokenStream) -> Totals:
        return self._totals(stream, self._token_values(stream.vocabulary))

    def _token_values(self, vocabulary: Vocabulary, first: int = 0) -> list[Floats]:
        """What each token from `first` on adds to each of the totals, where a word ends with it."""
        lemmas, continues = vocabulary.lemmas[first:], vocabulary.continues[first:]
        listed = np.where(continues, -1, places(self._lemmas, lemmas))
        is_word = (lemmas[:, None] != fingerprints(BREAKS)).all(axis=1)
        return [*self._lemma_values.T.take(listed, axis=1), is_word.astype(float)]

    def _totals(self, stream: TokenStream, form_values: Sequence[Floats]) -> Totals:
        tokens = stream.read(0, stream.bounds[-1])
        ends_word = np.ones(len(tokens))
        if stream.vocabulary.continues.any():
            ends_word[:-1] = ~stream.vocabulary.continues[tokens[1:]]
        cells = (ends_word, tokens.view(np.int32), stream.bounds.astype(np.int32))
        forms = sparse.csr_array(cells, shape=(len(stream.lengths), len(form_values[0])))
        weight, function_words, words = (forms @ values for values in form_values)
        found = self._counter.mentions(stream)
        of_terms = (np.bincount(found.text, own[found.phrase], len(words)) for own in self._term_values.T)
        return Totals(weight + next(of_terms), function_words + next(of_terms), words)

    def _scores(self, totals: Totals) -> Floats:
        on_theme = (1 + np.tanh((self.theme.intercept + totals.mean_weight) / 2)) / 2  # cannot overflow
        expected = self.theme.least_prose * np.maximum(totals.words, _SHORTEST_PROSE)
        # A text that should have less than one function word may well have none.
        lacking = np.where(expected < 1, 0, 1 - totals.function_words / np.maximum(expected, 1))
        return np.asarray(on_theme * np.interp(lacking, [0, 0.5], [1, _LIST_SHARE])).round(DECIMALS)


class BatchScorer(ThemeScorer):
    """For batch after batch of a dump. It remembers the tokens it has met, so a thread needs its own."""

    _form_values: list[Growing]

    def __init__(self, theme: Theme, language: Language) -> None:
        super().__init__(theme, language)
        self._forget()

    def __call__(self, texts: Packed) -> Floats:
        if len(self._form_values[0]) > _MOST_FORMS:
            self._forget()
        stream = self._tokenizer.stream(texts)
        new = self._token_values(stream.vocabulary, len(self._form_values[0]))
        for known, more in zip(self._form_values, new, strict=True):
            known.extend(more)
        return self._scores(self._totals(stream, [known.values for known in self._form_values]))

    def _forget(self) -> None:
        self._tokenizer, self._form_values = (
            Tokenizer(self.language),
            [Growing(float) for _ in Totals._fields],
        )
