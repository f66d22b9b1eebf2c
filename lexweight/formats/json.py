"""JSON and JSON Lines."""

from typing import Any

import orjson

from lexweight.errors import InputError
from lexweight.formats.limits import capped
from lexweight.formats.nested import nested_terms
from lexweight.formats.reading import Entries, LexiconFile
from lexweight.formats.sheet import Sheet, rows
from lexweight.formats.tables import lines


def read(file: LexiconFile) -> Entries:
    return nested_terms(_parse(file.text, file.place), file)


def read_lines(file: LexiconFile) -> Entries:
    numbered = capped(enumerate(map(str.strip, lines(file.text))), file.place)
    return nested_terms([_parse(line, file.place, above) for above, line in numbered if line], file)


def write(sheet: Sheet) -> bytes:
    # A term on each line reads well and compares well.
    terms = b",\n".join(map(orjson.dumps, rows(sheet.columns)))
    return b'{"terms":[\n%b\n],\n"provenance":%b}\n' % (terms, orjson.dumps(dict(sheet.weighted.provenance)))


def _parse(text: str, place: str, lines_above: int = 0) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise InputError(
            f"{place}, line {lines_above + error.lineno}: this is not valid JSON ({error.msg} at column "
            f"{error.colno}). Correct it, or save the terms as a plain list."
        ) from None
