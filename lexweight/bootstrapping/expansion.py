"""`expand`: terms that a lexicon's own results are full of, and that it lacks."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np

from lexweight.arrays import Floats
from lexweight.bootstrapping.listing import Listing
from lexweight.bootstrapping.pool import best_results
from lexweight.bootstrapping.termhood import key_terms
from lexweight.bootstrapping.theme import styled
from lexweight.bootstrapping.weights import Weights
from lexweight.collect.sources import open_source
from lexweight.document import titled
from lexweight.errors import NoEvidenceError
from lexweight.files import check_outputs, write_files
from lexweight.formats.cells import delimited
from lexweight.formats.lexicons import LexiconInput
from lexweight.lexicon import Term
from lexweight.pipeline import load_weighable, weigh_one
from lexweight.settings.bootstrapping import ExpandSettings
from lexweight.text.language import Language
from lexweight.text.phrases import term_queries
from lexweight.weighted import WeightedLexicon

_MOST_TEXTS = 20_000
_SHORTLIST = 15  # candidates compared with the lexicon for each one that is searched for
_SEARCHED = 2  # and searched for, for each one wanted
_PRIOR = 2  # terms' worth of doubt about what is typical of a lexicon
_LEAST_FIT = 0.5


class NewTerm(NamedTuple):
    term: str
    score: float  # when weighed with the lexicon, over the largest
    fit: float  # how full of the lexicon its results are, where the lexicon's own terms average 1
    results: int
    supporters: tuple[str, ...]  # the terms that vote for it most


def expand(lexicon: LexiconInput | WeightedLexicon, **options: Any) -> Listing[NewTerm]:
    """Terms to add to a lexicon, the likeliest first."""
    settings = ExpandSettings.of(options)
    given = load_weighable(lexicon.lexicon if isinstance(lexicon, WeightedLexicon) else lexicon, settings)
    paths = (settings.out / f"{given.name}.new.tsv",) if settings.writes else ()
    check_outputs(paths, [*filter(None, [given.path]), *settings.corpus])
    with open_source(settings, [given]) as source:
        weighted = weigh_one(source, given, settings)
        texts = [titled(hit.title, hit.text) for hit, _ in best_results(weighted, _MOST_TEXTS).values()]
        candidates = propose(texts, given.terms, weighted.findings.language, _SEARCHED * settings.top)
        together = weigh_one(source, replace(given, terms=(*given.terms, *candidates)), settings)
    passed = enumerate(confirmed(candidates, together, Weights.earned(weighted)), 1)
    # A term that fits less well than the lexicon's own moves down the list.
    terms = [row for _, row in sorted(passed, key=lambda own: own[0] / min(own[1].fit, 1))][: settings.top]
    if not terms:
        raise NoEvidenceError(
            f"{given}: its results have no new term that goes with it. Search a larger source."
        )
    table = [NewTerm._fields, *((*row[:-1], "; ".join(row.supporters)) for row in terms)]
    write_files(dict.fromkeys(paths, delimited(table, "\t")))
    return Listing(terms, paths)


def propose(texts: Sequence[str], known: Sequence[Term], language: Language, count: int) -> list[Term]:
    """The key terms of the texts that are no form of a known term, favouring those built like the known."""
    shortlist = list(islice(key_terms(texts, [], language), _SHORTLIST * count))
    terms = styled([candidate.term for candidate in shortlist], known)
    forms, known_forms = _lemmas(terms, language), _lemmas(known, language)
    taken = set(chain.from_iterable(known_forms))
    likeness = _likeness([own[0] for own in forms], [own[0] for own in known_forms])
    order = np.argsort(-likeness * [candidate.keyness for candidate in shortlist], kind="stable")
    new = {terms[place].label: terms[place] for place in order.tolist() if forms[place][0] not in taken}
    return list(new.values())[:count]


def confirmed(candidates: Sequence[Term], together: WeightedLexicon, given: Weights) -> list[NewTerm]:
    """The candidates whose results the given terms vouch for.

    Only those terms count, since candidates from one stray subject would vouch for one another.
    """
    weights = given.by_label()
    votes = np.array([weights.get(term.label, 0) for term in together.findings.terms])
    # A few lucky results prove little.
    fits = together.support @ votes / (together.findings.evidence.results + 5)
    # A given term lacks its own vote.
    fits /= (fits / np.maximum(1 - votes, 1e-9) @ votes) or np.inf
    return [
        NewTerm(
            row.term,
            round(row.score or 0, 6),
            round(float(fits[together.numbers[row.term]]), 6),
            row.results,
            tuple(label for label, _ in together.supporters(row.term, 5)),
        )
        for row in (together[term.label] for term in candidates)
        if row.rank and fits[together.numbers[row.term]] >= _LEAST_FIT
    ]


def _lemmas(terms: Sequence[Term], language: Language) -> list[list[tuple[str, ...]]]:
    """For each term, its forms."""
    return [
        [tuple(word.lemma for word in query[0].words) for query in forms] or [("",)]
        for forms in term_queries(terms, language)
    ]


def _likeness(candidates: Sequence[tuple[str, ...]], known: Sequence[tuple[str, ...]]) -> Floats:
    """How much commoner a candidate's length, first word and last word are among the known terms."""

    def traits(words: tuple[str, ...]) -> tuple[object, ...]:
        return len(words), ("first", words[0]), ("last", words[-1])

    here, there = (Counter(chain.from_iterable(map(traits, terms))) for terms in (known, candidates))
    scale = len(known) / max(len(candidates), 1)
    odds = {trait: (here[trait] + _PRIOR) / (count * scale + _PRIOR) for trait, count in there.items()}
    return np.array([math.prod(odds[trait] for trait in traits(words)) for words in candidates])
