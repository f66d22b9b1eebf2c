"""Getting the text out of a PDF, a Word file or a web page: in another process, and only once."""

import zlib
from collections.abc import Callable

import orjson
from xxhash import xxh3_128

from lexweight.common.errors import InputError
from lexweight.common.outputs import private_folder
from lexweight.common.processes import MAX_MEMORY, Overrun, in_process
from lexweight.common.version import VERSION
from lexweight.corpora.document import NoText, Records
from lexweight.corpora.formats.text import one_document
from lexweight.corpora.shard import Shard
from lexweight.text.tables import kept

FOLDER = "documents"  # in the cache
# Of processor time. A PDF that is all text takes about a second for each megabyte.
_SECONDS, _SECONDS_A_MEGABYTE = 15, 20
_PLACE = "\0"  # stands for the file's name in a message that is kept, since the file may be renamed

Extractor = Callable[..., tuple[str, str]]  # from bytes, their place and any options, to a title and a text


def extracted(shard: Shard, extractor: Extractor, *options: object) -> Records:
    """The file as one document. The cache keeps its text, or why it has none, by its content."""
    data, cache = shard.content(), shard.reading.cache
    key = xxh3_128(f"{VERSION} {shard.format} {options}".encode())
    key.update(data)

    def extract() -> list[str]:
        try:
            return [*extract_safely(extractor, data, shard.place, *options), ""]
        except NoText as error:
            return ["", "", str(error).replace(shard.place, _PLACE, 1)]

    title, text, fault = kept(
        cache and private_folder(cache, FOLDER) / f"{key.hexdigest()}.z",
        extract,
        lambda file, found: file.write(zlib.compress(orjson.dumps(found), 1)),  # its checksum shows damage
        lambda file: orjson.loads(zlib.decompress(file.read())),
    )
    if fault:
        raise NoText(fault.replace(_PLACE, shard.place))
    return one_document(shard, title, text)


def extract_safely(extractor: Extractor, data: bytes, place: str, *options: object) -> tuple[str, str]:
    seconds = _SECONDS + _SECONDS_A_MEGABYTE * len(data) // 10**6
    try:
        return in_process(extractor, data, place, *options, seconds=seconds)
    except Overrun:
        raise InputError(
            f"{place} is damaged, or expands past the limit: reading it may take {MAX_MEMORY // 10**6} MB "
            f"and {seconds} seconds. Save its text, or leave it out."
        ) from None
