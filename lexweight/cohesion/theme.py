"""How precise each term is for its theme: by the company in its results, and by contrast with other texts."""

from functools import cached_property

import numpy as np
from scipy import sparse

from lexweight.cohesion.evidence import Evidence
from lexweight.common.arrays import Flags, Floats, Integers, group_sizes

ENOUGH_RESULTS = 5  # with fewer, a term is `thin`: rare is not off theme
TINY = 1e-9  # keeps a ratio defined where there is no evidence
BEST = 0.9  # the quantile that stands for the best terms
_B = 0.75  # how far a text's length counts against it: BM25's usual constant


class Theme:
    """The evidence, read in a few rounds that judge the results by the terms and the terms by the results.

    The constants were set on the labelled corpora and real lexicons of docs/figures.md. They belong to the
    class, so that the tests and `benchmarks/ranking.py` can turn each idea off.
    """

    HALVING_RANK = 10.0  # a result at this rank counts half as much as the first
    UBIQUITOUS = 0.02  # a term that is in more than this share of all results says less about each
    BAR = 2.0  # a result is on theme at this many times the mean density,
    ORDINARY = 0.3  # or at less, if general language would give under this share of the mentions
    LOWEST_BAR = 0.2  # in a corpus wholly on theme, where any company will do
    STEEPNESS = 3  # of the step from off theme to on
    ROUNDS = 3
    DOUBT = 25.0  # about how many results it takes to show that a term is always on theme
    # A corpus is general if it has the lower share of its theme's keyness, and wholly on theme at the higher.
    # Four general corpora gave up to 0.55, and their categories alone from 0.63, most of them over 0.78.
    GENERAL, SPECIALISED = 0.55, 0.78
    CONTRAST = 100.0  # general language stands in for off-theme texts of this many times the corpus's size
    RARE = 1e-5  # of general language; much of a rarer word's use there is on its own theme anyway
    DETACHED = 0.05  # a term with this much of the median centrality is half believed
    DAMPING = 0.5  # of the walk: less ranks clean lexicons worse, and more lets strays in

    def __init__(self, evidence: Evidence) -> None:
        """The evidence must hold at least one vote."""
        self.evidence, self.present = evidence, evidence.present()
        self.discount = self.rank_discount(evidence.rank)  # of each hit
        self.seen: Floats = evidence.by_term() @ self.discount  # each term's results, so discounted
        # Terms by hits: multiply by it to average over each term's results.
        self.average = evidence.by_term(self.discount / self.seen[evidence.term])
        self.share: Floats = 1 / group_sizes(evidence.family)  # a term's forms share a vote
        self.voice = np.minimum(self.seen, ENOUGH_RESULTS) * self.share  # the same for all but the thin terms
        self._hit_shares = self.share[evidence.term]
        self.spread: Floats = self.present.T @ self._hit_shares / self._hit_shares.sum()  # over all results
        self._idf = self.share / np.sqrt(self.UBIQUITOUS + self.spread)
        self._length_norm = length_norm(
            evidence.length, np.average(evidence.length, weights=self._hit_shares)
        )
        self._bar = self.BAR * min(self._ordinary_share() / self.ORDINARY, 1)
        self.specialisation = self._specialisation()
        self._bar = min(self._bar, self.BAR * (self.LOWEST_BAR / self.BAR) ** self.specialisation)
        self.contrast = self._contrast()

        # How often a typical term is alone in its results.
        self.bare = self.quantile(self.average @ self.is_bare, 0.5, self.voice)
        strength = self.contrast
        for _ in range(self.ROUNDS):
            self.density = self._density(strength, self._bar)  # what each term adds to a text, over the bar
            self.degree = self._degree(self.density)  # how far each hit is on theme; 0.5 just clears the bar
            on_theme = self.average @ self.degree
            # How often the best terms' results show that they are on theme.
            self.recall = self.quantile(on_theme, BEST) + TINY
            self.precision = self.precision_of(on_theme * self.seen, self.seen)
            # Never quite 0: the only term in another's results may find nothing itself.
            strength = self.precision * self.trust(self.precision, self.seen) + TINY

    def quantile(self, values: Floats, level: float, weights: Floats | None = None) -> float:
        """Over the terms: by default each by its results, so that no lucky one sets it."""
        weights = self.seen * self.share if weights is None else weights
        return float(np.quantile(values, level, weights=weights, method="inverted_cdf"))

    @classmethod
    def rank_discount(cls, rank: Integers) -> Floats:
        return 1 / (1 + rank / cls.HALVING_RANK)

    @property
    def is_bare(self) -> Flags:
        return np.asarray(np.diff(self.present.indptr) == 0)

    @property
    def prior(self) -> float:
        """On-theme results credited to every term: many where a lack of company says little."""
        return self.bare / (1 - self.bare + TINY) + self.specialisation + TINY

    def precision_of(self, on_theme: Floats, seen: Floats) -> Floats:
        """The share of a term's results that are on theme, where the best terms have about 1."""
        return np.asarray((on_theme + self.prior) / (seen * self.recall + self.prior) * (seen > 0))

    def trust(self, precision: Floats, seen: Floats) -> Floats:
        """What contrast and doubt leave of a precision. The higher it is, the more results it takes."""
        estimate = precision * self.recall * self.contrast
        return np.asarray(self.contrast * np.sqrt(seen / (seen + self.DOUBT * estimate**2 + TINY)))

    @cached_property
    def graph(self) -> sparse.csr_array:
        """`[i, j]`: the share of term i's results that hold term j."""
        return self.average @ self.present

    @cached_property
    def attachment(self) -> Floats:
        """Near 1 for the main theme and all its subfields, near 0 for strays that find only one another."""
        counted = np.unique(self.evidence.family, return_index=True)[1]
        counted = counted[self.seen[counted] > 0] if self.seen[counted].any() else counted
        centrality = np.ones(self.evidence.terms)
        for _ in range(8):  # steps toward the graph's leading eigenvector, which lives on the main theme
            centrality = self.graph @ (centrality * self.share) + TINY
            # By the median, so that a small, tight clique cannot make all the rest look detached.
            centrality /= np.median(centrality[counted])
        # A few results with no company show little, and less where that is usual.
        centrality += max(self.DETACHED, self.bare) * self.prior / (self.seen + TINY)
        return np.asarray(centrality**2 / (centrality**2 + self.DETACHED**2))

    def _density(self, strength: Floats, bar: float) -> Floats:
        weight = strength * self._idf
        mean = np.average(self.present @ weight / self._length_norm, weights=self._hit_shares)
        return np.asarray(weight / (bar * mean))

    def _degree(self, density: Floats) -> Floats:
        odds = (self.present @ density / self._length_norm) ** self.STEEPNESS
        return np.asarray(odds / (1 + odds))

    def _ordinary_share(self) -> float:
        """The mentions that as much general language would have, over those in the results."""
        evidence = self.evidence
        if evidence.usage.general is None:
            return 1
        expected = evidence.usage.general @ self.share * (evidence.length @ self._hit_shares)
        return float(expected / (evidence.mentions.T @ self._hit_shares @ self.share)) + TINY

    def _specialisation(self) -> float:
        """From 0 for a general corpus to 1 for one that is wholly on theme, and so gives no contrast itself.

        The theme's terms are commoner in its results than in general language. Part of that is their
        *keyness* in the corpus, and the rest their *lift* from the corpus to the results.
        """
        evidence, usage = self.evidence, self.evidence.usage
        if usage.general is None:
            return 0
        if not usage.whole:  # all that is known of the source is how far its results are from ordinary text
            return max(1 - self._bar, 0)
        rate = (usage.occurrences + TINY) / usage.tokens
        judged = self.share * (evidence.results >= ENOUGH_RESULTS) + TINY * evidence.results
        keyness = np.average(np.log(rate / usage.general), weights=judged)
        # The core of the theme, as far as it is known yet: terms that are both key and in company.
        precision = self.average @ self._degree(self._density(np.ones(evidence.terms), self.BAR))
        core = judged * np.sqrt(rate / (rate + self.CONTRAST * usage.general)) * precision
        tokens = core * (self.average @ evidence.length)
        in_results = evidence.mentions.T @ (self.average.T @ core) / (tokens.sum() - tokens + TINY)
        # By the root of the rate, or a clique of rare terms would set it.
        lift = np.log(max(np.average(in_results / rate, weights=core * np.sqrt(rate)), 1))
        in_corpus = keyness / (keyness + lift) if keyness > 0 else 0
        return float(np.clip((in_corpus - self.GENERAL) / (self.SPECIALISED - self.GENERAL), 0, 1))

    @cached_property
    def elsewhere(self) -> Floats | None:
        """Each term's rate in the off-theme texts that the corpus lacks, if it lacks any that are known."""
        usage = self.evidence.usage
        if usage.reference is not None:  # the user's own always counts
            return usage.reference
        if usage.general is None or not self.specialisation:
            return None
        return np.asarray(
            usage.general * np.sqrt(np.minimum(usage.general / self.RARE, 1)) * self.specialisation**2
        )

    def _contrast(self) -> Floats:
        """Each term's share of its occurrences that would be in the corpus, were those texts added to it."""
        usage = self.evidence.usage
        added = 0 if self.elsewhere is None else self.CONTRAST * self.elsewhere * usage.tokens
        return np.asarray((usage.occurrences + TINY) / (usage.occurrences + TINY + added))


def length_norm(length: Integers, mean: float) -> Floats:
    return 1 - _B + _B * length / mean
