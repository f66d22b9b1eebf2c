"""A document of a corpus."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Document(NamedTuple):
    id: str
    url: str
    title: str
    text: str
    fields: Mapping[str, Any]  # the whole record, with labels, groups and index terms


def titled(title: str, text: str) -> str:
    """The text that terms are matched in. The blank line keeps a phrase from running out of the title."""
    # Between spaces, the blank line is the same piece in every text, and is tokenized once.
    return f"{title} \n\n {text}" if title else text
