"""Writing the result of `entangle`."""

import logging
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from typing import Any

import numpy as np
import orjson
from scipy import sparse

from lexweight.common.graphml import Edge, Node, graph
from lexweight.common.marks import ENTANGLEMENT, page_mark
from lexweight.entanglement.result import (
    COMPONENT_FIELDS,
    GROUP_FIELDS,
    Component,
    Entanglement,
    Group,
    TermIndex,
)
from lexweight.tables.cells import delimited, with_header

log = logging.getLogger(__name__)
Writer = Callable[[Entanglement], bytes]
Rows = Iterator[Sequence[object]]

_TERM = ("term", "index", "documents", "links", "region")
_TERM_ROW = ("group", "component", *_TERM, "pivot", *COMPONENT_FIELDS)
_MEMBER = ("id", "index", "outlier", "terms", "title")
_MOST_EDGES, _LEAST_EDGES = 1_000_000, 20_000  # shared among the groups, and for any one of them


def _json(result: Entanglement) -> bytes:
    keys = (*GROUP_FIELDS, "main_terms", "components", "subsets", "outliers", "members")
    groups = [{key: getattr(group, key) for key in keys} for group in result]
    return orjson.dumps({"groups": groups, "provenance": result.provenance}, option=orjson.OPT_APPEND_NEWLINE)


def _tsv(rows: Callable[[Entanglement], Rows]) -> Writer:
    return lambda result: delimited(rows(result), "\t")


def _term_rows(result: Entanglement) -> Rows:
    yield _TERM_ROW
    for group in result:
        for number, component in enumerate(group.components, 1):
            yield from (_term_row(group, number, component, term) for term in component.terms)


def _term_row(group: Group, number: int, component: Component, term: TermIndex) -> tuple[Any, ...]:
    is_pivot = term.term in component.pivots
    return group.group, number, *attrgetter(*_TERM)(term), is_pivot, *attrgetter(*COMPONENT_FIELDS)(component)


def _group_rows(result: Entanglement) -> Rows:
    columns = {**result._columns(), "main_terms": ["; ".join(group.main_terms) for group in result]}
    return with_header(columns)


def _member_rows(result: Entanglement) -> Rows:
    yield "group", *_MEMBER
    for group in result:
        for member in group.members:
            yield group.group, *attrgetter(*_MEMBER)(member)


def _graphml(result: Entanglement) -> bytes:
    """One graph, in which each group's network stands apart."""
    nodes: list[Node] = []
    edges: list[Edge] = []
    for number, group in enumerate(result, 1):
        ids = {result.terms[column]: f"g{number}t{column}" for column in group.network.terms.tolist()}
        for place, component in enumerate(group.components, 1):
            for term in component.terms:
                row = dict(zip(_TERM_ROW, _term_row(group, place, component, term), strict=True))
                nodes.append((ids[term.term], {"label": row.pop("term"), **row}))
        edges += _edges(group, list(ids.values()), max(_MOST_EDGES // len(result), _LEAST_EDGES))
    return graph(nodes, edges)


def _edges(group: Group, ids: Sequence[str], most: int) -> Iterator[Edge]:
    pairs = sparse.triu(group.network.interactions, 1, "csr").tocoo()
    if pairs.nnz > most:
        log.warning(f"GraphML has the strongest {most:,} of the {pairs.nnz:,} edges of {group.group!r}.")
    kept = np.argsort(-pairs.data, kind="stable")[:most]
    for one, other, links in zip(pairs.row[kept], pairs.col[kept], pairs.data[kept], strict=True):
        yield ids[one], ids[other], {"weight": int(links)}


def _html(result: Entanglement) -> bytes:
    from lexweight.entanglement.report import entanglement_page

    return entanglement_page(result)


WRITERS: dict[str, Writer] = {
    ".tsv": _tsv(_term_rows),
    ".groups.tsv": _tsv(_group_rows),
    ".documents.tsv": _tsv(_member_rows),
    ".json": _json,
    ".graphml": _graphml,
    ".html": _html,
}
MARKS = {**ENTANGLEMENT, ".html": page_mark("entanglement/")}
