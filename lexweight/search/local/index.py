"""A corpus on disk as token numbers: building it once, and knowing when it is stale.

An index is a folder named after the content of its corpus. It is built under another name and then
renamed, so a folder with the right name is current. A checksum shows that it is still whole.
"""

import json
import os
import shutil
import tempfile
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, repeat
from pathlib import Path

import numpy as np
import orjson
from xxhash import xxh3_64, xxh3_128

from lexweight.common.arrays import Integers, bounds
from lexweight.common.batches import in_threads
from lexweight.common.errors import InputError, LexweightError, unreadable
from lexweight.common.outputs import private_folder
from lexweight.common.terminal import progress
from lexweight.common.version import VERSION
from lexweight.corpora.corpus import Corpus
from lexweight.corpora.reader import warn_of_skipped
from lexweight.search.copies import stream_originals
from lexweight.search.source import Hit
from lexweight.text.language import Language
from lexweight.text.packing import Packed, unpacked
from lexweight.text.passages import passages, titled
from lexweight.text.preparing import preparing
from lexweight.text.stored_words import StoredWords
from lexweight.text.stream import Tokenizer, TokenStream, Vocabulary
from lexweight.text.tables import version_of

FOLDER = "indexes"
MAX_BYTES = 10_000_000_000  # of text; a large lexicon then takes most of a laptop's memory
_LONGEST_HEADING = 1000  # characters of a title, where each passage repeats it
_STREAMED = ("tokens", "texts", "records")  # the files that stay on disk
_HASHED = 1 << 19  # bytes at a time, which stay in the processor's cache
_ABANDONED_AFTER = 3600  # seconds without a write


class _Stored:
    """A file that any thread may read. It is held open, so a run outlives the replacement of its index."""

    def __init__(self, path: Path) -> None:
        self._file, self._lock = path.open("rb", buffering=0), threading.Lock()
        weakref.finalize(self, self._file.close)

    def read(self, start: int, end: int) -> bytes:
        # Read, not mapped: mapped pages would count as memory in use, and grow with the corpus.
        with self._lock:
            self._file.seek(start)
            return self._file.read(end - start)

    def tokens(self, start: int, end: int) -> Integers:
        return np.frombuffer(self.read(4 * start, 4 * end), np.uint32)


class Index:
    """Its texts are passages: a short document is one, a long one several in a row, each under the title."""

    def __init__(self, folder: Path, fingerprint: str) -> None:
        self.fingerprint = fingerprint
        tokens, self._texts, self._records = (_Stored(folder / name) for name in _STREAMED)
        with np.load(folder / "layout.npz") as layout:
            vocabulary = Vocabulary(StoredWords(layout["forms"]), layout["lemmas"], layout["continues"])
            self.stream = TokenStream(vocabulary, layout["token_bounds"], tokens.tokens)
            self.first_passages: Integers = layout["first_passages"]  # of each document, and then the end
            # For each document and each passage, the first of which it is a copy.
            self.original_documents: Integers = layout["original_documents"]
            self.original_passages: Integers = layout["original_passages"]
            self._text_bounds: Integers = layout["text_bounds"]
            self._record_bounds: Integers = layout["record_bounds"]

    def hit(self, document: int, passage: int | None = None) -> Hit:
        """One passage of a document, or all of it."""
        id, url, title = orjson.loads(self._records.read(*self._record_bounds[document : document + 2]))
        numbers = range(*self.first_passages[document : document + 2]) if passage is None else [passage]
        heading = len(titled(title, ""))
        return Hit(id, url, title, "".join(self._passage(number)[heading:] for number in numbers), document)

    def _passage(self, number: int) -> str:
        return unpacked(self._texts.read(*self._text_bounds[number : number + 2]))


def open_index(corpus: Corpus, language: Language, cache: Path) -> Index:
    """The index of the corpus as it is now, built first if there is none."""
    _check_size(corpus, corpus.size)
    indexes = private_folder(cache, FOLDER)
    where = [language.code, *map(os.path.realpath, corpus.paths)]
    place = xxh3_64(os.fsencode("\0".join(where))).hexdigest()
    content = _fingerprint(corpus, language)
    folder = indexes / f"{place}-{content}"
    with suppress(OSError):  # absent
        if (folder / "checksum").read_bytes() == _checksum(folder, content):
            warn_of_skipped(json.loads((folder / "skipped").read_bytes()))
            return Index(folder, content)
    _remove(folder)
    try:
        with tempfile.TemporaryDirectory(
            prefix="building-", dir=indexes, ignore_cleanup_errors=True
        ) as scratch:
            with preparing(language):
                _build(corpus, language, Path(scratch))
            # Documents in memory leave no copy behind; the open files outlive the folder.
            if not corpus.files:
                return Index(Path(scratch), content)
            if _fingerprint(corpus, language) != content:
                raise LexweightError(
                    f"{corpus.name} changed while it was being indexed. Run the command again."
                )
            Path(scratch, "skipped").write_bytes(json.dumps(corpus.skipped).encode())
            Path(scratch, "checksum").write_bytes(_checksum(Path(scratch), content))
            _remove_outdated(indexes, place, folder)
            if not folder.exists():  # another run may have built it meanwhile
                Path(scratch).rename(folder)
    except OSError as error:
        if not folder.exists():
            raise InputError(
                f"Cannot build an index in {indexes}: {error.strerror}. Choose another --cache."
            ) from None
    return Index(folder, content)


