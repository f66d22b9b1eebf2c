"""Many texts as one array of token numbers, which is what the matcher reads."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import regex

from lexweight.common.arrays import Flags, Growing, Integers, bounds, ranges
from lexweight.common.batches import batches, in_threads
from lexweight.common.processes import in_parts
from lexweight.text.inflection import fingerprints
from lexweight.text.key_table import KeyTable
from lexweight.text.language import Language
from lexweight.text.packing import Packed
from lexweight.text.slices import Slices
from lexweight.text.tokens import BLANKS, FLAGS, HYPHENS, JOINER, LONGEST_GAP, PATTERN

_BATCH_BYTES = 4_000_000  # from 2 to 10 million take about the same time
_AHEAD = 70_000_000  # bytes that are read while the first waits for a language's tables to be made
_PACKED = 100_000  # characters at a time, which stay in the processor's cache
_TEXT_BYTES = 30  # that a text counts for beside its own, so that a batch of empty ones ends
_REMEMBERED_TOKENS = 2_000_000  # of distinct pieces, which then take some 100 MB
_FORMS_A_CORE = 50_000  # whose lemmas take some five times as long as starting a process
_SEVERAL = np.iinfo(np.uint32).max  # in place of the token of a piece that has not just one
_BLANKING = bytes.maketrans(BLANKS.encode(), b" " * len(BLANKS))
_SPACE, _COMMA, _DOT, _HYPHEN, _UNCUT_SPACE = b" ,.-\v"
_LONGEST_INITIAL = 6  # bytes between two stops of an abbreviation
_ENDS_HYPHEN = np.array([hyphen.encode()[-1] for hyphen in HYPHENS[1:]], np.uint8)
_IS_ALNUM = np.array([bytes([byte]).isalnum() for byte in range(256)])


@dataclass(frozen=True)
class Vocabulary:
    forms: Sequence[str]  # each distinct token, as written; their order is arbitrary
    lemmas: Integers  # the fingerprint of each one's lemma
    continues: Flags  # whether it goes on with a word, in a script without spaces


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
    texts: Packed
    tokens: Integers
    lengths: Integers  # of each text, in tokens


def tokenize(texts: Iterable[str], language: Language) -> TokenStream:
    """Tokenize texts that fit in memory."""
    tokenizer = Tokenizer(language)
    return tokenizer.joined(tokenizer.batches(map(Packed.of, batches(texts, _PACKED, len, each=_TEXT_BYTES))))


class _Pieces:
    """The distinct pieces of text that have been met, and the tokens of each."""

    def __init__(self) -> None:
        self.table = KeyTable()
        self._tokens, self._starts = Growing(np.uint32), Growing(np.int32)
        self._sizes, self._only = Growing(np.int32), Growing(np.uint32)

    def __len__(self) -> int:
        """In tokens."""
        return len(self._tokens)

    def add(self, tokens: Integers, sizes: Integers) -> None:
        starts = bounds(sizes)[:-1]
        self._only.extend(np.where(sizes == 1, np.append(tokens, _SEVERAL)[starts], _SEVERAL))
        self._starts.extend(starts + len(self._tokens))
        self._tokens.extend(tokens)
        self._sizes.extend(sizes)

    def tokens(self, pieces: Integers) -> tuple[Integers, Integers]:
        """Those of these pieces in a row, and how many each has."""
        tokens, sizes = self._only.values.take(pieces), np.ones(len(pieces), np.intp)
        places = np.flatnonzero(tokens == _SEVERAL)
        others = pieces.take(places)
        sizes[places] = own = self._sizes.values.take(others)
        tokens = np.repeat(tokens, sizes)
        tokens[tokens == _SEVERAL] = self._tokens.values.take(ranges(self._starts.values.take(others), own))
        return tokens, sizes


class Tokenizer:
    """Gives what `Language.tokens` gives, far faster, by running it on distinct pieces of text only.

    The rest is done by numpy, which leaves the interpreter free to read the next batch.
    """

    def __init__(self, language: Language) -> None:
        self._language = language
        self._pieces, self._form_table = _Pieces(), KeyTable()
        self._forms: list[str] = []
        self._lemmas, self._continues = Growing(np.uint64), Growing(bool)
        self._unlisted: list[bytes] = []  # forms that have only their numbers yet, each before a space
        self._lock = threading.Lock()

    def batches(self, texts: Iterable[Packed]) -> Iterator[Batch]:
        """In the order of the texts."""
        batched = batches(texts, _BATCH_BYTES, lambda own: len(own.data) + _TEXT_BYTES * len(own.sizes))
        return in_threads(
            self._tokenize, map(Packed.join, batched), share_of=lambda own: len(own.data) / _AHEAD
        )

    def stream(self, texts: Packed) -> TokenStream:
        """One batch, in this thread. Its vocabulary is the last batch's, with new forms at the end."""
        return self.joined([self._tokenize(texts)])

    def joined(self, batches: Iterable[Batch]) -> TokenStream:
        parts = [(batch.tokens, batch.lengths) for batch in batches]
        tokens, lengths = map(np.concatenate, zip((np.empty(0, np.uint32),) * 2, *parts, strict=True))
        return TokenStream(self.vocabulary(), bounds(lengths), lambda start, end: tokens[start:end])

    def vocabulary(self) -> Vocabulary:
        """Its list of forms is the same list each time, and goes on growing."""
        with self._lock:
            new, self._unlisted = b"".join(self._unlisted).decode(), []
        if forms := new.split(" ")[:-1]:
            self._forms += forms
            for lemmas in in_parts(partial(_lemmas, self._language), forms, _FORMS_A_CORE):
                self._lemmas.extend(lemmas)
            continues = [form[0] == JOINER for form in forms] if JOINER in new else False
            self._continues.extend(np.full(len(forms), continues))
        return Vocabulary(self._forms, self._lemmas.values, self._continues.values)

    def _tokenize(self, texts: Packed) -> Batch:
        cuts, pieces = _cut(texts.data)
        keys = pieces.keys()
        with self._lock:
            if len(self._pieces) > _REMEMBERED_TOKENS:
                self._pieces = _Pieces()
            known = self._pieces
            numbers, new = known.table(keys)
            if len(new):
                known.add(*self._tokenize_pieces(pieces.take(new)))
        tokens, counts = known.tokens(numbers)
        firsts = np.searchsorted(cuts, texts.bounds[:-1])
        return Batch(texts, tokens, np.add.reduceat(counts, firsts))

    def _tokenize_pieces(self, pieces: Slices) -> tuple[Integers, Integers]:
        """Their token numbers in a row, and how many each has."""
        is_plain = pieces.consist_of(_IS_ALNUM)  # such a piece is one token as it stands
        # The others are read in one go, with a space as a token of its own after each.
        # No broken word is mended across a form feed.
        text = pieces.take(~is_plain).spaced().replace(b"  ", b" ").replace(b" ", b"\f ").decode()
        found = Slices.of(self._language.tokens(text, _token_or_space()))
        is_space = found.data[found.ends - 1] == _SPACE

        sizes = np.ones(len(is_plain), np.int64)
        sizes[~is_plain] = np.diff(np.flatnonzero(is_space), prepend=-1) - 1
        from_plain = np.repeat(is_plain, sizes)
        tokens = np.empty(len(from_plain), np.uint32)
        tokens[from_plain] = self._number(pieces.take(is_plain))
        tokens[~from_plain] = self._number(found.take(~is_space))
        return tokens, sizes

    def _number(self, tokens: Slices) -> Integers:
        """Each token's place among the forms, to which the new ones are added."""
        numbers, new = self._form_table(tokens.keys())
        self._unlisted.append(tokens.take(new).spaced())
        return numbers


