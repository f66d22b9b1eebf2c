"""Searching for the terms of lexicons, and turning what comes back into evidence."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from scipy import sparse

from lexweight.arrays import Integers, ranges
from lexweight.cohesion.evidence import Evidence
from lexweight.document import titled
from lexweight.lexicon import Lexicon, Term
from lexweight.search.source import Hit, Hits, Results, Source
from lexweight.text.concordance import Line, concordance
from lexweight.text.frequency import term_frequencies
from lexweight.text.language import Language
from lexweight.text.matcher import Occurrences
from lexweight.text.mentions import mentions, nested, tally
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
        return range(
            *np.searchsorted(self.evidence.term, np.array([term, term + 1], self.evidence.term.dtype))
        )

    def hit(self, row: int) -> Hit:
        return self.texts[int(self.evidence.text[row])]

    def line(self, row: int, width: int = 60) -> Line:
        """The hit's own term in its context."""
        text, hit = self.evidence.text[row], self.hit(row)
        found = self.mentions[
            slice(*np.searchsorted(self.mentions.text, np.array([text, text + 1], np.int32)))
        ]
        own = np.flatnonzero(found.phrase == self.evidence.term[row])
        # The body shows more of a term's use than the title does.
        in_body = own[found.start[own] >= len(self.language.tokens(titled(hit.title, "")))]
        shown = (in_body if len(in_body) else own)[0]
        start, size = int(found.start[shown]), int(found.size[shown])
        return concordance(titled(hit.title, hit.text), start, size, self.language, width)


def gather(lexicons: Sequence[Lexicon], source: Source, language: Language, depth: int) -> Iterator[Findings]:
    """Search once for the terms of all the lexicons; then give each one's findings, as if it were alone."""
    # Sorted, so that not even rounding depends on the order of the file.
    terms = [sorted(lexicon.terms, key=lambda term: term.label) for lexicon in lexicons]
    queries = [term_queries(own, language) for own in terms]
    distinct = dict.fromkeys(chain.from_iterable(chain.from_iterable(queries)))
    numbers = {query: number for number, query in enumerate(distinct)}
    results = source.search(list(numbers), depth)
    for own_terms, own_queries in zip(terms, queries, strict=True):
        answers = [[numbers[query] for query in forms] for forms in own_queries]
        failures = {
            term.label: results.failures[answer].reason
            for term, own in zip(own_terms, answers, strict=True)
            for answer in own
            if answer in results.failures
        }
        kept = [place for place, term in enumerate(own_terms) if term.label not in failures]
        ranked = [
            _merge([results.ranked[answer] for answer in answers[place]], results, depth) for place in kept
        ]
        evidence, found = _evidence([own_queries[place] for place in kept], ranked, results, language)
        yield Findings(
            [own_terms[place] for place in kept], failures, evidence, results.hits, found, language
        )


def _merge(rankings: list[Integers], results: Results, depth: int) -> Integers:
    """The results of a term's forms as one list: each document at its best rank."""
    if len(rankings) < 2:
        return rankings[0] if rankings else np.empty(0, np.int32)
    ranks = np.concatenate([np.arange(len(texts)) for texts in rankings])
    texts = np.concatenate(rankings)[np.argsort(ranks, kind="stable")]
    _, firsts = np.unique(results.documents[texts], return_index=True)
    return texts[np.sort(firsts)[:depth]]


def _evidence(
    queries: list[list[Query]], ranked: list[Integers], results: Results, language: Language
) -> tuple[Evidence, Occurrences]:
    shape = (len(results.lengths), len(queries))
    term = np.repeat(np.arange(len(ranked), dtype=np.int32), [len(texts) for texts in ranked])
    text = np.concatenate([np.empty(0, np.int32), *ranked])
    is_hit = np.zeros(shape[0], bool)
    is_hit[text] = True
    found = mentions(
        queries, results.phrases, results.occurrences[np.flatnonzero(is_hit[results.occurrences.text])]
    )
    counts = tally(found.text, found.phrase, shape)

    # Search proposes and the matcher confirms: a service may return `who` for `WHO`, or drop the quotes.
    own = _cells(counts, text, term)
    term, text, own = term[own > 0], text[own > 0], own[own > 0]
    sizes = np.bincount(term, minlength=len(queries))
    votes = counts[text] - _nested_mentions(found, term, text, own, shape)
    family = _families(queries)
    votes.data[family.take(votes.indices) == np.repeat(family.take(term), np.diff(votes.indptr))] = 0
    votes.eliminate_zeros()
    rank = ranges(np.zeros_like(sizes), sizes)
    return Evidence(
        term, rank, text, results.lengths[text], votes, family, term_frequencies(queries, language)
    ), found


def _nested_mentions(
    found: Occurrences, term: Integers, text: Integers, own: Integers, shape: tuple[int, int]
) -> sparse.csr_array:
    """For each hit, the mentions of other terms that are just its own term's words over again.

    `star` inside `neutron star` is no vote for that term. Nor is `neutron star` one for `star`,
    unless the text also has `star` on its own.
    """
    row_of = sparse.csr_array((np.arange(1, len(term) + 1, dtype=np.int32), (text, term)), shape=shape)
    inner, outer = nested(found)
    inner_row, outer_row = (
        _cells(row_of, found.text[side], found.phrase[side]) - 1 for side in (inner, outer)
    )
    enclosed = np.unique(inner[inner_row >= 0], return_index=True)[1]
    never_alone = np.append(
        np.bincount(inner_row[inner_row >= 0][enclosed], minlength=len(term)) == own, False
    )
    around = never_alone[inner_row]
    rows = np.concatenate([outer_row[outer_row >= 0], inner_row[around]]).astype(np.int64)
    pairs = np.unique(rows * len(found) + np.concatenate([inner[outer_row >= 0], outer[around]]))
    rows, mention = np.divmod(pairs, max(len(found), 1))
    return tally(rows.astype(np.int32), found.phrase[mention], (len(term), shape[1]))


def _cells(matrix: sparse.csr_array, rows: Integers, columns: Integers) -> Integers:
    return np.asarray(matrix[rows, columns]) if len(rows) else np.empty(0, np.int32)


def _families(queries: list[list[Query]]) -> Integers:
    """Terms that differ only by inflection share a number."""
    numbers: dict[object, int] = {}
    keys = [
        tuple((word.lemma, word.capitals) for word in forms[0][0].words) if forms else place
        for place, forms in enumerate(queries)
    ]
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int32)
