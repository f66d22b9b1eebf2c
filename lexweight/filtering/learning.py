"""Learning a theme from a lexicon and unlabelled texts: a linear classifier, trained on chosen examples.

Constants were set on the labelled corpora of docs/figures.md, and on the mixtures that `size` names.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from lexweight.common.arrays import Floats
from lexweight.common.errors import InputError, NoEvidenceError
from lexweight.filtering.classifier import Classifier
from lexweight.filtering.cut import find_cut, find_gap
from lexweight.filtering.examples import Evidence, choose_examples
from lexweight.filtering.size import estimate_size, remainder_of
from lexweight.filtering.theme import PADDING, Theme, ThemeScorer
from lexweight.lexicons.lexicon import Lexicon
from lexweight.settings.filtering import Contrast
from lexweight.text.language import Language
from lexweight.text.stream import TokenStream, tokenize
from lexweight.weighing.weigh import weigh
from lexweight.weighing.weighted import WeightedLexicon
from lexweight.weighing.weights import Weights

_FEWEST_HITS = 10  # texts with a term; from fewer, only their own wording would be learned
_LEAST_SCORE = 0.001  # of a seed that weighing found nothing for
_WORDS = 3_000  # that are learned; all of them rank no better, and 1,000 lose 0.004 of average precision
# The say of regression beside naive Bayes, by the number of terms. More trades recall for precision.
_LEXICON_SIZES, _REGRESSION_SAY = (15, 300), (0, 1.5)
_LEAST_PROSE = 1 / 3  # of the examples' share of function words
_LEAST_CUT = 0.15  # of the examples' mean weight, so that a text with no known word never passes
_EXAMPLE_LOG_ODDS = 5  # an average example scores 0.99, and few texts reach 1 and tie
_SHORT_TEXT = 25  # content words; a limit on weights costs dmoz up to 0.05 of average precision
_GENERAL_CUT = 0.2  # where all are on theme, it is this far from general language to those that hold a term
_WEIGHT_DECIMALS = 2

_ALL_ON_THEME = (
    "Nearly all the documents seem to be on the theme, so it was learned against general language, and most "
    "of them pass."
)
_MORE_ON_THEME = (
    "Even the documents least like the theme use its terms many times as often as general language does, so "
    "they may all be from its field. The cut keeps the part that is closest to the terms."
)
_OTHER_CONTRAST = {
    _ALL_ON_THEME: " If the terms are for a part of their field, give --contrast input.",
    _MORE_ON_THEME: " If you meant the whole field, give --contrast general.",
}


class Learned(NamedTuple):
    theme: Theme
    note: str = ""  # what the user should know, if it could not be learned in the usual way


def weigh_seeds(seeds: Lexicon, weigh: Callable[[Lexicon], WeightedLexicon]) -> Weights:
    """Their cohesion weights, or equal ones if no seed finds another. None is left out."""
    if len(seeds.terms) > 1:
        with suppress(NoEvidenceError):
            return Weights.earned(weigh(seeds), _LEAST_SCORE)
    return Weights.equal(seeds)


def learn_from_sample(
    seeds: Lexicon, weights: Weights | None, texts: list[str], language: Language, contrast: Contrast
) -> Learned:
    how: Any = {"language": language.code, "cache": language.cache, "categories": False, "check_texts": False}
    weights = weights or weigh_seeds(seeds, partial(weigh, corpus=[{"text": text} for text in texts], **how))
    theme, note = learn_theme(weights, tokenize(texts, language), language, contrast)
    return Learned(theme, note + _OTHER_CONTRAST.get(note, ""))


def learn_theme(
    lexicon: Weights,
    stream: TokenStream,
    language: Language,
    contrast: Contrast = "auto",
    searched: bool = False,
) -> Learned:
    """With `searched`, some of the texts are there because they hold a term."""
    classifier = Classifier(lexicon, stream, language)
    if contrast == "general" and classifier.general is None:
        raise InputError(f"There is no list of word frequencies for {language.code!r}. Leave out --contrast.")
    evidence = Evidence(classifier)
    hits = int(evidence.hits.sum())
    if not hits:
        raise NoEvidenceError(
            f"None of {len(stream.lengths):,} documents holds a term, so there is nothing to learn from. "
            f"Check that both are in the language {language.code!r} (--language), or add commoner terms."
        )
    if hits >= _FEWEST_HITS and (learned := _learn(classifier, evidence, contrast, searched)):
        return learned
    weights = np.concatenate([evidence.weights, np.zeros(len(classifier.words))])
    theme = _theme(classifier, weights, evidence.hits, lambda _: 0)
    assert theme
    return Learned(
        theme,
        f"{hits:,} of {len(classifier.rows):,} distinct documents hold a term, and they give too little to "
        "learn from, so the terms alone give the scores. Add commoner terms, or more documents.",
    )


def _learn(classifier: Classifier, evidence: Evidence, contrast: Contrast, searched: bool) -> Learned | None:
    size, hits = estimate_size(classifier, evidence), evidence.hits
    examples = choose_examples(classifier, evidence, size)
    if not examples.any():
        return None
    weights = _weights(classifier, evidence.targets(examples))
    cut, means = partial(find_cut, examples=examples, size=size), classifier.mean_weights(weights)
    remainder, has_gap = remainder_of(classifier, evidence, searched), find_gap(means, examples) is not None
    is_auto = contrast == "auto"
    if contrast == "general" or (is_auto and remainder.is_on_theme(has_gap)):
        # Every text with a term is then an example, and the chosen ones have half the say.
        weights = classifier.keyness(hits + examples * hits.sum() / examples.sum())
        theme = _theme(classifier, weights, hits, lambda means: _GENERAL_CUT * means @ hits / hits.sum())
        return None if theme is None else Learned(theme, _ALL_ON_THEME if is_auto else "")
    rejected = means < cut(means)
    # A word that is not listed weighs 0, so that must be the mean off the theme, or length would count.
    weights -= (means @ rejected) / (classifier.mean_weights(np.ones(len(weights))) @ rejected or 1)
    if np.median(classifier.sizes) - PADDING > _SHORT_TEXT:
        # One word alone must not pass a text, however short. Among short texts it is all there is to go by.
        means = classifier.mean_weights(weights)
        weights = _limited(weights, PADDING * max(cut(means), _LEAST_CUT * means @ examples / examples.sum()))
    theme = _theme(classifier, weights, examples, cut)
    note = _MORE_ON_THEME if is_auto and remainder.is_doubtful(has_gap) else ""
    return None if theme is None else Learned(theme, note)


def _weights(classifier: Classifier, targets: Floats) -> Floats:
    weights = classifier.weights(targets)
    # Naive Bayes reaches beyond the examples, as a few seeds need. A whole lexicon says where its theme ends,
    # and regression keeps to that.
    say = np.interp(np.log(len(classifier.queries)), np.log(_LEXICON_SIZES), _REGRESSION_SAY)
    if not say:
        return weights
    sharper = classifier.regression(targets)
    spread, sharper_spread = (classifier.mean_weights(own).std() for own in (weights, sharper))
    return np.asarray(weights + sharper * say * spread / (sharper_spread or 1))


def _limited(weights: Floats, limit: float) -> Floats:
    """Those over half the limit are pressed together under it, and keep their order."""
    half, heaviest = limit / 2, weights.max()
    if not 0 < limit < heaviest:
        return weights
    return np.where(weights > half, np.interp(weights, (half, heaviest), (half, limit)), weights)


def _theme(
    classifier: Classifier, weights: Floats, examples: Floats, choose_cut: Callable[[Floats], float]
) -> Theme | None:
    """With the words that matter most, scaled so that the cut scores 0.5. None if no example passes."""
    terms, words = np.split(weights, [len(classifier.queries)])
    # A term that the sample lacks may still be in other texts.
    is_seen = classifier.mentions.sum(axis=0) > 0
    usual = max(np.median(terms[is_seen]), 0) * classifier.lexicon.values / classifier.lexicon.values.mean()
    terms = np.where(is_seen, terms, np.minimum(usual, terms.max())) * list(map(bool, classifier.queries))
    uses = classifier.uses(examples + examples.mean())[len(terms) :]
    chosen = np.sort(np.argsort(-np.abs(words) * np.sqrt(uses), kind="stable")[:_WORDS]).tolist()

    def scaled(scale: float) -> Theme:
        own, learned = (np.round(part * scale, _WEIGHT_DECIMALS).tolist() for part in (terms, words))
        return Theme(
            terms=tuple(zip(classifier.lexicon.terms, own, strict=True)),
            words=tuple((classifier.words[word], learned[word]) for word in chosen if learned[word]),
            function_words=classifier.function_words,
            intercept=0,
            least_prose=0,
            language=classifier.language.code,
        )

    totals = ThemeScorer(scaled(1), classifier.language).totals(classifier.stream)
    means = totals.mean_weight[classifier.rows]
    top = float(np.average(means, weights=examples))
    cut = max(choose_cut(means), _LEAST_CUT * top)
    if top <= cut:
        return None
    scale = _EXAMPLE_LOG_ODDS / (top - cut)
    prose = (examples @ totals.function_words[classifier.rows]) / (examples @ totals.words[classifier.rows])
    intercept, least_prose = (round(float(x), _WEIGHT_DECIMALS) for x in (-cut * scale, _LEAST_PROSE * prose))
    return replace(scaled(scale), intercept=intercept, least_prose=least_prose)
