"""Searching for the terms of lexicons, and keeping what came back."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from lexweight.arrays import Integers
from lexweight.cohesion.evidence import Evidence
from lexweight.collect.votes import count_votes
from lexweight.lexicon import Lexicon, Term
from lexweight.search.source import Hit, Hits, Results, Source
from lexweight.text.concordance import Line, concordance
from lexweight.text.language import Language
from lexweight.text.matcher import Occurrences
from lexweight.text.phrases import Query, term_queries


@dataclass(frozen=True)
class Findings:
    """A lexicon's evidence, with the way back from its numbers to terms and texts."""

    terms: Sequence[Term]  # as the evidence numbers them; without those that failed
    failures: Mapping[str, str]  # label -> why the service refused it
    evidence: Evidence
    texts: Hits  # by the numbers in `evidence.text`
    mentions: Occurrences  # of the terms, in those texts
    language: Language

    def rows(self, term: int) -> range:
        """A term's hits, as rows of the evidence."""
        # In the array's own type, or numpy would convert all of it for each look-up.
        return range(
            *np.searchsorted(self.evidence.term, np.array([term, term + 1], self.evidence.term.dtype))
        )

    def hit(self, row: int) -> Hit:
        return self.texts[int(self.evidence.text[row])]

    def line(self, row: int) -> Line:
        """The hit's own term in its context."""
        hit, mention = self.hit(row), self.shown_mentions[row]
        start, size = int(self.mentions.start[mention]), int(self.mentions.size[mention])
        return concordance(hit.title, hit.text, start, size, self.language)

    @cached_property
    def shown_mentions(self) -> Integers:
        """For each hit, a mention of its term: the second if any, as the first is often in the title."""
        evidence, found = self.evidence, self.mentions
        hits = evidence.text.astype(np.int64) * evidence.terms + evidence.term
        keys = found.text.astype(np.int64) * evidence.terms + found.phrase
        order = np.argsort(keys, kind="stable")
        first, end = np.searchsorted(keys[order], [hits, hits + 1])
        shown: Integers = order[np.minimum(first + 1, end - 1)]
        return shown


def gather(lexicons: Sequence[Lexicon], source: Source, language: Language, depth: int) -> Iterator[Findings]:
    """Search once for the terms of all the lexicons; then give each one's findings, as if it were alone."""
    # Sorted, so that not even rounding depends on the order of the file.
    terms = [sorted(lexicon.terms, key=lambda term: term.label) for lexicon in lexicons]
    queries = [term_queries(own, language) for own in terms]
    numbers: dict[Query, int] = {}
    answers = [
        [[numbers.setdefault(form, len(numbers)) for form in forms] for forms in own] for own in queries
    ]
    results = source.search(list(numbers), depth)
    del numbers  # large, and a generator would keep it to the end
    for own_terms, own_queries, own_answers in zip(terms, queries, answers, strict=True):
        failures = {
            term.label: results.failures[answer].reason
            for term, forms in zip(own_terms, own_answers, strict=True)
            for answer in forms
            if answer in results.failures
        }
        kept = [term.label not in failures for term in own_terms]
        ranked = [_merge(forms, results, depth) for forms in compress(own_answers, kept)]
        evidence, found = count_votes(list(compress(own_queries, kept)), ranked, results, language)
        yield Findings(list(compress(own_terms, kept)), failures, evidence, results.hits, found, language)


def _merge(answers: list[int], results: Results, depth: int) -> Integers:
    """The results of a term's forms as one list: each document at its best rank."""
    if len(answers) < 2:
        return results.ranked[answers[0]] if answers else np.empty(0, np.int32)
    rankings = [results.ranked[answer] for answer in answers]
    ranks = np.concatenate([np.arange(len(texts)) for texts in rankings])
    texts = np.concatenate(rankings)[np.argsort(ranks, kind="stable")]
    _, firsts = np.unique(results.documents[texts], return_index=True)
    return texts[np.sort(firsts)[:depth]]
