"""One search for the labels of lexicons, and the evidence that its answers give for any choice of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

import numpy as np

from lexweight.cohesion.evidence import Evidence, Usage
from lexweight.common.arrays import Floats, Integers
from lexweight.lexicons.lexicon import Term
from lexweight.search.copies import originals, without_copies
from lexweight.search.source import INFLECTED, Results, Source
from lexweight.text.frequency import term_frequencies
from lexweight.text.language import Language
from lexweight.text.matcher import Occurrences
from lexweight.text.mentions import mentions, tally
from lexweight.text.phrases import Query, label_queries
from lexweight.weighing.votes import count_votes

Forms = list[list[Query]]  # for each term, the queries that find it
_RAREST = 1e-12  # share of general language, for a term that has no query


class Counted(NamedTuple):
    evidence: Evidence
    mentions: Occurrences  # of the terms, in their results
    occurrences: Integers | None  # of each term in the whole corpus, if the source shows it
    documents: Integers | None  # that hold each


@dataclass(frozen=True)
class Answers:
    terms: Sequence[Term]  # without those that failed
    labels: Sequence[Mapping[str, list[Query]]]  # of each term, its own first
    failures: Mapping[str, str]  # a term's label -> why the service refused it
    language: Language
    depth: int
    results: Results
    reference: Results | None  # the same search in the user's reference documents
    numbers: Mapping[Query, int]  # each query's place in the results

    def count(self, forms: Forms, concepts: Integers | None = None) -> Counted:
        results, whole = self.results, self.results.corpus
        ranked = [self._merged([self.numbers[query] for query in own]) for own in forms]
        if not whole:  # a local corpus has left out its copies already
            ranked = without_copies(ranked, self._originals)
        found = mentions(forms, results.phrases, results.occurrences)
        counts: tuple[Integers | None, Integers | None] = None, None
        if whole:
            is_same = whole.occurrences is results.occurrences
            everywhere = found if is_same else mentions(forms, results.phrases, whole.occurrences)
            by_document = tally(
                everywhere.phrase, whole.documents[everywhere.text], (len(forms), whole.documents[-1] + 1)
            )
            counts = by_document.sum(axis=1), np.diff(by_document.indptr)
            used = _used(everywhere, whole.influence, len(forms))
            tokens = float(whole.lengths @ whole.influence)
        else:
            used, tokens = _used_unasked(found, ranked, results.lengths)
        general = self._general(forms)
        usage = Usage(used, tokens, whole is not None, general, self._in_reference(forms, general))
        concepts = np.arange(len(forms)) if concepts is None else concepts
        return Counted(*count_votes(forms, ranked, results, found, concepts, usage), *counts)

    @cached_property
    def _originals(self) -> Integers:
        return originals(self.results.stream, self.results.stream.bounds)

    def _merged(self, answers: list[int]) -> Integers:
        """The results of a term's forms as one list: each text at its best rank."""
        results = self.results
        if len(answers) < 2:
            return results.ranked[answers[0]] if answers else np.empty(0, np.int32)
        rankings = [results.ranked[answer] for answer in answers]
        ranks = np.concatenate([np.arange(len(texts)) for texts in rankings])
        texts = np.concatenate(rankings)[np.argsort(ranks, kind="stable")]
        _, firsts = np.unique(
            results.documents[texts] if results.per_document == 1 else texts, return_index=True
        )
        return texts[np.sort(firsts)[: self.depth]]

    def _general(self, forms: Forms) -> Floats | None:
        rates = term_frequencies(forms, self.language, INFLECTED)
        return None if rates is None else np.maximum(rates, _RAREST)

    def _in_reference(self, forms: Forms, general: Floats | None) -> Floats | None:
        if not self.reference or not (whole := self.reference.corpus):
            return None
        tokens = float(whole.lengths @ whole.influence)
        used = _used(mentions(forms, self.reference.phrases, whole.occurrences), whole.influence, len(forms))
        # A term that the reference lacks is as rare as general language says, and seen half a time at most.
        return np.asarray((used + (0.5 if general is None else np.minimum(general * tokens, 0.5))) / tokens)


def search_labels(
    lexicons: Sequence[Sequence[Term]],
    source: Source,
    language: Language,
    depth: int,
    reference: Source | None = None,
) -> Iterator[Answers]:
    """Search once for the terms of all the lexicons; then give each one's answers, as if it were alone."""
    # Sorted, so that not even rounding depends on the order of the file.
    terms = [sorted(own, key=lambda term: term.labels) for own in lexicons]
    labels = [label_queries(own, language) for own in terms]
    queries = dict.fromkeys(query for own in chain.from_iterable(labels) for query in chain(*own.values()))
    numbers = {query: number for number, query in enumerate(queries)}
    results = source.search(list(numbers), depth)
    in_reference = reference.search(list(numbers), 1) if reference else None
    for own_terms, own_labels in zip(terms, labels, strict=True):
        refused = {
            place: results.failures[numbers[query]].reason
            for place, own in enumerate(own_labels if results.failures else ())
            for query in chain(*own.values())
            if numbers[query] in results.failures
        }
        failures = {own_terms[place].label: reason for place, reason in refused.items()}
        kept = [place for place in range(len(own_terms)) if place not in refused]
        searched = [own_terms[place] for place in kept], [own_labels[place] for place in kept]
        yield Answers(*searched, failures, language, depth, results, in_reference, numbers)


def _used(found: Occurrences, influence: Floats, terms: int) -> Floats:
    return np.asarray(
        np.bincount(found.phrase, influence[found.text] * np.where(found.exact, 1, INFLECTED), terms)
    )


def _used_unasked(found: Occurrences, ranked: Sequence[Integers], lengths: Integers) -> tuple[Floats, float]:
    """Occurrences in the results of other terms, and their tokens: its own hold a term in any case."""
    text = np.concatenate([np.empty(0, np.int32), *ranked])
    term = np.repeat(np.arange(len(ranked)), [len(texts) for texts in ranked])
    finders = np.bincount(text, minlength=len(lengths))
    only_finder = np.where(finders == 1, np.bincount(text, term, len(lengths)), -1)
    unasked = found[np.flatnonzero(only_finder[found.text] != found.phrase)]
    # One more for the results that it has of its own.
    return _used(unasked, np.sign(finders).astype(float), len(ranked)) + 1, float(lengths @ np.sign(finders))
