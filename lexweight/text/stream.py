"""Many texts as one array of token numbers, which is what the matcher reads."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import regex

from lexweight.arrays import Flags, Integers, bounds, ranges
from lexweight.text.inflection import fingerprints
from lexweight.text.language import Language
from lexweight.text.tokens import FLAGS, JOINER, PATTERN
from lexweight.threads import in_threads

# Every text is packed between these: the sentence end keeps a phrase from running into the next text.
OPENING, CLOSING = b" ", b" ."
_BATCH_BYTES = 16_000_000
_SPACE, _COMMA, _DOT = b" ,."


@dataclass(frozen=True)
class Vocabulary:
    forms: Sequence[str]  # each distinct token, as written
    lemmas: Integers  # the fingerprint of each one's lemma
    continues: Flags  # whether it goes on with a Chinese word


@dataclass(frozen=True)
class TokenStream:
    vocabulary: Vocabulary
    bounds: Integers  # text i is tokens bounds[i] to bounds[i + 1], the last of them a sentence end
    read: Callable[[int, int], Integers]  # the tokens between two bounds, which may be on disk

    @property
    def lengths(self) -> Integers:
        return np.diff(self.bounds) - 1


@dataclass(frozen=True)
class Batch:
    packed: bytes  # the texts in UTF-8
    sizes: Integers  # of each text, in bytes
    tokens: Integers
    lengths: Integers  # of each text, in tokens


def tokenize(texts: Iterable[str], language: Language) -> TokenStream:
    """Tokenize texts that fit in memory."""
    tokenizer = Tokenizer(language)
    parts = [(batch.tokens, batch.lengths) for batch in tokenizer.batches(texts)]
    tokens, lengths = map(np.concatenate, zip(*parts, strict=True))
    return TokenStream(tokenizer.vocabulary(), bounds(lengths), lambda start, end: tokens[start:end])


class Tokenizer:
    """Gives what `Language.tokens` gives, far faster, by running it on distinct pieces of text only."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._numbers: dict[str, int] = {}

    def batches(self, texts: Iterable[str]) -> Iterator[Batch]:
        """At least one batch, in the order of the texts."""
        for batch, forms in in_threads(self._tokenize, _pack(texts)):
            # Numbered here, in order, so that threads cannot change the result.
            numbers = [self._numbers.setdefault(form, len(self._numbers)) for form in forms]
            tokens = np.array(numbers, np.uint32).take(batch.tokens)
            yield Batch(batch.packed, batch.sizes, tokens, batch.lengths)

    def vocabulary(self) -> Vocabulary:
        forms = list(self._numbers)
        continues = np.array([form[0] == JOINER for form in forms], bool)
        return Vocabulary(forms, fingerprints(self._language.lemmas(forms)), continues)

    def _tokenize(self, packing: tuple[bytes, Integers]) -> tuple[Batch, list[str]]:
        packed, sizes = packing
        cuts, pieces, distinct = _cut(packed)
        forms, piece_tokens, piece_bounds = self._tokenize_pieces(distinct)
        piece_sizes = np.diff(piece_bounds).astype(np.int32).take(pieces)
        tokens = piece_tokens.take(ranges(piece_bounds.take(pieces), piece_sizes))
        firsts = np.searchsorted(cuts, bounds(sizes)[:-1].astype(cuts.dtype))
        return Batch(packed, sizes, tokens, np.add.reduceat(piece_sizes, firsts)), forms

    def _tokenize_pieces(self, pieces: Any) -> tuple[list[str], Integers, Integers]:
        """The distinct forms, then each piece's tokens as numbers of those forms, and their bounds."""
        import pyarrow as pa
        import pyarrow.compute as pc

        pieces = pc.ascii_ltrim(pieces, " ")
        plain = pc.ascii_is_alnum(pieces)  # such a piece is one token as it stands
        text = " ".join([*pc.filter(pieces, pc.invert(plain)).to_pylist(), ""])
        found = pa.array(self._language.tokens(text, _token_or_space()), pa.string())
        is_space = pc.equal(found, " ")
        forms = pa.concat_arrays([pc.filter(pieces, plain), found.filter(pc.invert(is_space))])
        encoded = forms.dictionary_encode()

        is_plain = plain.to_numpy(zero_copy_only=False)
        spaces = np.flatnonzero(is_space.to_numpy(zero_copy_only=False))
        sizes = np.ones(len(is_plain), np.int64)
        sizes[~is_plain] = np.diff(spaces, prepend=-1) - 1
        tokens = np.empty(len(forms), np.int32)
        tokens[np.argsort(np.repeat(~is_plain, sizes), kind="stable")] = encoded.indices.to_numpy()
        return encoded.dictionary.to_pylist(), tokens, bounds(sizes)


def _pack(texts: Iterable[str]) -> Iterator[tuple[bytes, Integers]]:
    def packed() -> tuple[bytes, Integers]:
        sizes = np.fromiter(map(len, encoded), np.int64, len(encoded)) + len(OPENING + CLOSING)
        return (CLOSING + OPENING).join([b"", *encoded, b""])[len(CLOSING) : -len(OPENING)], sizes

    encoded: list[bytes] = []
    size = 0
    for text in texts:
        if size > _BATCH_BYTES:
            yield packed()
            encoded, size = [], 0
        encoded.append(text.encode(errors="replace"))
        size += len(text) + 1
    yield packed()


def _cut(packed: bytes) -> tuple[Integers, Integers, Any]:
    """Cut before each space, and before a comma or dot that ends a word. Number the distinct pieces."""
    import pyarrow as pa

    data = np.frombuffer(packed, np.uint8)
    is_cut = np.append(data == _SPACE, True)
    is_cut[:-1] |= ((data == _COMMA) | (data == _DOT)) & is_cut[1:]
    cuts = np.flatnonzero(is_cut).astype(np.int32)
    pieces = pa.StringArray.from_buffers(len(cuts) - 1, pa.py_buffer(cuts), pa.py_buffer(packed))
    encoded = pieces.dictionary_encode()
    return cuts, encoded.indices.to_numpy(), encoded.dictionary


@cache
def _token_or_space() -> regex.Pattern[str]:
    return regex.compile(rf"\x20 | {PATTERN}", FLAGS)
