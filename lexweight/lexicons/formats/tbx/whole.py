"""A termbase given back whole, with the figures added to its entries."""

from collections.abc import Iterator, Sequence
from typing import Any

from lxml import etree

from lexweight.common.marks import SIGNATURE
from lexweight.common.xml import LANG, plain_text
from lexweight.lexicons.formats.tbx.version_2 import to_version_2
from lexweight.lexicons.formats.xml import XML_ID, tree
from lexweight.lexicons.writing import Additions, Row, Sheet

_LINKS = "//*[@target][not(self::xref)]"  # to an id in the file


def with_figures(original: str, sheet: Sheet, source: str, xcs: str) -> str:
    """`source` and `xcs` are the elements that our header has."""
    root = tree(original, str(sheet.lexicon))
    to_version_2(root)
    root.set("type", "TBX")  # with our fields it is no longer of a dialect such as TBX-Basic
    root.set(LANG, root.get(LANG, sheet.language))
    _sign(root, etree.fromstring(source), etree.fromstring(xcs))
    _mend_ids(root)
    additions, named = Additions(sheet), _ids(root)
    for place, entry in enumerate(list(root.iter("termEntry"))):
        if additions.drops(place):
            _remove(entry)
        else:
            _clear_names(entry, additions)
            _add(entry, additions.figures.get(place, ()))
    _drop_dead_links(root, named)
    remarks = [one for one in root.itersiblings(etree.Comment, preceding=True) if SIGNATURE not in str(one)]
    return "".join(f"{etree.tostring(part, encoding=str)}\n" for part in (*reversed(remarks), root))


def _sign(root: Any, source: Any, xcs: Any) -> None:
    header = _child(root, "martifHeader", 0)
    described, encoding = _child(header, "fileDesc", 0), _child(header, "encodingDesc", 1)
    for old in described.xpath("sourceDesc[p = $signature]", signature=SIGNATURE):
        _remove(old)
    for old in encoding.xpath("p[@type]"):  # ours declares all that an earlier XCS did, and is in use
        _remove(old)
    described.append(source)
    encoding.insert(0, xcs)


def _child(parent: Any, tag: str, after: int) -> Any:
    """One that is missing is made, after so many other elements."""
    if parent.find(tag) is None:
        before = parent.findall("*")[:after]
        parent.insert(parent.index(before[-1]) + 1 if before else 0, etree.Element(tag))
    return parent.find(tag)


def _mend_ids(root: Any) -> None:
    """Tools write ids that XML does not allow, such as `1`. An entry keeps its own in a field."""
    named = root.xpath("//*[@id]")
    taken, used = {element.get("id") for element in named}, set()
    mended: dict[str, str] = {}
    for number, element in enumerate(named, 1):
        if (id := element.get("id")) in used or not XML_ID.fullmatch(id):
            new = f"id{number}"
            while new in taken:
                new += "_"
            element.set("id", new)
            if id not in used:
                mended[id] = new
            if element.tag == "termEntry" and element.find("langSet") is not None:
                _add(element, [{"id": id}])
        used.add(id)
    for link in root.xpath(_LINKS) if mended else ():
        link.set("target", mended.get(link.get("target"), link.get("target")))


def _clear_names(entry: Any, additions: Additions) -> None:
    for field in list(_fields(entry)):
        name = field.get("type")
        if name in additions.stale and field.getparent() is entry:
            _remove(field)
        elif name in additions.renamed:
            field.set("type", additions.renamed[name])


def _fields(part: Any) -> Iterator[Any]:
    """Those that are read as columns: of the entry and of its languages, but not of their terms."""
    for child in part.iterchildren("descrip", "descripGrp", "langSet"):
        yield from [child] if child.tag == "descrip" else _fields(child)


def _add(entry: Any, figures: Sequence[Row]) -> None:
    """After the entry's own fields, so that each `category` heads only its figures."""
    first = entry.find("langSet")
    for name, value in (figure for row in figures for figure in row.items()):
        field = etree.Element("descrip", type=name)
        field.text, field.tail = plain_text(str(value)), _indent(first)
        first.addprevious(field)


def _indent(element: Any) -> str | None:
    before = element.getprevious()
    space: str = (element.getparent().text if before is None else before.tail) or ""
    return space if space.isspace() else None


def _remove(element: Any) -> None:
    element.getparent().remove(element)


def _ids(root: Any) -> set[str]:
    return set(map(str, root.xpath("//@id")))


def _drop_dead_links(root: Any, before: set[str]) -> None:
    """A link to an entry that was cut would make the file invalid."""
    gone = before - _ids(root)
    for link in root.xpath(_LINKS) if gone else ():
        if link.get("target") in gone:
            del link.attrib["target"]
