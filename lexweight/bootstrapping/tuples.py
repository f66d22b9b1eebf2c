"""`tuples`: queries of several terms, drawn by weight and by how well the terms go together."""

import logging
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Unpack

import numpy as np
from scipy import sparse

from lexweight.common.arrays import Floats
from lexweight.common.errors import InputError
from lexweight.common.inputs import LexiconInput
from lexweight.common.marks import OUR_NAME
from lexweight.filtering.lexicon_scores import LexiconScorer
from lexweight.filtering.theme_file import load_seeds
from lexweight.settings.bootstrapping import TuplesSettings
from lexweight.settings.keywords import TuplesOptions
from lexweight.tables.frames import Listing
from lexweight.text.frequency import completions
from lexweight.text.language import Language
from lexweight.text.phrases import Phrase, Query, spell
from lexweight.weighing.weighted import WeightedLexicon
from lexweight.weighing.weights import Weights, weights_or_equal

log = logging.getLogger(__name__)
# Repeats in a row after which no new tuple is expected: so many, and so many more for each one drawn. The
# last of n equally likely tuples takes n draws on average, and over 5n less than once in a hundred times.
_MOST_REPEATS, _MOST_REPEATS_EACH = 200, 5
_COOCCURRING_REPEATS = 20  # after which terms that were never found together are drawn too
_FLATTENING = 0.98  # power that the weights are raised to at each repeat: 35 repeats take their square root


def tuples(weighted: LexiconInput, **options: Unpack[TuplesOptions]) -> Listing[str]:
    """Distinct tuples, each as a line of BootCaT's tuples file."""
    settings = TuplesSettings.of(options)
    lexicon = load_seeds(weighted, settings)
    weights = weights_or_equal(lexicon)
    settings = settings.in_language(lexicon.language)
    weights = Weights.equal(lexicon) if settings.uniform else weights
    scorer = LexiconScorer(weights, Language.of(settings))
    usable = sum(map(bool, scorer.queries))
    if usable < settings.size:
        raise InputError(
            f"A tuple needs {settings.size} terms, and {lexicon} has only {usable} distinct ones "
            "with a weight above 0. Add terms, or lower --size."
        )
    outputs = settings.outputs(lexicon.name, {".tuples.txt": OUR_NAME}, [lexicon.path])
    seen_in = None
    if isinstance(weighted, WeightedLexicon) and not (settings.uniform or weighted.lexicon.categories):
        mentions = weighted.findings.evidence.mentions
        seen_in = mentions[:, [weighted.numbers[term.label] for term in weights.terms]]
    drawn = draw(scorer, settings.size, np.random.default_rng(settings.seed), seen_in)
    lines = [spell(tuple(map(_completed, query))) for query in islice(drawn, settings.count)]
    if len(lines) < settings.count:
        log.warning(f"{lexicon} gives only {len(lines):,} distinct tuples of {settings.size} terms.")
    return Listing(lines, ["tuple"], outputs.write(lambda _: "".join(f"{line}\n" for line in lines).encode()))


def _completed(phrase: Phrase) -> Phrase:
    """A search engine knows no wildcard, so it gets the commonest word."""
    return phrase._replace(text=completions(phrase, 1)[0]) if phrase.has_wildcard else phrase


def draw(
    scorer: LexiconScorer, size: int, random: np.random.Generator, seen_in: sparse.csr_array | None = None
) -> Iterator[Query]:
    """Distinct tuples, until they run out.

    With `seen_in` (texts by terms), a term is joined by those that were seen with it, while there are any.
    """
    chances = np.where(list(map(bool, scorer.queries)), scorer.weights.values, 0)
    if size == 1:  # a weighted shuffle, which misses no term
        order = np.argsort(-chances / random.exponential(size=len(chances)))[: np.count_nonzero(chances)]
        yield from (scorer.queries[term][0] for term in order)
        return
    cooccurrence = None if seen_in is None else _Cooccurrence(seen_in)
    drawn: set[frozenset[int]] = set()
    repeats = 0
    while chances.any() and repeats < _MOST_REPEATS + _MOST_REPEATS_EACH * len(drawn):
        terms = _one_tuple(
            scorer, chances, size, random, cooccurrence if repeats < _COOCCURRING_REPEATS else None
        )
        if len(terms) < size or frozenset(terms) in drawn:
            # If the heavy terms are used up, the lighter ones get their turn.
            chances **= _FLATTENING if len(terms) == size else 1
            repeats += 1
            continue
        drawn.add(frozenset(terms))
        repeats = 0
        yield tuple(dict.fromkeys(phrase for term in terms for phrase in scorer.queries[term][0]))


class _Cooccurrence:
    def __init__(self, seen_in: sparse.csr_array) -> None:
        self._by_text = seen_in.sign()
        self._by_term = self._by_text.T.tocsr()
        self._norms = np.sqrt(np.maximum(np.diff(self._by_term.indptr), 1))

    def of(self, terms: list[int]) -> Floats:
        """For each term, its cosine with the texts that hold all of these, up to a constant."""
        texts = np.flatnonzero(np.bincount(self._by_term[terms].indices) == len(terms))
        return np.asarray(self._by_text[texts].sum(axis=0) / self._norms)


def _one_tuple(
    scorer: LexiconScorer,
    chances: Floats,
    size: int,
    random: np.random.Generator,
    cooccurrence: _Cooccurrence | None,
) -> list[int]:
    terms: list[int] = []
    left = chances.copy()
    while len(terms) < size:
        cumulative = np.cumsum(left * cooccurrence.of(terms) if cooccurrence and terms else left)
        if not cumulative[-1]:
            break
        term = int(np.searchsorted(cumulative / cumulative[-1], random.random(), side="right"))
        left[term] = 0
        if not _nested(scorer.queries[term][0], (scorer.queries[other][0] for other in terms)):
            terms.append(term)
    return terms


def _nested(query: Query, others: Iterable[Query]) -> bool:
    """`star` narrows nothing beside `neutron star`."""
    own, *rest = ({word.lemma for word in forms[0].words} for forms in (query, *others))
    return any(own < other or other < own for other in rest)
