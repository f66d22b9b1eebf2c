"""Writing the result of `entangle`."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import orjson
from scipy import sparse

from lexweight.entangled import Component, Entanglement, Group, TermIndex
from lexweight.formats.cells import delimited

if TYPE_CHECKING:
    from lexweight.formats.graphml import Edge, Node

log = logging.getLogger(__name__)
Writer = Callable[[Entanglement], bytes]
Rows = Iterator[Sequence[object]]

_GROUP = ("group", "documents", "without_terms", "links", "verdict", "cohesion", "z_score", "reason")
_COMPONENT = ("intensity", "homogeneity", "profile", "coverage")
_TERM = ("term", "index", "documents", "links", "region")
_TERM_ROW = ("group", "component", *_TERM, "pivot", *_COMPONENT)
_MEMBER = ("id", "index", "outlier", "terms", "title")
_MOST_EDGES, _LEAST_EDGES = 1_000_000, 20_000  # shared among the groups, and for any one of them


def output_writers(folder: Path, name: str, formats: Iterable[str]) -> dict[Path, Writer]:
    """Each file that these formats ask for, and what renders it."""
    writers: dict[str, dict[str, Writer]] = {
        "json": {"json": _json},
        "tsv": {
            "tsv": _tsv(_term_rows),
            "groups.tsv": _tsv(_group_rows),
            "documents.tsv": _tsv(_member_rows),
        },
        "graphml": {"graphml": _graphml},
    }
    return {folder / f"{name}.{suffix}": write for one in formats for suffix, write in writers[one].items()}


def _json(result: Entanglement) -> bytes:
    keys = (*_GROUP, "main_terms", "components", "subsets", "outliers", "members")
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
    return group.group, number, *attrgetter(*_TERM)(term), is_pivot, *attrgetter(*_COMPONENT)(component)


def _group_rows(result: Entanglement) -> Rows:
    yield *_GROUP, "main_terms", "outliers", "components", *_COMPONENT
    for group in result:
        figures = attrgetter(*_COMPONENT)(group.largest) if group.largest else [None] * len(_COMPONENT)
        counts = len(group.outliers), len(group.components)
        yield *attrgetter(*_GROUP)(group), "; ".join(group.main_terms), *counts, *figures


def _member_rows(result: Entanglement) -> Rows:
    yield "group", *_MEMBER
    for group in result:
        for member in group.members:
            yield group.group, *attrgetter(*_MEMBER)(member)


def _graphml(result: Entanglement) -> bytes:
    """One graph, in which each group's network stands apart."""
    from lexweight.formats.graphml import graph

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


def _edges(group: Group, ids: Sequence[str], most: int) -> Iterator["Edge"]:
    pairs = sparse.triu(group.network.interactions, 1, "csr").tocoo()
    if pairs.nnz > most:
        log.warning(f"GraphML has the strongest {most:,} of the {pairs.nnz:,} edges of {group.group!r}.")
    kept = np.argsort(-pairs.data, kind="stable")[:most]
    for one, other, links in zip(pairs.row[kept], pairs.col[kept], pairs.data[kept], strict=True):
        yield ids[one], ids[other], {"weight": int(links)}
