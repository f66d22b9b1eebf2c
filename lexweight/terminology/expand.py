"""`expand`: terms that a lexicon's own results are full of, and that it lacks."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, Unpack

import numpy as np

from lexweight.common.arrays import Floats
from lexweight.common.errors import NoEvidenceError
from lexweight.common.inputs import LexiconInput
from lexweight.lexicons.categories import one_theme
from lexweight.lexicons.lexicon import Term
from lexweight.lexicons.writing import Sheet
from lexweight.search.opening import Origin
from lexweight.settings.keywords import ExpandOptions
from lexweight.settings.terminology import ExpandSettings
from lexweight.tables.frames import Columns, Listing
from lexweight.terminology.export import list_marks, render, term_sheet
from lexweight.terminology.key_terms import KeyTerm, key_terms
from lexweight.terminology.known_terms import KnownTerms
from lexweight.text.capitals import typed_in_capitals
from lexweight.text.language import Language
from lexweight.text.passages import titled
from lexweight.text.phrases import term_queries
from lexweight.text.wildcards import has_wildcard
from lexweight.weighing.best_results import best_results
from lexweight.weighing.weigh import load_weighable, weigh_one
from lexweight.weighing.weighted import WeightedLexicon
from lexweight.weighing.weights import Weights

_MOST_TEXTS = 20_000  # of the lexicon's results, the richest in its terms; this bounds time and memory
# Round numbers, which no script fits. `benchmarks/extraction.py` measures what they give together.
_SHORTLIST = 15  # candidates compared with the lexicon for each one that is searched for
_SEARCHED = 2  # and searched for, for each one wanted
_PRIOR = 2  # terms' worth of doubt about what is typical of a lexicon
_LUCKY_RESULTS = 5  # added to each term's results, since a few lucky ones prove little
_LEAST_FIT = 0.5  # a new term's results must be half as full of the lexicon as those of its own terms
_SUPPORTERS = 5  # named in a row: as many as read well in one cell


class NewTerm(NamedTuple):
    term: str
    score: float  # when weighed with the lexicon, over the largest
    fit: float  # how full of the lexicon its results are, where the lexicon's own terms average 1
    results: int
    supporters: tuple[str, ...]  # the terms that vote for it most
    alternatives: tuple[str, ...] = ()
    example: str = ""


class NewLabel(NamedTuple):
    term: str  # of the lexicon
    label: str  # an abbreviation, long form, spelling or word order that the lexicon lacks for it
    occurrences: int
    documents: int
    example: str


class Expansion(Listing[NewTerm]):
    """The new terms, and apart from them in `labels`, new labels for the terms that the lexicon has."""

    def __init__(self, terms: Sequence[NewTerm], labels: Sequence[NewLabel], files: tuple[Path, ...]) -> None:
        super().__init__(terms, NewTerm._fields, files)
        self.labels = Listing(labels, NewLabel._fields)


def expand(lexicon: LexiconInput, **options: Unpack[ExpandOptions]) -> Expansion:
    """Terms to add to a lexicon, the likeliest first."""
    settings = ExpandSettings.of(options)
    given = one_theme(load_weighable(lexicon, settings))
    settings = settings.in_language(given.language)
    origin, language = Origin(settings, [given]), Language.of(settings)
    files = list_marks("new", "score", settings.format)
    files |= list_marks("new-labels", "alternatives", settings.format)
    outputs = settings.outputs(given.name, files, origin.inputs)
    with origin.open() as source:
        weighted = weigh_one(source, given, settings)
        texts = [titled(hit.title, hit.text) for hit, _ in best_results(weighted, _MOST_TEXTS).values()]
        unknown, known = _shortlist(texts, given.terms, language, _SEARCHED * settings.top)
        proposed = _likest(unknown, given.terms, language, _SEARCHED * settings.top)
        together = weigh_one(source, replace(given, terms=(*given.terms, *proposed)), settings)
    passed = enumerate(confirmed(list(proposed), together, Weights.earned(weighted)), 1)
    # A term that fits less well than the lexicon's own moves down the list.
    best = [row for _, row in sorted(passed, key=lambda own: own[0] / min(own[1].fit, 1))][: settings.top]
    terms = [_described(row, proposed[Term(row.term)]) for row in best]
    labels = _new_labels(known, given.terms, language)
    if not terms and not labels:
        raise NoEvidenceError(
            f"{given}: its results have no new term that goes with it. Search a larger source."
        )
    sheets = {"new": _terms_sheet(terms, weighted), "new-labels": _labels_sheet(labels, weighted)}
    return Expansion(
        terms, labels, outputs.write(lambda suffix: render(sheets[suffix.split(".")[1]], suffix, settings))
    )


def propose(texts: Sequence[str], known: Sequence[Term], language: Language, count: int) -> list[Term]:
    """The key terms of the texts that are no variant of a known one, favouring those built like them."""
    return list(_likest(_shortlist(texts, known, language, count)[0], known, language, count))


def _shortlist(
    texts: Sequence[str], known: Sequence[Term], language: Language, count: int
) -> tuple[list[KeyTerm], list[tuple[KeyTerm, Term]]]:
    """The texts' key terms: those that are new, and the others, each with the known term that it is."""
    found = KnownTerms(known, language).identify(key_terms(texts, [], language))
    pairs = list(islice(found, _SHORTLIST * count + len(known)))
    return [one for one, term in pairs if not term], [(one, term) for one, term in pairs if term]


