"""The documents' own fields, as columns."""

from collections.abc import Mapping, Sequence
from typing import Any

from lexweight.corpora.formats.json import dump


def columns_of(records: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    names = dict.fromkeys(name for record in records for name in record)
    return {name: _of_one_type([record.get(name) for record in records]) for name in names}


def as_text(value: Any) -> str:
    """What is not a string already is written as JSON writes it."""
    return value if isinstance(value, str) else dump(value).decode().strip('"')


def _of_one_type(values: list[Any]) -> list[Any]:
    """A column cannot mix numbers, texts, lists and objects, or pass 64 bits, so those become text."""
    types = set(map(type, values)) - {type(None)}
    is_plain = types <= {int, float} or len(types) == 1
    if is_plain and not any(type(value) is int and value.bit_length() > 63 for value in values):
        return values
    return [None if value is None else as_text(value) for value in values]
