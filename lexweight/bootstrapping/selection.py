"""Choosing a corpus from the documents found: those on theme, with a share for each of its parts."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from lexweight.bootstrapping.pool import Pool
from lexweight.bootstrapping.screening import NO_TEXT, Screen, Sketches
from lexweight.common.arrays import Floats, Integers, ranges
from lexweight.filtering.lexicon_scores import LexiconScorer, total, words_in
from lexweight.filtering.theme import DECIMALS, Theme, ThemeScorer
from lexweight.search.source import Hit, Source
from lexweight.text.documents import tokenize_documents
from lexweight.text.language import Language
from lexweight.text.stream import TokenStream, tokenize
from lexweight.weighing.best_results import Found, identity

OFF_THEME, TOO_SHORT, LOWER_SCORE, _NOT_READ = "off theme", "too short", "lower score", "not read"

# These are judgements of cost, not fits.
_SPARE = 1.5  # whole texts read for each one kept, since a page may belie its snippet
_BATCHES = 4  # in which they are read, so that few are fetched for nothing
_UNUSABLE_EACH, _UNUSABLE_ANYWAY = 5, 20  # pages, for each one wanted and besides, before reading stops
_RESERVED = 0.5  # share of the places that goes to the lexicon's terms by their weights
_MOST_DILUTED = 0.25  # the least that a page's mean weight is taken to be, beside its snippet's


class CorpusDocument(NamedTuple):
    id: str
    url: str
    title: str
    text: str
    score: float
    query: str  # that found it


@dataclass(frozen=True)
class Selection:
    documents: list[CorpusDocument]  # best first
    dropped: Counter[str]  # by cause


class Wanted(NamedTuple):
    documents: int
    min_score: float
    min_words: int


class PageReader:
    """Whole texts, each asked for once."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._whole: dict[Hashable, Hit] = {}

    def read(self, hits: Sequence[Hit]) -> list[Hit]:
        """A page that could not be had has no text, and has no title where that may not be stored."""
        if unread := [hit for hit in hits if identity(hit) not in self._whole]:
            for hit, page in zip(unread, self._source.full_texts(unread), strict=True):
                page = page or hit._replace(text="")
                self._whole[identity(hit)] = page if self._source.storable else page._replace(title="")
        return [self._whole[identity(hit)] for hit in hits]


def select(
    pool: Pool, theme: Theme, lexicon: LexiconScorer, reader: PageReader, wanted: Wanted
) -> tuple[Selection, Theme]:
    """Snippets say which pages are worth reading, and the pages which are kept.

    A snippet is the densest part of its page, so the theme comes back with its cut set for whole pages.
    """
    language, found = lexicon.language, list(pool.found.values())
    snippets, scorer = pool.stream(language), ThemeScorer(theme, language)
    ranked = _ranked(scorer.scores(snippets), lexicon, snippets, wanted)
    dropped = Counter({OFF_THEME: len(found) - len(ranked)})
    usable = _usable((found[row] for row in ranked.tolist()), language, reader, wanted, dropped)
    read = list(islice(usable, round(_SPARE * wanted.documents)))

    pages = tokenize_documents([page for _, page in read], language)
    whole, part = (
        scorer.totals(stream).mean_weight.sum()
        for stream in (pages, tokenize_documents([own.hit for own, _ in read], language))
    )
    if part > max(whole, 0):
        theme = replace(theme, intercept=round(theme.intercept * max(float(whole / part), _MOST_DILUTED), 2))
    scores = ThemeScorer(theme, language).scores(pages)
    passing = _ranked(scores, lexicon, pages, wanted)
    chosen = sorted(passing[: wanted.documents].tolist(), key=lambda row: -scores[row])
    dropped[OFF_THEME] += len(read) - len(passing)
    rest = LOWER_SCORE if len(chosen) == wanted.documents else _NOT_READ
    dropped[rest] = len(found) - len(chosen) - dropped.total()
    documents = [_document(read[row][1], float(scores[row]), read[row][0].query) for row in chosen]
    return Selection(documents, +dropped), theme


def unfiltered(pool: Pool, lexicon: LexiconScorer, reader: PageReader, wanted: Wanted) -> Selection:
    """BootCaT's way: the first documents found. A snippet stands in for a page, if it may be stored."""
    found = list(islice(pool.found.values(), wanted.documents))
    read = zip(found, reader.read([hit for hit, _ in found]), strict=True)
    pages = [page if page.text or not pool.source.storable else own.hit for own, page in read]
    stream = tokenize_documents(pages, lexicon.language)
    scores = total(lexicon.parts(stream)).round(DECIMALS).tolist()
    documents, dropped = [], Counter({"not needed": len(pool) - len(found)})
    for page, score, words, own in zip(pages, scores, words_in(stream).tolist(), found, strict=True):
        if page.text and words >= wanted.min_words:
            documents.append(_document(page, score, own.query))
        else:
            dropped[TOO_SHORT if page.text else NO_TEXT] += 1
    return Selection(sorted(documents, key=lambda document: -document.score), +dropped)


def _document(page: Hit, score: float, query: str) -> CorpusDocument:
    return CorpusDocument(page.id, page.url, page.title, page.text, score, query)


def _ranked(scores: Floats, lexicon: LexiconScorer, stream: TokenStream, wanted: Wanted) -> Integers:
    """The texts that pass the cut, best first, except that each term's own best come before the rest.

    A text belongs to the term that it has most of, and a term has places in proportion to its weight.
    """
    rows = np.flatnonzero(scores >= wanted.min_score)
    rows = rows[np.argsort(-scores[rows], kind="stable")]
    if not len(rows):
        return rows
    parts, weights = lexicon.parts(stream)[rows], lexicon.weights.values
    terms = np.ravel(parts.argmax(axis=1))
    places = np.append(_RESERVED * wanted.documents * weights / weights.sum(), 0)
    terms[np.diff(parts.indptr) == 0] = len(weights)
    sizes, rank_in_term = np.bincount(terms), np.empty_like(rows)
    rank_in_term[np.argsort(terms, kind="stable")] = ranges(np.ones_like(sizes), sizes)
    return rows[np.argsort(rank_in_term > places[terms].round(), kind="stable")]


def _usable(
    promising: Iterator[Found], language: Language, reader: PageReader, wanted: Wanted, dropped: Counter[str]
) -> Iterator[tuple[Found, Hit]]:
    """Each with its whole text, and without those that no corpus should have."""
    screen = Screen(language.code)
    while batch := list(islice(promising, wanted.documents // _BATCHES + 1)):
        pages = reader.read([hit for hit, _ in batch])
        stream = tokenize((page.text for page in pages), language)
        sketches, lengths = Sketches(stream), words_in(stream)
        for place, page in enumerate(pages):
            is_short = 0 < lengths[place] < wanted.min_words
            if fault := TOO_SHORT if is_short else screen.fault(page.text, sketches[place]):
                dropped[fault] += 1
            else:
                yield batch[place], page
        if dropped[NO_TEXT] >= _UNUSABLE_EACH * wanted.documents + _UNUSABLE_ANYWAY:
            return
