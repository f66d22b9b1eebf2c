"""A thesaurus or ontology given back whole, with the figures added to its concepts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from urllib.parse import quote

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, Triple, serialize

from lexweight.lexicons.formats.skos import graph
from lexweight.lexicons.formats.skos.graph import IN_CATEGORY, OURS, Node
from lexweight.lexicons.formats.skos.reader import column_of
from lexweight.lexicons.writing import Additions, Row, Sheet

_NOT_IN_URI = re.compile(r'[\0- <>"{}|^`\\]')
_PREFIX = re.compile(r"([A-Za-z][\w-]*)?", re.ASCII)
_ANNOTATED = NamedNode(graph.OWL + "annotatedSource")
# Labels and notes may be resources of their own, which are nothing without their concept.
_PARTS = re.compile(r"(Label|[nN]ote|definition|example)$")

Statements = dict[Node, list[tuple[NamedNode, Node]]]  # of each subject, in the file's order


def with_figures(original: str, sheet: Sheet) -> bytes:
    parser = graph.Statements(original, str(sheet.lexicon))
    quads = list(parser)
    described = graph.descriptions(quads)
    concepts = [subject for subject, _ in graph.concepts_of(described)]
    additions = Additions(sheet)
    said = _without_old_figures(quads, additions)
    gone = {concept for place, concept in enumerate(concepts) if additions.drops(place)}
    if additions.drops_unweighed:
        gone |= {subject for subject, own in described.items() if graph.is_deprecated(own)}
    if gone:
        _cut(said, gone)
    for place, figures in additions.figures.items():
        _add(said, concepts[place], figures)
    prefixes = {"lw": OURS} | {
        name: uri for name, uri in parser.prefixes.items() if _PREFIX.fullmatch(name) and graph.is_uri(uri)
    }
    # A URI that was relative stays so.
    base = None if graph.NO_BASE in original else graph.NO_BASE
    turtle = serialize(_triples(said), format=RdfFormat.TURTLE, prefixes=prefixes, base_iri=base)
    return (turtle or b"").removeprefix(f"@base <{base}> .\n".encode())


def _without_old_figures(quads: Iterable[Quad], additions: Additions) -> Statements:
    said: Statements = defaultdict(list)
    old, schemes = set(), set()
    for subject, predicate, value, _ in quads:
        column = column_of(predicate.value)
        if column == IN_CATEGORY:
            old.add(value)
        elif column and isinstance(subject, NamedNode) and subject.value.startswith(graph.SCHEME):
            schemes.add(subject)
        elif column in additions.renamed:
            said[subject].append((_property(additions.renamed[column]), value))
        elif column not in additions.stale:
            said[subject].append((predicate, value))
    # An earlier run's scheme stays, without its provenance, if concepts are in it.
    old |= schemes.difference(value for own in said.values() for _, value in own) if schemes else set()
    return {subject: own for subject, own in said.items() if subject not in old}


def _cut(said: Statements, gone: set[Node]) -> None:
    """Drop these concepts, the links to them, and what belonged to them alone."""
    axioms = [one for one, own in said.items() if any(p == _ANNOTATED and value in gone for p, value in own)]
    orphans = [part for subject in (*gone, *axioms) for part in _parts(said.pop(subject, ()))]
    for subject, own in said.items():
        # A blank node, such as a restriction or a list's cell, would be malformed without its link.
        if isinstance(subject, NamedNode):
            own[:] = [statement for statement in own if statement[1] not in gone]
    parts = {part for orphan in orphans for part in _within(said, orphan)}
    shared = parts.intersection(value for one, own in said.items() if one not in parts for _, value in own)
    for part in parts.difference(*(_within(said, node) for node in shared)):
        said.pop(part, None)


def _within(said: Statements, node: Node) -> set[Node]:
    found, waiting = {node}, [node]
    while waiting:
        parts = set(_parts(said.get(waiting.pop(), ()))) - found
        found |= parts
        waiting += parts
    return found


def _parts(own: Iterable[tuple[NamedNode, Node]]) -> Iterator[Node]:
    for predicate, value in own:
        if isinstance(value, BlankNode) or (isinstance(value, NamedNode) and _PARTS.search(predicate.value)):
            yield value


def _add(said: Statements, concept: Node, figures: Sequence[Row]) -> None:
    """The figures of several categories each need a node of their own."""
    for row in figures:
        node = concept if len(figures) == 1 else BlankNode()
        if node is not concept:
            said.setdefault(concept, []).append((_property(IN_CATEGORY), node))
        said.setdefault(node, []).extend((_property(name), Literal(value)) for name, value in row.items())


def _property(column: str) -> NamedNode:
    return NamedNode(OURS + quote(column, safe=""))


def _triples(said: Mapping[Node, Sequence[tuple[NamedNode, Node]]]) -> Iterator[Triple]:
    blanks: dict[Node, BlankNode] = {}

    def portable(node: Node) -> Node:
        """Blank nodes are numbered, so that two runs agree. What only a lenient parser takes is mended."""
        if isinstance(node, NamedNode):
            return _mended(node) if _NOT_IN_URI.search(node.value) else node
        if isinstance(node, BlankNode):
            return blanks.get(node) or blanks.setdefault(node, BlankNode(f"b{len(blanks)}"))
        if isinstance(node, Literal) and "_" in (node.language or ""):
            return Literal(node.value, language=(node.language or "").replace("_", "-"))
        return node

    for subject, own in said.items():
        written = portable(subject)
        yield from (Triple(written, portable(predicate), portable(value)) for predicate, value in own)


def _mended(node: NamedNode) -> NamedNode:
    uri = _NOT_IN_URI.sub(lambda character: quote(character[0]), node.value)
    return NamedNode(uri) if graph.is_uri(uri) else node