def _lemmas(language: Language, forms: list[str]) -> Integers:
    return fingerprints(language.lemmas(forms))


def _cut(packed: bytes) -> tuple[Integers, Slices]:
    """Cut the text wherever no token can span the cut. Gives those places, and the pieces between them."""
    data = np.frombuffer(bytearray(packed).translate(_BLANKING), np.uint8)
    marks = np.flatnonzero(data - np.uint8(_HYPHEN) <= _DOT - _HYPHEN)  # the two are neighbours
    is_dot = data.take(marks) == _DOT
    hyphens, dots = np.compress(~is_dot, marks), np.compress(is_dot, marks)
    data[hyphens[_IS_ALNUM[data[hyphens - 1]] & _IS_ALNUM[data[hyphens + 1]]]] = _SPACE
    data[_spaces_in_broken_words(packed, hyphens)] = _UNCUT_SPACE
    is_cut = np.ones(len(data) + 1, bool)
    np.equal(data, _SPACE, out=is_cut[:-1])
    stops = dots[np.diff(dots, prepend=-len(data)) > _LONGEST_INITIAL + 1]  # not the last of `U.S.`
    stops = stops[is_cut[stops + 1]]
    is_cut[:-1] |= (data == _COMMA) & is_cut[1:]
    is_cut[stops] = True
    cuts = np.flatnonzero(is_cut)
    sizes = np.diff(cuts)
    sizes -= sizes > 1  # any longer piece starts with a space, which is left out
    return cuts, Slices(data, cuts[1:], sizes)


def _spaces_in_broken_words(packed: bytes, hyphens: Integers) -> Integers:
    """The spaces in any gap after a hyphen, which may lie between the halves of a word."""
    data = np.frombuffer(packed, np.uint8)
    others = np.flatnonzero((data[:-1] >= _ENDS_HYPHEN.min()) & (data[1:] <= _SPACE))
    place, gaps = np.concatenate([hyphens, others[np.isin(data[others], _ENDS_HYPHEN)]]), list[Integers]()
    place = place[data[place - 1] != _SPACE]
    while len(place) and len(gaps) < LONGEST_GAP:
        gaps.append(place := place[data[place + 1] <= _SPACE] + 1)
    blanks = np.concatenate([place[:0], *gaps])
    return np.compress(data[blanks] == _SPACE, blanks)


@cache
def _token_or_space() -> regex.Pattern[str]:
    # Most pieces are a plain word beside a mark, which the first rules of the pattern are slow to let pass.
    return regex.compile(rf"\f\x20 | [A-Za-z0-9\u00e0-\u00f6]++ (?=[\f;:!?,\-–—]) | {PATTERN}", FLAGS)
