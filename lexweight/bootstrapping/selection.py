"""Choosing a corpus from the documents found: the best that between them cover the theme."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lexweight.bootstrapping.pool import Found, Pool, identity
from lexweight.bootstrapping.scoring import Scorer, total
from lexweight.bootstrapping.screening import Originals, is_foreign, sketches
from lexweight.document import titled
from lexweight.search.source import Hit, Source
from lexweight.text.stream import TokenStream, tokenize

_SPARE = 1.5  # whole texts read for each one kept, since a page may belie its snippet
_FAINT = 0.05  # share of the best score below which a document is off theme
_STEPS = 100
Q = dict(g=0.5, s=1)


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


class Reader:
    """Whole texts, each asked for once."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._whole: dict[Hashable, Hit | None] = {}

    def read(self, hits: Sequence[Hit]) -> list[Hit | None]:
        """None where a page could not be had."""
        if unread := [hit for hit in hits if identity(hit) not in self._whole]:
            before = self._fallbacks()
            pages = self._source.full_texts(unread)
            some_failed = self._fallbacks() > before
            for hit, page in zip(unread, pages, strict=True):
                self._whole[identity(hit)] = None if some_failed and page == hit else page
        return [self._whole[identity(hit)] for hit in hits]

    def _fallbacks(self) -> int:
        return int(self._source.provenance().get("snippet_fallbacks", 0))


def select(
    pool: Pool, snippets: TokenStream, theme: Scorer, reader: Reader, wanted: int, min_score: float | None
) -> Selection:
    """Snippets say which pages are worth reading, and the pages which are kept."""
    found, parts = list(pool.found.values()), theme.parts(snippets)
    promising = (found[row] for row in _covering(parts, wanted, _FAINT * total(parts).max(initial=0)))
    dropped: Counter[str] = Counter()
    read = list(islice(_screened(promising, theme, reader, wanted, dropped), round(_SPARE * wanted)))
    parts = theme.parts(tokenize((titled(hit.title, hit.text) for hit, _ in read), theme.language))
    scores = total(parts).round(6)
    least = _FAINT * scores.max(initial=0) if min_score is None else min_score
    chosen = sorted(islice(_covering(parts, wanted, least), wanted), key=lambda row: -scores[row])
    dropped["lower score"] = len(found) - len(chosen) - dropped.total()
    documents = [CorpusDocument(*read[row].hit[:4], float(scores[row]), read[row].query) for row in chosen]
    return Selection(documents, +dropped)


def unfiltered(pool: Pool, scorer: Scorer, reader: Reader, wanted: int) -> Selection:
    """BootCaT's way: the first documents found."""
    found = list(islice(pool.found.values(), wanted))
    pages = [page or own.hit for own, page in zip(found, reader.read([hit for hit, _ in found]), strict=True)]
    scores = total(scorer.parts(tokenize((titled(hit.title, hit.text) for hit in pages), scorer.language)))
    documents = [
        CorpusDocument(*page[:4], score, own.query)
        for page, score, own in zip(pages, scores.round(6).tolist(), found, strict=True)
    ]
    documents.sort(key=lambda document: -document.score)
    return Selection(documents, +Counter({"not needed": len(pool) - len(found)}))


def _covering(parts: sparse.csr_array, wanted: int, least: float) -> Iterator[int]:
    """Rows by what each adds to those before it: a term counts for less the more of them hold it."""
    scores = total(parts).round(6)
    left = (scores >= least) & (scores > 0)
    held = np.zeros(parts.shape[1])
    given = 0
    while remaining := int(left.sum()):
        gains = np.where(left, parts @ (1 + held / wanted / Q["s"]) ** -Q["g"], -1)
        step = min(1 + max(wanted, given) // _STEPS, remaining)
        best = np.flatnonzero(gains >= np.partition(gains, -step)[-step])
        best = best[np.argsort(-gains[best], kind="stable")[:step]]
        left[best] = False
        held += np.bincount(parts[best].indices, minlength=len(held))
        given += step
        yield from best.tolist()


def _screened(
    promising: Iterator[Found], theme: Scorer, reader: Reader, wanted: int, dropped: Counter[str]
) -> Iterator[Found]:
    """With their whole texts, and without those that no corpus should have."""
    originals = Originals()
    while batch := list(islice(promising, -(-wanted // 4))):
        pages = reader.read([hit for hit, _ in batch])
        bodies = [page.text if page else "" for page in pages]
        for own, page, sketch in zip(batch, pages, sketches(tokenize(bodies, theme.language)), strict=True):
            if page is None or not page.text.strip():
                dropped["no text"] += 1
            elif is_foreign(page.text, theme.language.code):
                dropped["other language"] += 1
            elif not originals.admit(sketch):
                dropped["near-duplicate"] += 1
            else:
                yield Found(page, own.query)
