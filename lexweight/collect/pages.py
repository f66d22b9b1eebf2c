"""Whole texts in place of snippets, for `--evidence pages`."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from lexweight.search.source import Failure, Hit, Results, analyse
from lexweight.text.language import Language
from lexweight.text.phrases import Query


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
