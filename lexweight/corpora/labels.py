"""The labels in a field of a document: its categories, groups or index terms."""

import ast
import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from lexweight.common.errors import InputError
from lexweight.corpora.document import Document
from lexweight.corpora.fields import value_at


def field_value(document: Document, name: str) -> object:
    """A list of strings that was saved in a CSV cell is still a list."""
    value = value_at(document.fields, name)
    if isinstance(value, str) and value.startswith(("['", '["', "[]")):
        with suppress(ValueError, SyntaxError, TypeError):
            return ast.literal_eval(value)
    return value


def labels_in(value: object, document: Document, name: str) -> Iterator[str]:
    """A list gives several, and a missing or empty value none. `document` and `name` are for messages."""
    if isinstance(value, list | tuple | set):
        for item in value:
            yield from labels_in(item, document, name)
    elif isinstance(value, dict):
        raise InputError(
            f"The field {name!r} of the document {document.id!r} is nested. Give it a string or a list "
            f"of strings, or name the field inside it: {name}.{next(iter(value), 'NAME')}."
        )
    elif value is not None and value == value and (label := label_of(value)):  # NaN is missing too
        yield label


def label_of(value: object) -> str:
    """pandas turns whole numbers into floats where one is missing."""
    value = int(value) if isinstance(value, float) and value.is_integer() else value
    return unicodedata.normalize("NFC", str(value)).strip()
