"""XML, read without fetching anything and written so that no text can break it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lexweight.common.errors import InputError
from lexweight.common.marks import SIGNATURE

LANG = "{http://www.w3.org/XML/1998/namespace}lang"
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
SIGNED = f"{DECLARATION}<!-- {SIGNATURE} -->\n"
# For lxml's parsers, which are always given UTF-8. libxml2 itself bounds nesting and the growth of entities.
SAFELY: dict[str, Any] = {"encoding": "utf-8", "resolve_entities": "internal", "no_network": True}
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_UNSAFE = re.compile('[&<>"\0-\x1f\ufffe\uffff]')


def escape(value: object) -> str:
    """For text or an attribute. A character that XML cannot hold becomes a space."""
    return _UNSAFE.sub(_escaped, value) if isinstance(value, str) else str(value)


def plain_text(text: str) -> str:
    """For an element of a tree, which does its own escaping."""
    return _UNSAFE.sub(lambda character: character[0] if character[0] in _ESCAPES else " ", text)


def _escaped(character: re.Match[str]) -> str:
    return _ESCAPES.get(character[0], " ")


def elements(source: Any, place: str, *names: str) -> Iterator[Any]:
    """Those of a stream with these names, in any namespace. Each is emptied once the next is asked for."""
    from lxml import etree

    tags, seen = [f"{{*}}{name}" for name in names], set()
    with syntax_errors(place):
        for _, element in etree.iterparse(source, tag=tags, remove_comments=True, remove_pis=True, **SAFELY):
            yield element
            seen.add(element.tag)
            element.clear(keep_tail=True)
            while (before := element.getprevious()) is not None and before.tag in seen:
                element.getparent().remove(before)


@contextmanager
def syntax_errors(place: str) -> Iterator[None]:
    """Turn the parser's into ours."""
    from lxml import etree

    try:
        yield
    except etree.XMLSyntaxError as error:
        cause = re.sub(r"(?s), (line \d+|see xml|use XML|try XML).*", "", error.msg).strip()
        raise InputError(
            f"{place}, line {error.lineno}: the XML is cut short or damaged ({cause}). "
            "Correct it, or export it again."
        ) from None
