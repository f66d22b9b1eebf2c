"""XML, streamed in the encoding that it declares."""

import codecs
import re
from collections.abc import Collection, Iterator
from typing import Any, BinaryIO

from lexweight.common import xml
from lexweight.common.decoding import declared_encoding
from lexweight.corpora.streams import BLOCK

_FORBIDDEN = re.compile(
    r"[\0-\x08\x0b\x0c\x0e-\x1f]|&#(x0*(?i:[0-8bcef]|1[\da-f])|0*([0-8]|1[124-9]|2\d|3[01]));"
)


def elements(data: BinaryIO, place: str, *names: str, encoding: str | None = None) -> Iterator[Any]:
    return xml.elements(_AsUtf8(data, encoding), place, *names)


def name_of(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def running_text(element: Any, paired: Collection[str] = (), alone: Collection[str] = ()) -> str:
    """Without the codes that are `paired` around words, or that stand `alone`, as a line break does."""

    def pieces(outer: Any) -> Iterator[str]:
        yield outer.text or ""
        for inner in outer:
            if name_of(inner) in alone:
                yield " "
            elif name_of(inner) not in paired and inner.get("mtype") != "x-sdl-deleted":
                yield from pieces(inner)
            yield inner.tail or ""

    return "" if element is None else " ".join("".join(pieces(element)).split())


class _AsUtf8:
    """In which a bad byte, or a control character that XML forbids, costs one character."""

    def __init__(self, data: BinaryIO, encoding: str | None) -> None:
        self._data, self._block = data, data.read(BLOCK)
        self._decoder = codecs.getincrementaldecoder(encoding or _encoding_of(self._block))("replace")
        self._has_begun = False

    def read(self, size: int) -> bytes:
        block, self._block = self._block, self._data.read(BLOCK)
        text = self._decoder.decode(block, final=not self._block)
        if not self._has_begun:
            text, self._has_begun = text.lstrip("\ufeff \t\r\n"), True
        return _FORBIDDEN.sub(" ", text).encode()


def _encoding_of(opening: bytes) -> str:
    if opening.startswith((codecs.BOM_UTF16_BE, b"\0")):
        return "utf-16-be"
    if opening.startswith((codecs.BOM_UTF16_LE, b"<\0")):
        return "utf-16-le"
    return declared_encoding(opening) or "utf-8"