def _likest(
    found: Sequence[KeyTerm], known: Sequence[Term], language: Language, count: int
) -> dict[Term, KeyTerm]:
    # In a lexicon that is typed in capitals, small letters would make acronyms of the rest.
    capitals = typed_in_capitals([term.label for term in known], language)
    terms = [Term(one.text.upper() if capitals else one.text) for one in found]
    forms, known_forms = _lemmas(terms, language), _lemmas(known, language)
    taken = set(chain.from_iterable(known_forms))
    likeness = _likeness([own[0] for own in forms], [own[0] for own in known_forms])
    order = np.argsort(-likeness * [one.keyness for one in found], kind="stable")
    new = {terms[place]: found[place] for place in order.tolist() if forms[place][0] not in taken}
    return dict(islice(new.items(), count))


def confirmed(candidates: Sequence[Term], together: WeightedLexicon, given: Weights) -> list[NewTerm]:
    """The candidates whose results the given terms vouch for.

    Only those terms count, since candidates from one stray subject would vouch for one another.
    """
    weights = given.by_label()
    votes = np.array([weights.get(term.label, 0) for term in together.findings.terms])
    fits = together.support @ votes / (together.findings.evidence.results + _LUCKY_RESULTS)
    # A given term lacks its own vote.
    fits /= (fits / np.maximum(1 - votes, 1e-9) @ votes) or np.inf
    return [
        NewTerm(
            row.term,
            round(row.score or 0, 6),
            round(float(fits[together.numbers[row.term]]), 6),
            row.results,
            tuple(label for label, _ in together.supporters(row.term, _SUPPORTERS)),
        )
        for row in (together[term.label] for term in candidates)
        if row.rank and fits[together.numbers[row.term]] >= _LEAST_FIT
    ]


def _described(row: NewTerm, found: KeyTerm) -> NewTerm:
    return row._replace(alternatives=found.alternatives, example=found.labels[0].example)


def _new_labels(
    found: Sequence[tuple[KeyTerm, Term]], known: Sequence[Term], language: Language
) -> list[NewLabel]:
    """Those that a search for the lexicon's own labels would miss, the commonest first."""
    pairs = [(label, term) for one, term in found for label in one.labels]
    taken = set(chain.from_iterable(_lemmas(known, language)))
    forms = _lemmas([Term(label.text) for label, _ in pairs], language)
    rows = [
        NewLabel(term.label, label.text, label.occurrences, len(label.documents), label.example)
        for (label, term), own in zip(pairs, forms, strict=True)
        if own[0] not in taken and not has_wildcard(term.label)
    ]
    return sorted(rows, key=lambda row: (-row.occurrences, row.label))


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


def _terms_sheet(rows: Sequence[NewTerm], weighted: WeightedLexicon) -> Sheet:
    columns = {field: [getattr(row, field) for row in rows] for field in NewTerm._fields[1:]}
    columns["supporters"] = ["; ".join(row.supporters) for row in rows]
    terms = [Term(row.term, row.alternatives) for row in rows]
    return term_sheet(f"{weighted.lexicon.name}.new", terms, columns, weighted.provenance)


def _labels_sheet(rows: Sequence[NewLabel], weighted: WeightedLexicon) -> Sheet:
    """A row for each of the lexicon's terms, under its own id, so that a thesaurus can take the labels in."""
    by_term: dict[str, list[NewLabel]] = {}
    for row in rows:
        by_term.setdefault(row.term, []).append(row)
    ids = {term.label: term.id for term in weighted.lexicon.terms}
    terms = [Term(label, tuple(row.label for row in own), ids[label]) for label, own in by_term.items()]
    columns: Columns = {
        "alternatives": [term.alternatives for term in terms],
        "occurrences": [sum(row.occurrences for row in own) for own in by_term.values()],
        "example": [own[0].example for own in by_term.values()],
    }
    return term_sheet(f"{weighted.lexicon.name}.new-labels", terms, columns, weighted.provenance)
