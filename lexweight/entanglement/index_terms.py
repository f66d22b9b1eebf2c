"""Indexing documents: by a field, by a lexicon or by their own content words."""

import logging
import os
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from scipy import sparse

from lexweight.common.arrays import Flags, bounds
from lexweight.corpora.document import Document
from lexweight.entanglement.fields import field_terms
from lexweight.entanglement.figures.links import document_frequencies
from lexweight.lexicons.lexicon import Lexicon
from lexweight.lexicons.load import load_lexicon
from lexweight.settings.entanglement import CollectionSettings
from lexweight.text.documents import tokenize_documents
from lexweight.text.language import Language
from lexweight.text.mentions import count_terms
from lexweight.text.phrases import term_queries
from lexweight.text.stream import TokenStream
from lexweight.text.words import content_words, count_words

log = logging.getLogger(__name__)
Counts = tuple[sparse.csr_array, Sequence[str]]  # documents by terms, and the terms
# A long text holds most common words, which would link it to every other.
_MOST_WORDS = 100


def index_documents(
    documents: Sequence[Document], lexicon: Lexicon | None, settings: CollectionSettings
) -> Counts:
    """The incidence, with terms in the order of their spelling so that the input's order changes nothing."""
    language = Language.of(settings)
    if settings.terms_field is not None:
        counts, terms = _count_listed(field_terms(documents, settings.terms_field, settings.separator))
    elif lexicon is not None:
        counts, terms = _count_mentions(lexicon, documents, language)
    else:
        counts, terms = _count_content_words(documents, language)
    kept = np.flatnonzero(~_ignored(terms, settings, language) & (document_frequencies(counts) > 0))
    order = sorted(kept.tolist(), key=terms.__getitem__)
    counts = counts[:, order].sorted_indices()
    if settings.terms_field is None and settings.lexicon is None:
        _keep_key_words(counts)
    return counts.sign().astype(float), [terms[column] for column in order]


def _count_listed(lists: Sequence[Sequence[str]]) -> Counts:
    numbers: dict[str, int] = {}
    columns = [numbers.setdefault(term, len(numbers)) for term in chain.from_iterable(lists)]
    cells = np.ones(len(columns)), np.array(columns, np.int32), bounds(list(map(len, lists))).astype(np.int32)
    counts = sparse.csr_array(cells, shape=(len(lists), len(numbers)))
    counts.sum_duplicates()
    return counts, list(numbers)


def _count_mentions(lexicon: Lexicon, documents: Sequence[Document], language: Language) -> Counts:
    """Forms of one term (`star`, `stars`) would seem perfectly entangled, so the shortest stands for all."""
    counts = count_terms(term_queries(lexicon.terms, language), _tokenize(documents, language)).tocsc()
    found = {lexicon.terms[column].label: column for column in np.flatnonzero(np.diff(counts.indptr))}
    distinct: dict[object, str] = {}
    for label in sorted(found, key=lambda label: (len(label), label)):
        rows = counts.indices[counts.indptr[found[label]] : counts.indptr[found[label] + 1]]
        distinct.setdefault((_lemmas(label, language), rows.tobytes()), label)
    return counts[:, [found[label] for label in distinct.values()]].tocsr(), list(distinct.values())


def _count_content_words(documents: Sequence[Document], language: Language) -> Counts:
    words = count_words(_tokenize(documents, language))
    content = np.flatnonzero(content_words(words.words, language)).tolist()
    return words.counts[:, content], [words.words[column] for column in content]


def _tokenize(documents: Sequence[Document], language: Language) -> TokenStream:
    language.warn_of_limits()
    return tokenize_documents(documents, language)


def _keep_key_words(counts: sparse.csr_array) -> None:
    """Cut each long document down to its best words by tf.idf, those that could link it first."""
    frequencies = document_frequencies(counts)
    idf = np.log1p(counts.shape[0] / np.maximum(frequencies, 1)) * (frequencies > 1)
    for row in np.flatnonzero(np.diff(counts.indptr) > _MOST_WORDS):
        own = slice(*counts.indptr[row : row + 2])
        tf_idf = counts.data[own] * idf[counts.indices[own]]
        counts.data[own][np.argsort(-tf_idf, kind="stable")[_MOST_WORDS:]] = 0
    counts.eliminate_zeros()


def _ignored(terms: Sequence[str], settings: CollectionSettings, language: Language) -> Flags:
    """A name stands for the term spelled that way or, failing one, for its other cases and inflections."""
    known = set(terms)
    names = {name for given in settings.ignore_terms for name in _names(given, known, settings)}
    if loose := {_lemmas(name, language): name for name in sorted(names - known)}:
        alike = {term: key for term in terms if (key := _lemmas(term, language)) in loose}
        names.update(alike)
        if missing := [loose[key] for key in loose.keys() - alike.values()]:
            log.warning(f"--ignore-terms: no document has {', '.join(map(repr, sorted(missing)))[:200]}.")
    return np.array([term in names for term in terms], bool)


def _names(given: str, known: set[str], settings: CollectionSettings) -> list[str]:
    if given in known:
        return [given]
    if os.path.isfile(given):  # noqa: PTH113 (Path.is_file raises on a long list of terms)
        return [
            term.label for term in load_lexicon(Path(given), settings.model_copy(update={"column": ()})).terms
        ]
    return list(filter(None, map(str.strip, given.split(","))))


def _lemmas(term: str, language: Language) -> tuple[str, ...]:
    return tuple(language.lemmas(language.tokens(term))) or (term,)
