"""The documents that a lexicon's searches have found so far, and the search for more."""

from collections.abc import Hashable, Iterator, Sequence
from itertools import islice

import numpy as np
from scipy import sparse

from lexweight.bootstrapping.sites import Sites
from lexweight.bootstrapping.tuples import draw
from lexweight.filtering.lexicon_scores import LexiconScorer
from lexweight.search.source import Source
from lexweight.text.documents import tokenize_documents
from lexweight.text.language import Language
from lexweight.text.phrases import Query, spell, term_queries
from lexweight.text.stream import TokenStream
from lexweight.weighing.best_results import Found, best_results, identity
from lexweight.weighing.weighted import WeightedLexicon

_FIRST_WAVE = 10  # queries, as many as BootCaT sends by default
_WAVE_GROWTH = 1.5  # so that a large corpus needs few waves, and the last wastes a third at most
_FEW_NEW = 0.1  # share of the hits asked for that are new, below which tuples are too long for the source


class Pool:
    def __init__(self, source: Source, seed: int, sites: Sites) -> None:
        self.source, self.sites = source, sites
        self.found: dict[Hashable, Found] = {}
        self.barred: set[Hashable] = set()  # found too, but on sites that are not allowed
        self.asked: dict[frozenset[str], int] = {}  # each query's phrases -> the hits asked for
        self.refused: dict[str, str] = {}  # query -> why
        self._random = np.random.default_rng(seed)

    def __len__(self) -> int:
        return len(self.found)

    def take_results(self, weighted: WeightedLexicon, depth: int, most: int) -> None:
        """What weighing has fetched costs no further request."""
        findings = weighted.findings
        for forms in term_queries(findings.terms, findings.language):
            self.asked |= {_key(query): depth for query in forms if _key(query) not in self.asked}
        self.refused |= findings.failures
        for found in best_results(weighted, most).values():
            self._add(found)

    def search_heaviest(self, scorer: LexiconScorer, count: int, depth: int) -> None:
        order = np.argsort(-scorer.weights.values, kind="stable").tolist()
        self._search([scorer.queries[term][0] for term in order if scorer.queries[term]][:count], depth)

    def stream(self, language: Language) -> TokenStream:
        return tokenize_documents((hit for hit, _ in self.found.values()), language)

    def waves(
        self, scorer: LexiconScorer, size: int, depths: Sequence[int], seen_in: sparse.csr_array | None
    ) -> Iterator[None]:
        """Search for one more batch of tuples at each step, until the source has no more.

        When tuples bring little, shorter ones follow. Single terms are asked for each of `depths` in turn.
        """
        stages = [*((own, depths[0]) for own in range(size, 1, -1)), *((1, depth) for depth in depths[1:])]
        for own, depth in stages:
            drawn = draw(scorer, own, self._random, seen_in)
            fresh = (query for query in drawn if self.asked.get(_key(query), 0) < depth)
            count = _FIRST_WAVE
            while queries := list(islice(fresh, count)):
                new = self._search(queries, depth)
                yield
                if own > 1 and new < _FEW_NEW * depth * len(queries):
                    break
                count = int(count * _WAVE_GROWTH)

    def _search(self, queries: Sequence[Query], depth: int) -> int:
        """Returns how many documents were new."""
        before = len(self)
        results = self.source.search(queries, depth)
        for place, (query, texts) in enumerate(zip(queries, results.ranked, strict=True)):
            self.asked[_key(query)] = depth
            if place in results.failures:
                self.refused[spell(query)] = results.failures[place].reason
            for text in texts.tolist():
                # A tuple says more of the document than one term does.
                self._add(Found(results.hits[text], spell(query)), name_query=len(query) > 1)
        return len(self) - before

    def _add(self, found: Found, name_query: bool = False) -> None:
        key = identity(found.hit)
        if not self.sites.admit(found.hit.url):
            self.barred.add(key)
        elif key not in self.found or name_query:
            self.found[key] = self.found.get(key, found)._replace(query=found.query)


def _key(query: Query) -> frozenset[str]:
    return frozenset(phrase.text for phrase in query)