def _check_size(corpus: Corpus, size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{corpus.name} is over {MAX_BYTES // 10**9} GB, the limit for --corpus. "
            "Load it into OpenSearch with lexweight index, and weigh with --engine opensearch."
        )


def _fingerprint(corpus: Corpus, language: Language) -> str:
    """By content, since a file can change and keep its size and date."""
    digest = xxh3_128(f"{VERSION} {version_of('simplemma')} {language.code} {corpus.options}".encode())
    # Documents are named after their files, where there are several.
    digest.update(orjson.dumps([shard.name for shard in corpus.shards if not shard.alone]))
    for path in corpus.files:
        try:
            _digest_file(digest, path)
        except OSError as error:
            raise unreadable(path, error) from None
    for document in () if corpus.files else corpus.documents():
        digest.update("\0".join([*document[:4], ""]).encode(errors="replace"))
    return digest.hexdigest()


def _checksum(folder: Path, fingerprint: str) -> bytes:
    def digest(name: str) -> bytes:
        _digest_file(own := xxh3_128(fingerprint.encode()), folder / name)
        return own.digest()

    return b"".join(in_threads(digest, (*_STREAMED, "layout.npz", "skipped")))


def _digest_file(digest: xxh3_128, path: Path) -> None:
    with path.open("rb", buffering=0) as file:
        while block := file.read(_HASHED):
            digest.update(block)
        digest.update(file.tell().to_bytes(8))


def _remove(index: Path) -> None:
    shutil.rmtree(index, ignore_errors=True)
    with suppress(OSError):  # a file may have taken the folder's place
        index.unlink()


def _remove_outdated(indexes: Path, place: str, current: Path) -> None:
    for folder in indexes.iterdir():
        killed = folder.name.startswith("building-") and all(
            time.time() - path.stat().st_mtime > _ABANDONED_AFTER for path in [folder, *folder.iterdir()]
        )
        if killed or (folder.name.startswith(f"{place}-") and folder != current):
            _remove(folder)


def _build(corpus: Corpus, language: Language, folder: Path) -> None:
    record_sizes: list[int] = []
    passage_counts: list[int] = []

    def texts() -> Iterator[Packed]:
        with (folder / "records").open("wb") as file:
            for block in corpus.blocks():
                pieces = list(map(passages, block.texts))
                counts, titles = list(map(len, pieces)), block.titles
                if max(counts) > 1:
                    titles = [
                        t if n == 1 else t[:_LONGEST_HEADING] for t, n in zip(titles, counts, strict=True)
                    ]
                records = list(map(orjson.dumps, zip(block.ids, block.urls, titles, strict=True)))
                file.write(b"".join(records))
                record_sizes.extend(map(len, records))
                passage_counts.extend(counts)
                headings = chain.from_iterable(map(repeat, titles, counts))
                yield Packed.of(map(titled, headings, chain.from_iterable(pieces)))

    tokenizer = Tokenizer(language)
    sizes, lengths = [], []
    with (
        (folder / "tokens").open("wb") as tokens,
        (folder / "texts").open("wb") as packed,
        progress("Indexing", "passages") as advance,
    ):
        for batch in tokenizer.batches(texts()):
            tokens.write(batch.tokens.data)
            packed.write(batch.texts.data)
            _check_size(corpus, packed.tell())  # a compressed file shows its size only now
            sizes.append(np.diff(batch.texts.bounds))
            lengths.append(batch.lengths)
            advance(len(batch.lengths))
    if not record_sizes:
        raise InputError(f"{corpus.name} holds no documents. Give a file or folder that has texts.")
    vocabulary = tokenizer.vocabulary()
    token_bounds, first_passages = bounds(np.concatenate(lengths)), bounds(passage_counts)

    stream = TokenStream(vocabulary, token_bounds, _Stored(folder / "tokens").tokens)
    original_documents, original_passages = stream_originals(stream, first_passages)
    np.savez(
        folder / "layout.npz",
        forms=StoredWords.bytes_of(vocabulary.forms),
        lemmas=vocabulary.lemmas,
        continues=vocabulary.continues,
        token_bounds=token_bounds,
        text_bounds=bounds(np.concatenate(sizes)),
        record_bounds=bounds(record_sizes),
        first_passages=first_passages,
        original_documents=original_documents,
        original_passages=original_passages,
    )
