"""From a lexicon's results to its evidence: which mentions are votes."""

import numpy as np
from scipy import sparse

from lexweight.cohesion.evidence import Evidence, Usage
from lexweight.common.arrays import Integers, ranges
from lexweight.search.source import Results
from lexweight.text.matcher import Occurrences
from lexweight.text.mentions import nested, tally
from lexweight.text.phrases import Query


def count_votes(
    queries: list[list[Query]],
    ranked: list[Integers],
    results: Results,
    found: Occurrences,
    concepts: Integers,
    usage: Usage,
) -> tuple[Evidence, Occurrences]:
    """Given each term's forms, texts and mentions, the evidence and the mentions that it was counted from.

    Terms with one number in `concepts` are labels of one concept, and do not vote for each other.
    """
    term = np.repeat(np.arange(len(ranked), dtype=np.int32), [len(texts) for texts in ranked])
    text = np.concatenate([np.empty(0, np.int32), *ranked])
    is_hit = np.zeros(len(results.lengths), bool)
    is_hit[text] = True
    found = found[np.flatnonzero(is_hit.take(found.text))]
    counts = tally(found.text, found.phrase, (len(is_hit), len(queries)))

    # Search proposes and the matcher confirms: a service may return `who` for `WHO`, or drop the quotes.
    own = _cells(counts, text, term)
    term, text, own = term[own > 0], text[own > 0], own[own > 0]
    sizes = np.bincount(term, minlength=len(queries))
    rank = ranges(np.zeros_like(sizes), sizes).astype(np.int32)

    hit_of = sparse.csr_array((np.arange(1, len(term) + 1, dtype=np.int32), (text, term)), counts.shape)
    votes, family = counts[text], _families(queries)
    _withdraw(votes, _nested_mentions(found, hit_of, own))
    concept = np.unique(concepts, return_inverse=True)[1].astype(np.int32)
    related = (_same_group(family) + _same_group(concept)).sign()
    _withdraw(votes, related[term] * np.iinfo(np.int32).max)
    votes.eliminate_zeros()
    return Evidence(term, rank, text, results.lengths[text], votes, family, usage), found


def _nested_mentions(found: Occurrences, hit_of: sparse.csr_array, own: Integers) -> sparse.csr_array:
    """Hits by terms: the mentions that are just the words of the hit's own term over again.

    `star` inside `neutron star` is no vote for that term. Nor is `neutron star` one for `star`,
    unless the text also has `star` on its own. `hit_of[text, term]` numbers the hits from 1, and
    `own` says how often each holds its term.
    """
    inner, outer = nested(found)
    inner_hit, outer_hit = (_cells(hit_of, found.text[side], found.phrase[side]) for side in (inner, outer))
    _, once_each = np.unique(inner, return_index=True)
    enclosed = np.bincount(inner_hit[once_each], minlength=len(own) + 1)[1:]
    never_alone = np.append(False, enclosed == own)
    within, around = outer_hit > 0, never_alone[inner_hit]
    hit = np.concatenate([outer_hit[within], inner_hit[around]]) - 1
    mention = np.concatenate([inner[within], outer[around]]).astype(np.int32)
    # A mention can overlap several of the term's own, and is still one.
    hit, mention = tally(hit, mention, (len(own), len(found))).nonzero()
    return tally(hit, found.phrase[mention], (len(own), hit_of.shape[1]))


def _withdraw(votes: sparse.csr_array, most: sparse.csr_array) -> None:
    """Take up to that many votes from each cell. In place, since this is the largest array of a run."""
    cells = most.tocoo()
    cast = _cells(votes, cells.row, cells.col)
    some = cast > 0
    if some.any():
        votes[cells.row[some], cells.col[some]] = np.maximum(cast - cells.data, 0)[some]


def _same_group(group: Integers) -> sparse.csr_array:
    """Terms by terms: 1 where two have the same number."""
    member = tally(np.arange(len(group), dtype=np.int32), group, (len(group), len(group)))
    return member @ member.T


def _cells(matrix: sparse.csr_array, rows: Integers, columns: Integers) -> Integers:
    return np.asarray(matrix[rows, columns]) if len(rows) else np.empty(0, np.int32)


def _families(queries: list[list[Query]]) -> Integers:
    """Terms that differ only by inflection share a number."""
    numbers: dict[object, int] = {}
    keys = (
        tuple((word.lemma, word.capitals) for word in forms[0][0].words) if forms else place
        for place, forms in enumerate(queries)
    )
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.int32)
