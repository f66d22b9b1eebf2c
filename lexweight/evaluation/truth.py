"""What the judging half knows: each category's tf.idf lexicon, and each term's worth as a query for it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from lexweight.arrays import Flags, Floats, Integers
from lexweight.evaluation.measures import average_precision
from lexweight.evaluation.vocabulary import candidates
from lexweight.lexicon import Term
from lexweight.search.index import Index
from lexweight.search.local import LocalSource
from lexweight.text.language import Language
from lexweight.text.phrases import term_queries

FEWEST_TERMS = 20  # in a lexicon that is judged
_JUDGED_RESULTS = 100


@dataclass(frozen=True)
class Trial:
    """One category's lexicon with strays from the others mixed in, in order of spelling."""

    category: str
    terms: Sequence[Term]
    own: Flags  # not a stray
    tfidf: Floats
    worth: Floats  # average precision


class Judge:
    def __init__(self, index: Index, labels: Sequence[tuple[str, ...]], language: Language) -> None:
        self._source, self._language, self._size = LocalSource(index, language, {}), language, len(labels)
        self._members: dict[str, list[int]] = defaultdict(list)
        for number, own in enumerate(labels):
            for category in own:
                self._members[category].append(number)
        found = candidates(index, language)
        self._words, self._counts = found.words, found.counts
        self._idf = np.log(len(labels) / np.bincount(found.counts.indices, minlength=len(found.words)))

    def trials(
        self, categories: Sequence[str], most: int | None, size: int, random: np.random.Generator
    ) -> list[Trial]:
        """For those of the `most` first categories that have enough words. Strays come from them all."""
        lexicons = {category: self._lexicon(category, size) for category in categories}
        pool = np.unique(np.concatenate(list(lexicons.values())))
        mixed = {
            category: np.union1d(own, random.permutation(np.setdiff1d(pool, own))[: len(own) // 2])
            for category, own in sorted(islice(lexicons.items(), most))
            if FEWEST_TERMS <= len(own) < len(pool)
        }
        if not mixed:
            return []
        ranked = self._search(np.unique(np.concatenate(list(mixed.values()))))
        trials = []
        for category, words in mixed.items():
            members = self._members[category]
            relevant = np.bincount(members, minlength=self._size) > 0
            possible = min(len(members), _JUDGED_RESULTS)
            worth = np.array([average_precision(relevant[ranked[word]], possible) for word in words])
            terms = [Term(self._words[word]) for word in words]
            own = np.isin(words, lexicons[category])
            trials.append(Trial(category, terms, own, self._tfidf(category)[words], worth))
        return trials

    def _lexicon(self, category: str, size: int) -> Integers:
        """Its best words by tf.idf, of those that two of its documents share."""
        spread = np.bincount(self._counts[self._members[category]].indices, minlength=len(self._words))
        best = np.argsort(-self._tfidf(category), kind="stable")
        return best[spread[best] > 1][:size]

    def _tfidf(self, category: str) -> Floats:
        return np.asarray(self._counts[self._members[category]].sum(axis=0) * self._idf)

    def _search(self, words: Integers) -> dict[int, Integers]:
        """Each word's best documents."""
        queries = term_queries([Term(self._words[word]) for word in words], self._language)
        results = self._source.search([forms[0] for forms in queries], _JUDGED_RESULTS)
        return {word: results.documents[texts] for word, texts in zip(words, results.ranked, strict=True)}
