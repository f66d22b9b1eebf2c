"""Many texts as one run of bytes, which is what the tokenizer reads and an index stores."""

from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from lexweight.common.arrays import Integers, bounds

# Every text is packed between these: the sentence end keeps a phrase from running into the next text.
_OPENING, _CLOSING = b" ", b" ."


class Packed(NamedTuple):
    data: bytes  # in UTF-8
    sizes: list[int]  # of the texts alone

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Packed":
        """Of one text or more."""
        encoded = list(map(str.encode, texts, repeat("utf-8"), repeat("replace")))
        sizes = list(map(len, encoded))
        encoded[0] = _OPENING + encoded[0]
        encoded[-1] += _CLOSING
        return cls((_CLOSING + _OPENING).join(encoded), sizes)

    @classmethod
    def join(cls, parts: Sequence["Packed"]) -> "Packed":
        return cls(
            b"".join(part.data for part in parts), [*chain.from_iterable(part.sizes for part in parts)]
        )

    @property
    def bounds(self) -> Integers:
        """Where each text starts, and then where the last one ends."""
        return bounds(np.array(self.sizes) + len(_OPENING + _CLOSING))


def unpacked(text: bytes) -> str:
    """What lies between two bounds."""
    return text[len(_OPENING) : -len(_CLOSING)].decode()
