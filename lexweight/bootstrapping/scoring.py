"""`score`: how far documents are on the theme of a weighted lexicon."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import orjson
from scipy import sparse

from lexweight.arrays import Floats, Integers
from lexweight.bootstrapping.listing import DocumentsInput, Listing, Texts
from lexweight.bootstrapping.weights import WeightedInput, Weights, load_weights
from lexweight.document import Document, titled
from lexweight.files import check_outputs, replacing
from lexweight.formats.cells import delimited
from lexweight.progress import progress
from lexweight.settings.base import LexiconSettings
from lexweight.settings.bootstrapping import ScoreSettings
from lexweight.text.inflection import fingerprints
from lexweight.text.language import Language
from lexweight.text.mentions import count_terms
from lexweight.text.phrases import Query, Word, term_queries
from lexweight.text.stream import TokenStream, tokenize

_SHORTEST = 15  # tokens; a stub counts as a sentence, or one word alone would be the best of documents
_DENSEST = 0.125  # share of a text beyond which repeating a term adds nothing
_NAMED = 5  # terms given with a score
_BATCH = 20_000_000  # characters


class ScoredDocument(NamedTuple):
    id: str
    score: float  # from 0 to 1
    title: str
    url: str
    terms: tuple[str, ...]  # those that add most to the score


def presence(counts: sparse.csr_array, lengths: Integers) -> sparse.csr_array:
    """The root of each term's share of each text: variety beats repetition, and length earns nothing."""
    shares = counts.data / np.repeat(np.maximum(lengths, _SHORTEST), np.diff(counts.indptr))
    roots = np.sqrt(np.minimum(shares, _DENSEST))
    return sparse.csr_array((roots, counts.indices, counts.indptr), shape=counts.shape)


def total(parts: sparse.csr_array) -> Floats:
    """Scores from 0 to 1, from each term's part in them."""
    return np.asarray(-np.expm1(-parts.sum(axis=1)))


def uninflected(forms: Sequence[Query]) -> tuple[Word, ...]:
    """What a term has in common with its other inflections, and with no other term."""
    words = (word for query in forms[:1] for phrase in query for word in phrase.words)
    return tuple(
        word._replace(spelling="") if word.inflects and not word.capitals else word for word in words
    )


class Scorer:
    """A weighted lexicon, ready to score any number of texts. A text's score depends on no other text."""

    def __init__(self, weighted: WeightedInput | Weights, **options: Any) -> None:
        settings = LexiconSettings.of(options)
        self.weights = weighted if isinstance(weighted, Weights) else load_weights(weighted, settings)[1]
        self.language = Language(settings.language, settings.cache)
        self.queries = term_queries(self.weights.terms, self.language)
        # Forms of one term (`star`, `stars`) count once, under the heaviest.
        seen = set()
        for term in np.argsort(-self.weights.values, kind="stable").tolist():
            key = uninflected(self.queries[term])
            if key in seen:
                self.queries[term] = []
            seen.add(key)
        forms = [(term, query[0].words) for term, own in enumerate(self.queries) for query in own]
        self._owners = np.array([term for term, _ in forms], np.intp)
        self._ends = [fingerprints([words[end].lemma for _, words in forms]) for end in (0, -1)]

    def __call__(self, text: str) -> float:
        return float(total(self.parts(tokenize([text], self.language)))[0])

    def parts(self, stream: TokenStream) -> sparse.csr_array:
        """What each term (column) adds to the score of each text (row)."""
        parts = self.presence(stream)
        parts.data *= self.weights.values[parts.indices]
        return parts

    def presence(self, stream: TokenStream) -> sparse.csr_array:
        # Preparing a term costs more than scanning a page, so only those that it may hold are prepared.
        possible = np.all([np.isin(ends, stream.vocabulary.lemmas) for ends in self._ends], axis=0)
        terms = np.unique(self._owners[possible])
        counts = count_terms([self.queries[term] for term in terms.tolist()], stream)
        shape = (len(stream.lengths), len(self.queries))
        return presence(
            sparse.csr_array((counts.data, terms[counts.indices], counts.indptr), shape), stream.lengths
        )

    def documents(self, documents: Sequence[Document]) -> Iterator[ScoredDocument]:
        parts = self.parts(tokenize((titled(own.title, own.text) for own in documents), self.language))
        rows = np.repeat(np.arange(len(documents)), np.diff(parts.indptr))
        largest = parts.indices[np.lexsort((-parts.data, rows))].tolist()
        scores = total(parts).round(6).tolist()
        spans = pairwise(parts.indptr.tolist())
        for document, score, (start, end) in zip(documents, scores, spans, strict=True):
            terms = tuple(self.weights.terms[term].label for term in largest[start:end][:_NAMED])
            yield ScoredDocument(document.id, score, document.title, document.url, terms)


def score(weighted: WeightedInput, documents: DocumentsInput, **options: Any) -> Listing[ScoredDocument]:
    """Score documents, given as a path or a list of texts. They keep their order."""
    settings = ScoreSettings.of(options)
    lexicon, weights = load_weights(weighted, settings)
    scorer = Scorer(weights, language=settings.language, cache=settings.cache)
    texts = Texts.of(documents)
    formats = settings.format if settings.writes else ()
    paths = {format: settings.out / f"{texts.name}.scores.{format}" for format in formats}
    check_outputs(paths.values(), [*texts.paths, *filter(None, [lexicon.path])])
    rows = []
    with ExitStack() as stack:
        scratch = {format: stack.enter_context(replacing(path)) for format, path in paths.items()}
        whole = stack.enter_context(scratch.pop("jsonl").open("wb")) if "jsonl" in scratch else None
        advance = stack.enter_context(progress("Scoring", "documents"))
        for batch in _batches(texts.read(settings)):
            for document, row in zip(batch, scorer.documents(batch), strict=True):
                if row.score < settings.min_score:
                    continue
                rows.append(row)
                if whole:
                    whole.write(orjson.dumps({"id": row.id, **document.fields, "score": row.score}) + b"\n")
            advance(len(batch))
        for format, path in scratch.items():
            table = [ScoredDocument._fields, *((*row[:-1], "; ".join(row.terms)) for row in rows)]
            path.write_bytes(delimited(table, "," if format == "csv" else "\t"))
    return Listing(rows, tuple(paths.values()))


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.text) + 100
        if size > _BATCH:
            yield batch
            batch, size = [], 0
    yield batch
