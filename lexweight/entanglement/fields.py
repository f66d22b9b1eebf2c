"""Index terms and group names, read from the fields of documents."""

from collections.abc import Sequence
from itertools import chain

from lexweight.common.errors import InputError
from lexweight.corpora.document import Document
from lexweight.corpora.fields import has_field
from lexweight.corpora.labels import field_value, labels_in
from lexweight.tables.frames import rows_of

_SEPARATORS = (";", "|", "\t", "\n", ",")


def field_terms(documents: Sequence[Document], name: str, separator: str | None) -> list[list[str]]:
    values = _values(documents, name, "--terms-field")
    if separator is None:
        # One choice for the whole collection, so that `Paris, Texas` stays whole where others use `;`.
        strings = "".join(value for value in values if isinstance(value, str))
        separator = next((mark for mark in _SEPARATORS if mark in strings), ";")
    return [
        list(labels_in(value.split(separator) if isinstance(value, str) else value, document, name))
        for value, document in zip(values, documents, strict=True)
    ]


def field_groups(documents: Sequence[Document], group_by: object) -> dict[str, list[int]]:
    """The rows of each group, by a field or by a label for each document. A list puts it in several."""
    name = group_by if isinstance(group_by, str) else "group"
    values = _values(documents, name, "--group-by") if isinstance(group_by, str) else rows_of(group_by)
    if len(values) != len(documents):
        raise InputError(
            f"group_by has {len(values):,} labels for {len(documents):,} documents. Give one for each."
        )
    groups: dict[str, list[int]] = {}
    for row, value in enumerate(values):
        for group in dict.fromkeys(labels_in(value, documents[row], name)) or [f"(no {name})"]:
            groups.setdefault(group, []).append(row)
    return groups


def _values(documents: Sequence[Document], name: str, flag: str) -> list[object]:
    if not any(has_field(document.fields, name) for document in documents):
        known = ", ".join(map(repr, dict.fromkeys(chain.from_iterable(one.fields for one in documents))))
        raise InputError(
            f"No document has a field named {name!r}; their fields are {known[:300]}. Give one to {flag}."
        )
    return [field_value(document, name) for document in documents]
