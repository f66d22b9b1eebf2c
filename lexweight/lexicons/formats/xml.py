"""A lexicon's XML, as a stream of elements or as a tree."""

import io
import re
from collections.abc import Iterator
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from lexweight.common import xml
from lexweight.common.errors import InputError
from lexweight.lexicons.reading import Entries, LexiconFile

if TYPE_CHECKING:
    from lxml.etree import _Element

XML_ID = re.compile(r"[A-Za-z_À-ÖØ-öø-ÿ][-.0-9A-Za-z_À-ÖØ-öø-ÿ]*")  # what every edition of XML allows
_OUTSIDE_ENTITY = re.compile(r"<!ENTITY\s+(%\s+)?[^\s<]+\s+(SYSTEM|PUBLIC)")


def unwrap(text: str) -> str:
    """Undo the line breaks of a program that indents XML."""
    return " ".join(text.split()) if "\n " in text or "\n\t" in text else text.strip()


def elements(file: LexiconFile, *names: str) -> Iterator["_Element"]:
    return xml.elements(io.BytesIO(_encoded(file.text, file.place)), file.place, *names)


def line_of(element: Any) -> int:
    return int(element.sourceline or 0)


def tree(text: str, place: str) -> "_Element":
    from lxml import etree

    with xml.syntax_errors(place):
        return etree.fromstring(_encoded(text, place), etree.XMLParser(**xml.SAFELY))


def self_contained(text: str, place: str) -> bytes:
    """The document in UTF-8, well formed and with no entities left, for a less careful parser."""
    from lxml import etree

    if "<!ENTITY" in text:
        return etree.tostring(tree(text, place), encoding="utf-8")
    data = _encoded(text, place)
    with xml.syntax_errors(place):
        # A target that takes no events has the text checked without building its tree.
        nothing: Any = SimpleNamespace(close=lambda: None)
        etree.fromstring(data, etree.XMLParser(target=nothing, **xml.SAFELY))
        return re.sub(rb"\A<\?xml\s[^>]*>", b"", data)


def refuse(file: LexiconFile) -> Entries:
    raise InputError(
        f"{file.place} is markup, but not SKOS, TBX or GraphML. Export it as one of those, or as CSV."
    )


def _encoded(text: str, place: str) -> bytes:
    if _OUTSIDE_ENTITY.search(text):
        raise InputError(
            f"{place} declares an external entity, and other files and addresses are never read. "
            "Replace the entity with its text."
        )
    return text.lstrip().encode()
