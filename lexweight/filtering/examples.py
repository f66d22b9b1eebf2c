"""Choosing the texts that a theme is learned from, with no labels.

Constants were set on the five labelled corpora of docs/figures.md, where halving or doubling any one of them
moves average precision by about 0.01.
"""

import numpy as np
from scipy import sparse

from lexweight.common.arrays import Flags, Floats
from lexweight.filtering.classifier import Classifier, inverse_document_frequency
from lexweight.text.mentions import presence

_RICHEST = 80  # about how many texts train a first classifier
_MOST_OF_TEXTS, _MOST_OF_HITS = 1 / 12, 1 / 2  # fewer in a small sample, or where few texts hold a term
_EXAMPLES, _MOST_OF_THEME = 5, 1 / 2  # times the root of a theme's size, and their largest share of it
_CANDIDATES = 1_500  # texts that are compared in pairs; twice as many take four times as long
_MOST_OF_CANDIDATES = 1 / 3
_NEIGHBOURS = 50
_WEIGHT_POWER = 0.3  # the heaviest terms are often one corner of a theme, so weights only hold back strays
_IDF_POWER = 2
_HITS_SAY = 0.5  # beside that of the examples; 1 gains on broad themes what it loses on narrow ones
_COVERAGE_POWER = 4  # how much more a text's neighbours say of it than its own terms do
_PASSES = 3


class Evidence:
    """What the lexicon's terms alone say of the texts. `terms` flags those to go by."""

    def __init__(self, classifier: Classifier) -> None:
        self.presence = presence(classifier.mentions, classifier.lengths)
        self.weights = classifier.lexicon.values**_WEIGHT_POWER
        self.holders = np.bincount(self.presence.indices, minlength=len(self.weights))
        self.rarity = inverse_document_frequency(self.presence) ** _IDF_POWER
        self.hits = (np.diff(self.presence.indptr) > 0) * 1.0
        self.first_count = max(
            1, min(_RICHEST, _MOST_OF_TEXTS * len(self.hits), _MOST_OF_HITS * self.hits.sum())
        )

    def relevance(self, terms: Flags | bool = True) -> Floats:
        return np.asarray(self.presence @ (self.weights * self.rarity * terms))

    def richest(self, terms: Flags | bool = True) -> Floats:
        """The examples of a first classifier."""
        return _by_rank(self.relevance(terms), self.first_count)

    def targets(self, examples: Floats, terms: Flags | bool = True) -> Floats:
        """Every text with a term has a little say, or a broad term that is seldom near the rest is lost."""
        density = self.presence @ (np.ones(len(self.weights)) * terms)
        return np.asarray(
            examples + np.minimum(_HITS_SAY * density * examples.sum() / (density.sum() or 1), 1)
        )


def choose_examples(classifier: Classifier, evidence: Evidence, size: float) -> Floats:
    """How far each text is an example, from 0 to 1, of a theme that has about `size` texts.

    A text may hold a term by chance or in another sense. Then the texts most like it hold that term alone,
    whereas those around a text on the theme hold much of the lexicon between them.
    """
    words, weights = classifier.counts, evidence.weights
    most = min(max(evidence.first_count, _MOST_OF_THEME * size), _MOST_OF_CANDIDATES * _CANDIDATES)
    count = min(_EXAMPLES * size**0.5, most)
    first = classifier.mean_weights(classifier.weights(evidence.richest()))
    candidates = np.argsort(-first, kind="stable")[:_CANDIDATES]

    own = evidence.presence[candidates]
    vectors = words[candidates]
    vectors.data = (1 + np.log(vectors.data)) * inverse_document_frequency(words)[vectors.indices]
    around = _nearest(vectors, min(_NEIGHBOURS, round(count))) @ own
    around.data = np.log1p(around.data / own.mean(axis=0)[around.indices])
    coverage = (around @ weights) ** _COVERAGE_POWER

    chosen, wanted = np.zeros(len(candidates)), weights
    for _ in range(_PASSES):
        relevance = own @ (wanted * evidence.rarity)
        # A text with no term at all is an example if its neighbours are.
        chosen += _by_rank((relevance + relevance.mean() / 2) * coverage, count)
        # A theme may have parts, so each pass favours the terms that the examples lack so far.
        covered = chosen @ own
        wanted = weights / (1 + covered / (covered.mean() or 1))
    examples = np.zeros(len(first))
    examples[candidates] = chosen / _PASSES
    return examples


def _by_rank(scores: Floats, count: float) -> Floats:
    """Weights that fall away with rank, and sum to about `count`."""
    rows, weights = np.flatnonzero(scores > 0), np.zeros(len(scores))
    weights[rows[np.argsort(-scores[rows], kind="stable")]] = np.exp(-np.arange(len(rows)) / count)
    return weights


def _nearest(vectors: sparse.csr_array, count: int) -> sparse.csr_array:
    """For each row, a weight for the `count` others that are most like it. They sum to 1 on average."""
    products = (vectors @ vectors.T).toarray()
    norms = np.sqrt(np.maximum(products.diagonal(), 1))
    cosines = products / np.outer(norms, norms)
    np.fill_diagonal(cosines, 0)
    cosines[cosines < np.sort(cosines, axis=1)[:, [-count]]] = 0
    links = sparse.csr_array(cosines).sqrt()  # or a few near twins would outweigh the rest
    return links * (len(cosines) / (links.sum() or 1))
