"""A sample of texts as counts, and the weights that any examples among them give.

Constants were set on the five labelled corpora of docs/figures.md.
"""

import re
from collections.abc import Sequence
from itertools import compress

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from lexweight.common.arrays import Flags, Floats
from lexweight.filtering.lexicon_scores import one_of_each
from lexweight.filtering.theme import PADDING
from lexweight.lexicons.lexicon import Term
from lexweight.search.copies import originals
from lexweight.text.frequency import general_frequencies, term_frequencies
from lexweight.text.language import Language
from lexweight.text.mentions import count_terms, tally
from lexweight.text.phrases import Query, term_queries
from lexweight.text.stream import TokenStream, tokenize
from lexweight.text.words import FUNCTION_WORD, count_words
from lexweight.weighing.weights import Weights

_SMOOTHING = 1.5  # mentions added to those seen and to those expected; from 0.7 to 6 rank alike
_IDF_POWER = 1.5  # 0 loses 0.01 of average precision
_RIDGE, _RIDGE_STEPS = 300, 6  # a penalty of 30 loses 0.01 of average precision; few steps restrain it too
_COMMONEST = 40  # words of the texts that are taken for function words, where a language has no list
_RAREST = 1e-6  # share of general language that a word counts as at least
# A number that a spreadsheet would write otherwise when it saves the theme. A year is not one.
_FIGURE = re.compile(r"0\d+|\d+[.eE]\d+|\d{12,}").fullmatch


class Classifier:
    """The columns of `counts`, and of any weights, are the lexicon's terms, and then `words`."""

    def __init__(self, lexicon: Weights, stream: TokenStream, language: Language) -> None:
        self.lexicon, self.stream, self.language = lexicon, stream, language
        self.rows = np.unique(originals(stream, stream.bounds))  # a flood of copies must not be the theme
        self.queries = one_of_each(term_queries(lexicon.terms, language), lexicon.values)
        self.mentions = count_terms(self.queries, stream)[self.rows]
        counted = count_words(stream)
        counts = counted.counts[self.rows]
        self.lengths = counts.sum(axis=1)

        recurring = np.flatnonzero(np.bincount(counts.indices) > 1)
        recurring = np.array(sorted(recurring.tolist(), key=counted.words.__getitem__), np.intp)
        words, counts = [counted.words[word] for word in recurring.tolist()], counts[:, recurring]
        general = general_frequencies(words, language)
        is_term = _are_terms(words, self.queries, language)
        is_function = _are_function_words(general, counts) & ~is_term
        is_content = ~(is_function | is_term | np.array([bool(_FIGURE(word)) for word in words], bool))
        self.function_words = tuple(compress(words, is_function))
        self.words = list(compress(words, is_content))
        self.general: Floats | None = None  # each column's share of general language
        terms = term_frequencies(self.queries, language)
        if general is not None and terms is not None:
            self.general = np.maximum(np.concatenate([terms, general[is_content]]), _RAREST)
        # The `hole` of `black hole` earns nothing of its own, or the phrase would count three times.
        alone = counts[:, is_content] - self.mentions @ _words_of(lexicon.terms, self.words, language)
        self.counts = sparse.hstack([self.mentions, alone.maximum(0)], "csr").astype(np.float32)
        self.counts.eliminate_zeros()  # older SciPy keeps them, and they would count as mentions

        self.sizes = self.lengths - counts @ is_function + PADDING
        self._scaled_idf = inverse_document_frequency(self.counts) ** _IDF_POWER
        self._scaled_idf /= self._scaled_idf.mean()
        self._overall = self.uses(np.ones(len(self.rows)))

    def uses(self, texts: Floats) -> Floats:
        """Of each column in these texts, were they all of one length: a long one must not outvote many."""
        return np.asarray((texts * self.sizes.mean() / self.sizes).astype(np.float32) @ self.counts)

    def mean_weights(self, weights: Floats) -> Floats:
        return np.asarray(self.counts @ weights.astype(np.float32) / self.sizes)

    def weights(self, examples: Floats) -> Floats:
        """What each column says for the examples, against all the texts."""
        return self._log_ratios(examples, self._overall * examples.mean())

    def regression(self, examples: Floats) -> Floats:
        """Weights by ridge regression, in which words that go together share their credit."""
        scale = self._scaled_idf ** (1 / _IDF_POWER)

        def correlations(targets: Floats) -> Floats:
            return np.asarray(scale * self.uses(targets - targets.mean()))

        def normal_equations(weights: Floats) -> Floats:
            return correlations(self.mean_weights(weights * scale) * self.sizes.mean()) + _RIDGE * weights

        operator = LinearOperator((len(scale), len(scale)), normal_equations, dtype=float)
        return np.asarray(scale * cg(operator, correlations(examples), maxiter=_RIDGE_STEPS)[0])

    def keyness(self, examples: Floats) -> Floats:
        """And against general language."""
        words = self.sizes.mean() * (examples @ (self.lengths / self.sizes))
        return self._log_ratios(examples, self.general * words)

    def _log_ratios(self, examples: Floats, expected: Floats) -> Floats:
        ratios = (self.uses(examples) + _SMOOTHING) / (expected + _SMOOTHING)
        return np.asarray(np.log(ratios) * self._scaled_idf)


def inverse_document_frequency(counts: sparse.csr_array) -> Floats:
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    return np.asarray(1 + np.log(counts.shape[0] / np.maximum(holders, 1)))


def _are_terms(words: Sequence[str], queries: Sequence[Sequence[Query]], language: Language) -> Flags:
    """Such a word has the term's weight, and would count twice with one of its own."""
    return np.asarray(count_terms(queries, tokenize(words, language)).sum(axis=1) > 0)


def _words_of(terms: Sequence[Term], words: Sequence[str], language: Language) -> sparse.csr_array:
    """How often each term's label (row) has each of the words (column)."""
    labels = count_words(tokenize((term.searched for term in terms), language))
    columns = {lemma: column for column, lemma in enumerate(language.lemmas(words))}
    own = np.array([columns.get(lemma, -1) for lemma in language.lemmas(labels.words)], np.intp)
    known = np.flatnonzero(own >= 0)
    return labels.counts @ tally(known, own[known], (len(own), len(words)))


def _are_function_words(general: Floats | None, counts: sparse.csr_array) -> Flags:
    if general is not None:
        return general >= FUNCTION_WORD
    return np.asarray(np.argsort(np.argsort(-counts.sum(axis=0), kind="stable")) < _COMMONEST)
