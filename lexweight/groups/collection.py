"""A collection of documents, indexed by terms and sorted into groups."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

from lexweight.arrays import Integers
from lexweight.collect.corpora import Location, as_paths, corpus_at, held_document, stem_of
from lexweight.document import Document
from lexweight.entanglement.chance import Chance
from lexweight.entanglement.links import interactions_exceed
from lexweight.errors import InputError
from lexweight.formats.documents import read_documents
from lexweight.groups.fields import field_groups
from lexweight.groups.terms import index_documents
from lexweight.settings.entangle import CollectionSettings

log = logging.getLogger(__name__)
DocumentsInput = Location | Iterable[Location] | Iterable[Mapping[str, Any]] | None
_MOST_INTERACTIONS = 50_000_000  # in one group; so many take several gigabytes


@dataclass(frozen=True)
class Origin:
    """Documents that are named but not yet read."""

    name: str  # outputs are named after it
    paths: Sequence[Path]
    documents: Iterable[Document]


@dataclass(frozen=True)
class Collection:
    name: str
    documents: Sequence[Document]
    terms: Sequence[str]
    incidence: sparse.csr_array  # documents by terms
    groups: Mapping[str, Integers]  # the rows of each

    @cached_property
    def chance(self) -> Chance:
        return Chance(self.incidence)


def find_origin(given: DocumentsInput, settings: CollectionSettings) -> Origin:
    items: list[Any] = [given] if isinstance(given, str | PathLike) else list(given or ())
    if bool(items) == bool(settings.engine):
        raise InputError("Give either a file or folder of documents, or --engine starter.")
    if settings.engine:
        return Origin("starter", (), corpus_at((), settings).documents())
    if all(isinstance(item, Mapping) for item in items):
        return Origin(
            "documents", (), (held_document(record, number) for number, record in enumerate(items, 1))
        )
    if not all(isinstance(item, str | PathLike) for item in items):
        raise InputError("Documents are given either as paths or as dictionaries, such as {'text': '...'}.")
    paths = as_paths(items)
    needs_text, skip = not settings.terms_field, settings.own_folders
    documents = read_documents(paths, settings.encoding, text_needed=needs_text, skip=skip)
    return Origin(stem_of(paths[0]), paths, documents)


def load_collection(origin: Origin, settings: CollectionSettings) -> Collection:
    documents = list(origin.documents)
    listed = (
        field_groups(documents, settings.group_by) if settings.group_by else {"all": range(len(documents))}
    )
    groups = {name: np.array(listed[name]) for name in sorted(listed)}
    incidence, terms = index_documents(documents, settings)
    if bare := int((np.diff(incidence.indptr) == 0).sum()):
        log.warning(f"{bare:,} of {len(documents):,} documents have no terms: {_why_bare(settings)}.")
    if interactions_exceed(incidence, _MOST_INTERACTIONS):
        _refuse_large_groups(incidence, groups)
    return Collection(origin.name, documents, terms, incidence, groups)


def _why_bare(settings: CollectionSettings) -> str:
    if settings.terms_field:
        cause = f"their field {settings.terms_field!r} is empty or missing"
    elif settings.lexicon is not None:
        cause = f"they mention no term of the lexicon (language {settings.language!r})"
    else:
        cause = "their texts have no content word"
    return f"{cause}, or their terms are all ignored" if settings.ignore_terms else cause


def _refuse_large_groups(incidence: sparse.csr_array, groups: Mapping[str, Integers]) -> None:
    for name, rows in groups.items():
        if interactions_exceed(incidence[rows], _MOST_INTERACTIONS):
            raise InputError(
                f"In the group {name!r}, over {_MOST_INTERACTIONS:,} pairs of terms interact, which is "
                "the limit. Split it with --group-by, or take fewer terms with --lexicon."
            )
