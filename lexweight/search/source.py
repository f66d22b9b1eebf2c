"""The seam between weighing and searching."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

import numpy as np
from scipy import sparse

from lexweight.common.arrays import Floats, Integers
from lexweight.text.documents import tokenize_documents
from lexweight.text.language import Language
from lexweight.text.matcher import Occurrences, find
from lexweight.text.mentions import phrases_of
from lexweight.text.phrases import Phrase, Query
from lexweight.text.stream import TokenStream

INFLECTED = 0.3  # what an occurrence in another inflection counts for, beside an exact one; not fitted


class Hit(NamedTuple):
    id: str
    url: str
    title: str
    text: str  # a snippet, or the whole text
    number: int | None = None  # the document's place in a local corpus, where ids may repeat


class Failure(NamedTuple):
    """The service refused this query, which is not the same as having no results."""

    reason: str


class Hits(Protocol):
    def __getitem__(self, text: int, /) -> Hit: ...


class WholeCorpus(NamedTuple):
    """What only a local source knows: every passage, whether it was a result or not."""

    occurrences: Occurrences  # of the phrases searched for
    documents: Integers  # of each passage
    lengths: Integers
    influence: Floats  # how much each counts towards the corpus's rates, from 0 to 1


@dataclass(frozen=True)
class Results:
    """The answers to a batch of queries. Texts go by number, and are read only when asked for."""

    ranked: Sequence[Integers]  # for each query, its texts, best first
    failures: Mapping[int, Failure]  # by the query's place in the batch
    hits: Hits
    documents: Integers  # for each text, a number that the texts of one document share
    lengths: Integers  # of each text, in tokens
    phrases: dict[Phrase, int]  # those of all the queries
    occurrences: Occurrences  # of those phrases, in every text of `ranked` at least
    stream: TokenStream  # the texts
    per_document: int = 1  # the most texts of one document in a query's results
    corpus: WholeCorpus | None = None


class Source(Protocol):
    storable: bool = True  # whether the titles and snippets of its hits may be written to a file
    reference: "Source | None" = None  # the user's documents that it is contrasted with

    def search(self, queries: Sequence[Query], depth: int) -> Results:
        """At most `depth` hits a query, best first. Raise only when the run cannot go on."""

    def full_texts(self, hits: Sequence[Hit]) -> Sequence[Hit | None]:
        """Each hit with its whole text, or None where that cannot be had."""

    def provenance(self) -> dict[str, Any]:
        """What was searched, under `engine` and other keys. Never a secret."""

    def close(self) -> None:
        """Nothing, by default: an index stays open while results refer to it."""
        return


def analyse(
    queries: Sequence[Query], answers: Sequence[Sequence[Hit] | Failure], language: Language
) -> Results:
    """Make `Results` of hits held in memory, one answer to a query."""
    numbers: dict[Hit, int] = {}
    ranked = [
        np.array(
            [] if isinstance(hits, Failure) else [numbers.setdefault(hit, len(numbers)) for hit in hits],
            np.int32,
        )
        for hits in answers
    ]
    hits = list(numbers)
    stream = tokenize_documents(hits, language)
    ids: dict[str, int] = {}
    documents = np.array([ids.setdefault(hit.id, len(ids)) for hit in hits], np.int32)
    failures = {place: answer for place, answer in enumerate(answers) if isinstance(answer, Failure)}
    phrases = phrases_of(queries)
    return Results(
        ranked, failures, hits, documents, stream.lengths, phrases, find(list(phrases), stream), stream
    )


def prefer_pages(
    queries: Sequence[Query],
    snippets: Sequence[Sequence[Hit] | Failure],
    pages: Sequence[Sequence[Hit]],
    language: Language,
) -> tuple[Results, int]:
    """Each hit as its page, unless that lacks the query, as when the term was only in a menu.

    The number is of the hits whose page lacked it.
    """
    both = analyse([*queries, *queries], [*snippets, *pages], language)
    found = both.occurrences
    holders = sparse.csr_array(
        (np.ones(len(found), bool), (found.phrase, found.text)),
        shape=(len(both.phrases), len(both.lengths)),
    )
    ranked, lacking = [], 0
    for query, snippet, page in zip(queries, both.ranked, both.ranked[len(queries) :], strict=False):
        holds = np.all([np.isin(page, holders[[both.phrases[phrase]]].indices) for phrase in query], axis=0)
        lacking += int(np.sum(~holds & (page != snippet)))
        ranked.append(np.where(holds, page, snippet))
    return replace(both, ranked=ranked), lacking
