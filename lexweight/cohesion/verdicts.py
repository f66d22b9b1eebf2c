"""Which terms are off theme and why, and which of their results are."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from lexweight.cohesion.theme import BEST, ENOUGH_RESULTS, TINY, Theme
from lexweight.common.arrays import Flags, Floats, Integers

# Set on the labelled corpora of docs/figures.md, for about one false alarm in fifteen of the best terms.
_LEAST_PRECISION = 0.347
_USUAL_EXCLUSIVITY = 0.6  # in a dictionary, where neighbouring categories share most terms' results
_LEAST_KEYNESS = 15.0  # in a corpus wholly on theme; its genre alone makes many a word a few times commoner
_SOME_KEYNESS = 2.0  # enough against the user's reference, which is of the same genre, or for a tied term
_TIE_RESULTS, _TIE_LIFT = 3, 15  # a tie: in this many of a term's results, and this much likelier there
_EVERYDAY_WORD = 2e-5  # of general language: about the 5,000 commonest words
_HARDLY, _ABOUT_HALF = 0.1, 0.45  # of its results on theme


class Verdict(IntEnum):
    TOO_FEW_RESULTS = 0
    ON_THEME = 1
    NOT_KEY = 2  # hardly commoner here than elsewhere
    EVERYDAY_RATE = 3  # the same, of a common word
    EVERYDAY_WORD = 4  # a common word whose results are about anything
    ANOTHER_SENSE = 5
    NO_TIES = 6


class Judgement(NamedTuple):
    verdicts: Integers  # of each term
    share: Floats  # of its results that are on theme
    keyness: Floats | None  # how many times commoner it is here than elsewhere, where that counts
    on_theme: Flags  # of each hit
    exclusivity: Floats | None  # in a dictionary, how far the other categories leave it its results

    @property
    def off_theme(self) -> Flags:
        return self.verdicts > Verdict.ON_THEME

    def is_off_theme(self, term: int) -> bool:
        return int(self.verdicts[term]) > Verdict.ON_THEME


def judge(theme: Theme, exclusivity: Floats | None = None) -> Judgement:
    """Two tests, by company and by keyness. Each gives a term a margin, which is under 1 if it fails."""
    evidence, usage = theme.evidence, theme.evidence.usage
    seen, company = _by_family(theme, theme.seen), _others_company(theme)
    share = _share_on_theme(theme, np.ones(len(theme.degree)), company)
    # First results count most, and there is one more that is off theme. Half on theme always passes.
    precision = _share_on_theme(theme, theme.discount, company) * seen / (seen + 1)
    if exclusivity is not None:
        precision *= np.minimum(exclusivity / _USUAL_EXCLUSIVITY, 1)
    by_company = np.maximum(precision / _LEAST_PRECISION, share / _ABOUT_HALF)
    keyness, by_keyness = None, np.full(evidence.terms, np.inf)
    if theme.elsewhere is not None:
        rate = _by_family(theme, usage.occurrences) / usage.tokens
        keyness = rate / _by_family(theme, usage.general if usage.reference is None else usage.reference)
        by_keyness = _keyness_margin(theme, rate / _by_family(theme, theme.elsewhere), by_company >= 1)

    everyday = np.zeros(evidence.terms, bool) if usage.general is None else usage.general > _EVERYDAY_WORD
    cases = {
        Verdict.TOO_FEW_RESULTS: evidence.results < ENOUGH_RESULTS,
        Verdict.ON_THEME: np.minimum(by_company, by_keyness) >= 1,
        Verdict.EVERYDAY_RATE: (by_keyness < by_company) & everyday,
        Verdict.NOT_KEY: by_keyness < by_company,
        Verdict.EVERYDAY_WORD: everyday,
        Verdict.NO_TIES: (theme.attachment < 0.5) | (share < _HARDLY),
    }
    verdicts = np.select(list(cases.values()), list(cases), Verdict.ANOTHER_SENSE)
    if keyness is not None:  # less the uses that it would have had in any text
        share = share * (1 - theme.specialisation * np.minimum(1 / (keyness + TINY), 1))
    return Judgement(verdicts, share, keyness, _results_on_theme(theme, share[evidence.term]), exclusivity)


def _by_family(theme: Theme, values: Floats | Integers | None) -> Floats:
    """Summed over each term's forms, so that `power` and `powers` get one verdict."""
    return np.bincount(theme.evidence.family, values)[theme.evidence.family].astype(float)


def _others_company(theme: Theme) -> Floats:
    """The share of the other terms' company that is not each term.

    A term cannot be its own company, and in a short list the head term is most of everyone else's.
    """
    given = _by_family(theme, theme.density * (theme.voice @ theme.graph))
    received = _by_family(theme, theme.voice * (theme.graph @ theme.density))
    return np.maximum(1 - given / (given @ theme.share - received + TINY), 0)


def _share_on_theme(theme: Theme, worth: Floats, company: Floats) -> Floats:
    """Of each term's results, each counted at its `worth`, where the best terms have 1."""
    hits = theme.evidence.by_term(worth)
    on_theme, results = _by_family(theme, hits @ theme.degree), _by_family(theme, hits.sum(axis=1))
    recall = theme.quantile(on_theme / (results + TINY), BEST) * company
    share = (on_theme + theme.prior) / (results * recall + theme.prior)
    return np.asarray(np.minimum(share, 1) * theme.attachment)


def _keyness_margin(theme: Theme, keyness: Floats, in_company: Flags) -> Floats:
    # A broad theme has little keyness all round, so no more is asked than a typical term has.
    usual = theme.quantile(keyness, 0.5) + TINY
    least = min(_LEAST_KEYNESS if theme.evidence.usage.reference is None else _SOME_KEYNESS, usual)
    # `Sun` is hardly commoner in astronomy than in the news, but the results of `Solar wind` show its sense.
    edges, passes = theme.graph.tocoo(), in_company & (keyness >= least)
    ties = passes[edges.row] & (edges.data >= _TIE_LIFT * theme.spread[edges.col])
    ties &= edges.data * theme.evidence.results[edges.row] >= _TIE_RESULTS
    is_tied = _by_family(theme, np.bincount(edges.col, ties, len(keyness))) > 0
    return keyness / np.where(is_tied, min(_SOME_KEYNESS, least), least)


def _results_on_theme(theme: Theme, share: Floats) -> Flags:
    """Those that clear the bar, and by Bayes's rule those that are likelier to have missed it by chance."""
    missed = np.where(theme.is_bare, theme.bare, np.maximum(1 - theme.recall - theme.bare, 0))
    return np.asarray((theme.degree >= 0.5) | (share * missed > 1 - share))
