"""A lexicon as a graph in GraphML: a node for each term."""

from typing import Any

from lexweight.common.graphml import graph
from lexweight.lexicons.formats.xml import elements, line_of
from lexweight.lexicons.lexicon import Term
from lexweight.lexicons.reading import Entries, LexiconFile
from lexweight.lexicons.writing import Sheet, flat, rows
from lexweight.tables import cells

# Gephi takes these for a node's caption, place, size and colour, and shows no column for them.
_DRAWN = "label Label nodelabel x y z xpos ypos zpos size color r g b"
_RENAMED = {"term": "label", "id": "term_id"} | {name: f"input_{name}" for name in _DRAWN.split()}


def write(sheet: Sheet) -> bytes:
    taken = sheet.columns.keys() - _RENAMED.keys()
    renamed = {name: written for name, written in _RENAMED.items() if written not in taken}
    columns = {renamed.get(name, name): values for name, values in flat(sheet.columns).items()}
    edges = ((voter, term, {"weight": shared}) for voter, term, shared in sheet.votes())
    return graph(enumerate(rows(columns)), edges, directed=True, about=sheet.provenance)


def read(file: LexiconFile) -> Entries:
    original = {written: name for name, written in _RENAMED.items()}
    names: dict[str | None, str] = {}
    is_first = True
    for element in elements(file, "key", "node", "edge"):
        if element.tag.endswith("key"):
            name = "" if element.get("yfiles.type") else element.get("attr.name") or element.get("id", "")
            names[element.get("id")] = original.get(name, name)
        elif element.tag.endswith("node"):
            if is_first:  # the graph's own data stands before it
                about, is_first = element.itersiblings("{*}data", preceding=True), False
                file.note_provenance(f"{names.get(data.get('key'))}={data.text}" for data in about)
            row = {
                names.get(data.get("key"), ""): data.text or "" for data in element.iterchildren("{*}data")
            }
            row.pop("", None)
            label = _label(element, row)
            yield (
                line_of(element),
                Term(label, cells.split(row.pop("alternatives", "")), row.pop("id", ""), row),
            )


def _label(node: Any, row: dict[str, str]) -> str:
    """Gephi writes `label`, igraph and Cytoscape `name`, yEd a `NodeLabel`, and networkx only the id."""
    for column in ("term", "Label", "name"):
        if row.get(column):
            return row.pop(column)
    return str(node.findtext("{*}data//{*}NodeLabel") or node.get("id", ""))
