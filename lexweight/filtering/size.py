"""How many texts are on a theme, with no labels, and whether all of them are.

Constants were set on mixtures of dmoz, wikischools and wikivital-fr in which a theme has from one text in a
thousand to all of them.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexweight.common.arrays import Flags, Floats, Integers
from lexweight.filtering.classifier import Classifier
from lexweight.filtering.examples import Evidence

_FOLDS = 5
_FEW_TERMS = 50  # between the 10 and the 300 that were measured
_SHARPNESS = 6  # of the mean over splits; the best split alone jumps about, and 2 blurs a narrow theme
# A theme's texts for each that holds a typical term, were they a word long. It falls as the root of length.
_TEXTS_PER_HOLDER = 50
_SPREAD_SAY = 2 / 3  # beside that; more gains on broad themes what it loses on poor seeds
_ENDS = 0.4  # share of the texts that are taken for the most like the theme, and for the least
_KEY_WORDS = 15
# Among general texts, `key_words` stays under the first. For a part of a field, as tennis is of sports, it
# seldom passes the second.
_UNLIKE_GENERAL, _ON_THEME = 0.05, 0.07
_EVEN = 0.5  # of `terms`, from which a lexicon is taken to be about the whole field and not a part
# Of `total_keyness`. Real lexicons gave up to 3 in general texts, and from 6 to over 100 in their own
# field's. In a field that only borrows from theirs they gave up to 22, so no figure parts the last two.
_ONE_FIELD, _PLAINLY_KEY = 5, 15


class Remainder(NamedTuple):
    """How far the texts least like the theme are on it after all."""

    keyness: float  # their use of a typical term, over that of general language
    total_keyness: float  # and of all the terms: most of a thesaurus's are too rare to show any alone
    terms: float  # their use of all the terms, over that of the texts most like the theme
    key_words: float  # and likewise of a typical key word of the theme

    def is_doubtful(self, has_gap: bool) -> bool:
        return self.total_keyness > _ONE_FIELD and not has_gap

    def is_on_theme(self, has_gap: bool) -> bool:
        """A gap in the scores shows two groups, and then the lower must be as rich in terms."""
        is_key = self.keyness > 1 or self.total_keyness > _PLAINLY_KEY
        if has_gap:
            return is_key and self.terms > 1
        return is_key and self.key_words > (_UNLIKE_GENERAL if self.terms > _EVEN else _ON_THEME)


def estimate_size(classifier: Classifier, evidence: Evidence) -> float:
    """From how far the terms spread and how common they are. The two err apart, so their mean is better."""
    spread = _split(_held_out_hits(classifier, evidence))
    if len(evidence.weights) <= _FEW_TERMS:
        # Two rare seeds may share one corner of the theme, which would then pass for all of it.
        spread = max(spread, _split(evidence.relevance()[_ranking(classifier, evidence)]))
    holders = np.exp(np.average(np.log(evidence.holders + 0.5), weights=classifier.lexicon.values))
    by_holders = min(_TEXTS_PER_HOLDER * holders / np.sqrt(classifier.sizes.mean()), len(classifier.rows))
    return float(spread**_SPREAD_SAY * by_holders ** (1 - _SPREAD_SAY))


def _held_out_hits(classifier: Classifier, evidence: Evidence) -> Floats:
    """The terms' hits at each rank, where texts are ranked by a classifier that was not given that term.

    Such hits are a sample of the theme that the classifier did not choose, so they thin out where it ends.
    A rare term has the same say in all as a common one, or a common one would widen every theme.
    """
    folds = np.argsort(np.argsort(-evidence.weights, kind="stable")) % _FOLDS
    held, hits = evidence.presence > 0, np.zeros(len(classifier.rows))
    for fold in np.unique(folds):
        is_out = folds == fold
        votes = held @ (is_out * evidence.weights / np.maximum(evidence.holders, 1))
        hits += votes[_ranking(classifier, evidence, ~is_out)]
    return hits


def _ranking(classifier: Classifier, evidence: Evidence, terms: Flags | bool = True) -> Integers:
    """The texts, best first, by a classifier that is given only these terms."""
    weights = classifier.weights(evidence.targets(evidence.richest(terms), terms))
    weights[: len(evidence.weights)] *= terms
    return np.argsort(-classifier.mean_weights(weights), kind="stable")


def _split(values: Floats) -> float:
    """How many of the first to part from the rest, for the most variance between the two (Otsu's method)."""
    sizes = np.arange(1, len(values))
    variance = np.maximum(np.cumsum(values - values.mean())[:-1], 0) ** 2 / (sizes * sizes[::-1])
    if not variance.any():
        return len(values)
    return float(np.exp(np.average(np.log(sizes), weights=(variance / variance.max()) ** _SHARPNESS / sizes)))


def remainder_of(classifier: Classifier, evidence: Evidence, searched: bool) -> Remainder:
    if classifier.general is None:
        return Remainder(0, 0, 0, 0)
    richest = evidence.richest()
    scores = classifier.mean_weights(classifier.weights(richest))
    least, most = (
        (scores <= np.quantile(scores, _ENDS)) * 1.0,
        (scores >= np.quantile(scores, 1 - _ENDS)) * 1.0,
    )
    key = np.argsort(-classifier.keyness(richest) * classifier.uses(richest), kind="stable")[:_KEY_WORDS]
    mentions = _without_commonest(classifier.mentions) if searched else classifier.mentions
    expected = classifier.general[: mentions.shape[1]] * (least @ classifier.lengths)
    weighted = mentions @ classifier.lexicon.values
    density = weighted / classifier.sizes
    return Remainder(
        _typical_ratio(least @ mentions, expected, 0.5),
        float(least @ weighted / (expected @ classifier.lexicon.values)),
        np.average(density, weights=least) / (np.average(density, weights=most) or 1),
        _typical_ratio(classifier.uses(least)[key], classifier.uses(most)[key], 1),
    )


def _without_commonest(mentions: sparse.csr_array) -> sparse.csr_array:
    """The term that a text was found by shows nothing."""
    cells = mentions.tocoo(copy=True)
    cells.data[cells.col == np.ravel(mentions.argmax(axis=1))[cells.row]] = 0
    return cells.tocsr()


def _typical_ratio(counts: Floats, others: Floats, smoothing: float) -> float:
    return float(np.exp(np.log((counts + smoothing) / (others + smoothing)).mean()))
