"""Reading a corpus's files in turn, once a sample of them has passed the check on words."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from itertools import groupby

from lexweight.common.batches import CORES, in_threads
from lexweight.common.errors import InputError
from lexweight.common.terminal import progress
from lexweight.corpora.checking import Foreign, excerpts, other_language, refuse_misread, spread
from lexweight.corpora.document import DocumentBlock, NoText, one_by_one
from lexweight.corpora.formats import BY_SUFFIX, FORMATS, suffix_of
from lexweight.corpora.shard import Shard
from lexweight.text.language import Language

log = logging.getLogger(__name__)
_NAMED = 20  # files that are named when they are skipped
# Files and characters that are sampled: a few to pass a corpus, and many before it is refused.
_SMALL_SAMPLE, _LARGE_SAMPLE = (16, 2_000_000), (200, 100_000_000)
_PAGE_COST = 50  # how much longer a character takes to get from an archived page than from a record


@dataclass
class Reader:
    name: str
    language: Language
    shards: Sequence[Shard]
    in_memory: Callable[[], Iterable[DocumentBlock]] = tuple  # where there are no shards
    least_share: float = 0  # of the texts, that must be in the language; 0 once there is nothing to check
    skipped: list[str] = field(default_factory=list)
    _was_read: bool = False

    def blocks(self) -> Iterable[DocumentBlock]:
        self.check(NoText)
        return self._read_shards() if self.shards else self.in_memory()

    def check(self, ignored: type[InputError]) -> None:
        """`ignored` are the faults of a shard that are left for whoever reads it to report."""
        if self.least_share and (foreign := self._foreign(self.least_share, ignored)):
            raise InputError(
                f"{self.name} is in {foreign.language!r}, not {self.language.code!r}: its commonest words "
                f"are {', '.join(map(repr, foreign.words))}. Give --language {foreign.language}, "
                "or --no-check-texts to read it all the same."
            )
        self.least_share = 0

    def in_its_language(self) -> "Reader":
        """That of most of the texts."""
        foreign = self._foreign(0.5, NoText)
        if not foreign:
            return self
        language = foreign.language
        shards = [replace(shard, reading=shard.reading._replace(language=language)) for shard in self.shards]
        return replace(self, language=Language(language, self.language.cache), shards=shards)

    def _foreign(self, least_share: float, ignored: type[InputError]) -> Foreign | None:
        """The texts' language, if less than this share of them is in ours. Garbled texts are refused."""
        for files, characters in (_SMALL_SAMPLE, _LARGE_SAMPLE):
            texts, legacy = self._sample(spread(self.shards, files), characters, ignored)
            foreign = other_language(texts, self.language)
            refuse_misread(texts, self.name, self.language, legacy and not foreign)
            if not foreign or foreign.own_share >= least_share:
                return None
        return foreign

    def _sample(
        self, shards: Sequence[Shard], characters: int, ignored: type[InputError]
    ) -> tuple[list[str], bool]:
        """Excerpts, and whether any is from a file that is not Unicode."""
        texts, legacy = excerpts(one_by_one(self.in_memory()), characters), False
        for shard, blocks in zip(shards, _read_ahead(shards), strict=True):
            with suppress(ignored):
                cost = _PAGE_COST if shard.format == "warc" else 1
                texts += excerpts(one_by_one(blocks), characters // len(shards) // cost)
                legacy |= FORMATS[shard.format].is_text and not shard.encoding.startswith("utf")
        return spread(texts), legacy

    def _read_shards(self) -> Iterator[DocumentBlock]:
        """What there is to say of them is said the first time."""
        shards, faults, is_empty = self.shards, [], True
        with progress("Reading", "files", len(shards)) if len(shards) > 1 else nullcontext(int) as advance:
            for shard, blocks in zip(shards, _read_ahead(shards), strict=True):
                try:
                    if (first := next(blocks, None)) is not None:
                        if is_empty and not self._was_read:
                            _say_field(shard, first)
                        is_empty = False
                        yield first
                        yield from blocks
                    elif not shard.optional:
                        raise InputError(f"{shard.place} holds no documents. Give a file that has texts.")
                except NoText as error:
                    if not shard.optional:
                        raise
                    faults.append(str(error))
                advance(1)
        if not self._was_read:
            self._was_read = True
            self.skipped += faults
            warn_of_skipped(faults[is_empty:])
        if is_empty:
            raise InputError(
                f"{self.name} holds no documents. {faults[0] if faults else 'Its files are empty.'}"
            )


def warn_of_skipped(faults: Sequence[str]) -> None:
    for fault in faults[:_NAMED]:
        log.warning(f"Skipped: {fault}")
    if len(faults) > _NAMED:
        log.warning(f"Skipped {len(faults) - _NAMED:,} more files that have no text.")


def _say_field(shard: Shard, block: DocumentBlock) -> None:
    name = shard.fields(block.fields[0]).text
    if name and name.casefold() != "text" and not shard.reading.named.text:
        log.info(f"{shard.place}: the texts are read from the field {name!r}.")


def _read_ahead(shards: Sequence[Shard]) -> Iterator[Iterator[DocumentBlock]]:
    """Each shard's documents. Those of slow formats are read on every core, and fail only in their turn."""
    for slow, run in groupby(shards, _is_slow):
        alike = list(run)
        # More threads than cores, which only wait, so that one long file does not hold up the rest.
        yield from in_threads(_read_now, alike, 4 * CORES) if slow else map(_read_later, alike)


def _is_slow(shard: Shard) -> bool:
    return FORMATS[BY_SUFFIX.get(suffix_of(shard.path.name), "text")].slow


def _read_later(shard: Shard, error: InputError | None = None) -> Iterator[DocumentBlock]:
    if error:
        raise error
    yield from shard.blocks()


def _read_now(shard: Shard) -> Iterator[DocumentBlock]:
    try:
        return iter(list(shard.blocks()))
    except InputError as error:
        return _read_later(shard, error)
