"""Searching for the terms of lexicons, and keeping what came back."""

from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from lexweight.arrays import Integers
from lexweight.collect.votes import count_votes
from lexweight.lexicon import Lexicon
from lexweight.search.source import Results, Source
from lexweight.text.language import Language
from lexweight.text.phrases import Query, term_queries
from lexweight.weighted import Findings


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
