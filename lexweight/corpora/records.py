"""How records become documents, a block at a time."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, cycle, filterfalse, islice, repeat
from operator import countOf
from typing import Any, NamedTuple

from lexweight.common.batches import batches
from lexweight.common.errors import InputError
from lexweight.corpora.document import RECORD, DocumentBlock, NoText, Records
from lexweight.corpora.fields import (
    Fields,
    Named,
    field_named,
    find_fields,
    has_field,
    plain_abstract,
    text_fields,
    value_at,
)
from lexweight.corpora.streams import BLOCK, MAX_DOCUMENT, too_long

_SEARCHED = 100  # records looked at for the text's field: a bibliography's first may have no abstract
_LAYOUTS = 1_000  # sets of keys that are remembered
_DEPTH = 4  # of lists and objects in which text is looked for, to bound a block


class RecordBlock(NamedTuple):
    """A file's first has one record, which may show that it holds no documents before any later fault."""

    numbers: Sequence[int]
    records: Sequence[Any]
    sources: Callable[[], Iterable[bytes]] = tuple  # what each was read from, if it can be copied unchanged


def record_blocks(numbered: Iterable[tuple[Any, ...]]) -> Iterator[RecordBlock]:
    """From each record after its number, and perhaps before its source."""
    numbered = iter(numbered)
    later = batches(numbered, BLOCK, lambda own: len(own[2]) if own[2:] else _size(own[1]), each=RECORD)
    for batch in chain(batches(islice(numbered, 1), 1), later):
        numbers, records, *sources = zip(*batch, strict=True)
        yield RecordBlock(numbers, records, sources[0].__iter__ if sources else tuple)


def _size(value: object, depth: int = _DEPTH) -> int:
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    size = len(value) if isinstance(value, str | bytes) else 1
    for own in inner if depth else ():
        size += len(own) if type(own) is str else _size(own, depth - 1)
    return size


def from_records(
    blocks: Iterator[RecordBlock], place: str, prefix: str, named: Named, text_needed: bool
) -> Iterator[DocumentBlock]:
    """A block for each. `place` comes before a record's number in a message. `prefix` starts a made-up id."""
    opening, main = _opening(blocks, place, named, text_needed)
    layouts: dict[tuple[str, ...], Fields] = {}
    done = 0
    for numbers, records, _ in chain(opening, blocks):
        if {*map(type, records)} != {dict}:
            line = next(n for n, record in zip(numbers, records, strict=True) if type(record) is not dict)
            raise InputError(_not_a_record(f"{place} {line}"))
        if len(layouts) > _LAYOUTS:
            layouts.clear()
        keys = list(map(tuple, records))
        kinds = dict.fromkeys(keys[:1] if keys.count(keys[0]) == len(keys) else keys)  # most files have one
        for own in filterfalse(layouts.__contains__, kinds):
            layouts[own] = _layout(own, main, named, f"{place} {numbers[keys.index(own)]}", text_needed)
        roles = list(map(layouts.__getitem__, keys if len(kinds) > 1 else kinds))
        *names, _, are_abstracts = zip(*roles, strict=True)
        ids, urls, titles, texts = (_values(records, own) for own in names)
        if text_needed and dict in (types := list(map(type, texts))):
            row = types.index(dict)
            raise _not_a_text(f"{place} {numbers[row]}", layouts[keys[row]], texts[row])
        ids, urls, titles, texts = map(_as_texts, (ids, urls, titles, texts))
        if any(are_abstracts):
            texts = list(map(_with_keywords, texts, records, cycle(roles)))
        if len(longest := max(texts, key=len)) > MAX_DOCUMENT:
            raise too_long(f"{place} {numbers[texts.index(longest)]}")
        if not all(ids):
            ids = [id or f"{prefix}{count}" for count, id in enumerate(ids, done + 1)]
        done += len(records)
        yield DocumentBlock(ids, urls, titles, texts, records)


def _values(records: Sequence[Any], keys: Sequence[Any]) -> list[Any]:
    """There is a key for each record, or one for all."""
    if not any(keys):
        return [""] * len(records)
    if any("." in str(key) for key in {*keys}):
        return list(map(value_at, records, cycle(keys)))
    return list(map(dict.get, records, cycle(keys), repeat("")))


def _as_texts(values: list[Any]) -> list[str]:
    return values if countOf(map(type, values), str) == len(values) else list(map(_as_text, values))


def _with_keywords(text: str, record: Mapping[str, Any], fields: Fields) -> str:
    if not fields.is_abstract:
        return text
    parts = [plain_abstract(text), *(_as_text(record.get(key), "; ") for key in fields.keywords)]
    return "\n\n".join(filter(None, parts))


def _opening(
    blocks: Iterator[RecordBlock], place: str, named: Named, text_needed: bool
) -> tuple[list[RecordBlock], Fields]:
    """The blocks up to the first record that has all the fields wanted, and its fields."""
    opening: list[RecordBlock] = []

    def records() -> Records:
        for block in blocks:
            opening.append(block)
            yield from zip(block.numbers, block.records, strict=True)

    fields, fault = find_fields((), named), None
    for line, record in islice(records(), _SEARCHED):
        if type(record) is not dict:
            raise fault or NoText(_not_a_record(f"{place} {line}"))
        fields = find_fields(record, named)
        absent = [
            (role, name) for role, name in named._asdict().items() if name and not has_field(record, name)
        ]
        if absent:
            role, name = absent[0]
            kind = NoText if role == "text" else InputError
            fault = fault or kind(_lacks(f"{place} {line}", name, record, f"Check --{role}-field."))
        elif fields.text is None and text_needed:
            fault = fault or _no_text_field(f"{place} {line}", record)
        else:
            return opening, fields
    if fault:
        raise fault
    return opening, fields


def _layout(keys: Collection[str], main: Fields, named: Named, place: str, text_needed: bool) -> Fields:
    """One field holds the text throughout a file."""
    if main.is_abstract and not field_named(keys, main.text or ""):
        keys = [*keys, main.text or ""]
    fields = find_fields(keys, named)
    if main.text and fields.text != main.text:
        fields = find_fields(keys, named._replace(text=main.text))
        if fields.text is None and text_needed:
            raise InputError(_lacks(place, main.text, keys, "Give every record its text, even if empty."))
    return fields


def _no_text_field(place: str, names: Collection[str]) -> InputError:
    if rivals := text_fields(names):
        listed = " or ".join(map(repr, rivals))
        return InputError(f"{place}: the text may be in {listed}. Say which with --text-field.")
    return NoText(_lacks(place, "text", names, "Name the one that holds the text with --text-field."))


def _not_a_text(place: str, fields: Fields, value: Mapping[str, Any]) -> InputError:
    return InputError(
        f"{place}: {fields.text!r} is an object. Give the text as a string, "
        f"or name the field inside it: --text-field {fields.text}.{next(iter(value), 'NAME')}."
    )


def _lacks(place: str, name: str, names: Collection[str], remedy: str) -> str:
    return f"{place} has no field named {name!r}, only {str(list(names))[:200]}. {remedy}"


def _not_a_record(place: str) -> str:
    return f'{place} is not a record. Write each as {{"text": "..."}}.'


def _as_text(value: object, between: str = "\n\n") -> str:
    if isinstance(value, list):  # of paragraphs or keywords
        return between.join(_as_text(item) for item in value if item is not None)
    if isinstance(value, bytes):  # Parquet from older writers does not mark its strings
        return value.decode(errors="replace")
    return "" if value is None else str(value)
