"""Documents and hits as tokens, each with its title."""

from collections.abc import Iterable
from typing import Protocol

from lexweight.text.language import Language
from lexweight.text.passages import titled
from lexweight.text.stream import TokenStream, tokenize


class Titled(Protocol):
    @property
    def title(self) -> str: ...
    @property
    def text(self) -> str: ...


def tokenize_documents(documents: Iterable[Titled], language: Language) -> TokenStream:
    return tokenize((titled(own.title, own.text) for own in documents), language)
