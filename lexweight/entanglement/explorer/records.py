"""Documents as records again: to show, and for an export that reads back as the same documents."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from lexweight.common.errors import InputError
from lexweight.corpora.document import Document
from lexweight.corpora.fields import Fields, Named, field_named, find_fields
from lexweight.corpora.formats.json import dump
from lexweight.entanglement.fields import field_terms
from lexweight.settings.entanglement import CollectionSettings


def json_lines(documents: Sequence[Document], rows: Sequence[int], settings: CollectionSettings) -> bytes:
    chosen = [documents[row] for row in rows]
    records = [_record(document, settings) for document in chosen]
    # One field must hold the text throughout a file, and these documents may come from several.
    text_keys = {_roles(document, settings).text for document in chosen} - {None}
    if len(text_keys) != 1 and any(document.text for document in chosen):
        for record, document in zip(records, chosen, strict=True):
            record.setdefault("text", document.text)
    if name := settings.terms_field:
        all_terms = field_terms(documents, name, settings.separator)
        terms = [all_terms[row] for row in rows]
        # A part of the collection may lack the separator, and `Paris, Texas` would then be cut at its comma.
        with suppress(InputError):  # none of them has the field
            if field_terms(chosen, name, None) != terms:
                for record, own in zip(records, terms, strict=True):
                    record[field_named(record, name) or name] = own
    return b"".join(dump(record) + b"\n" for record in records)


def other_fields(document: Document, settings: CollectionSettings) -> dict[str, Any]:
    """Those to show beside its title and text."""
    roles = _roles(document, settings)
    shown = (roles.title or "title", document.text and roles.text)
    record = _record(document, settings)
    return {
        name: value for name, value in record.items() if name not in shown and value not in (None, "", [])
    }


def _record(document: Document, settings: CollectionSettings) -> dict[str, Any]:
    """Every field as it was read, after what the document has from elsewhere, such as a made-up id."""
    roles = _roles(document, settings)
    added = {role: getattr(document, role) for role in ("id", "url", "title") if not getattr(roles, role)}
    record = {role: value for role, value in added.items() if value} | dict(document.fields)
    if roles.id in record and record[roles.id] in (None, ""):
        record[roles.id] = document.id
    return record


def _roles(document: Document, settings: CollectionSettings) -> Fields:
    return find_fields(document.fields, Named.of(settings))
