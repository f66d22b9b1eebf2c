"""YAML. It is read with every scalar as text, so `no` is a term, and written as a dictionary for quanteda."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import orjson
import yaml

from lexweight.common.errors import InputError
from lexweight.common.marks import SIGNATURE
from lexweight.lexicons.categories import NESTING
from lexweight.lexicons.downstream import Entry, entries, one_line
from lexweight.lexicons.from_dictionary import dictionary_terms
from lexweight.lexicons.from_tree import nested_terms
from lexweight.lexicons.reading import Entries, LexiconFile, check_depth, check_expansion
from lexweight.lexicons.writing import Sheet
from lexweight.tables import headings

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_VALUE_SIZE = 10  # what a value costs beyond its text, so that empty ones cannot multiply for free
_WEIGHTED = re.compile(r'^( *- )(".*")  # weight=([\d.e-]+).*', re.MULTILINE)
_NULLS = ("null", "Null", "NULL", "~")


class _Null(str):
    """A word in a list or under `term`. Under any other key it means that there is no value."""


@dataclass
class _Open:
    """A sequence or mapping whose end is still to come."""

    anchor: str | None
    size_before: int
    items: list[Any] = field(default_factory=list)


def read(file: LexiconFile) -> Entries:
    is_ours = file.text.startswith(f"# {SIGNATURE}")
    try:
        documents = _documents(_WEIGHTED.sub(r"\1{\2: \3}", file.text) if is_ours else file.text, file)
    except yaml.MarkedYAMLError as error:
        raise _invalid(file, _line(error.problem_mark), str(error.problem)) from None
    except yaml.reader.ReaderError as error:
        line = file.text.encode().count(b"\n", 0, error.position) + 1
        raise _invalid(file, line, error.reason) from None
    if len(documents) == 1 and isinstance(documents[0], str) and documents[0]:
        raise _invalid(file, 1, "one text instead of a list; start each term's line with `- `")
    if is_ours and len(documents) == 1 and isinstance(documents[0], dict) and not file.settings.column:
        return _own_terms(documents[0], file)
    if len(documents) == 1:
        return nested_terms(documents[0], file)
    parts = (document if isinstance(document, list) else [document] for document in documents)
    return nested_terms([item for part in parts for item in part], file)


def _own_terms(data: dict[str, Any], file: LexiconFile) -> Entries:
    """Its keys are categories, whatever they are called. A lone list is only named after its lexicon."""
    file.note_provenance(re.findall(r"^# (\w+=.*?)\r?$", file.text, re.MULTILINE))
    lone = [value for value in data.values() if isinstance(value, list) and len(data) == 1]
    return dictionary_terms({"": lone[0]} if lone else data, file.place)


def _documents(text: str, file: LexiconFile) -> list[Any]:
    """Built from events, since the library's loaders bound neither nesting nor the growth of aliases."""
    stack = [_Open(None, 0)]
    anchors: dict[str | None, tuple[Any, int]] = {}
    value: Any
    size = 0
    for event in yaml.parse(text, _LOADER):
        if isinstance(event, yaml.ScalarEvent):
            value = _Null(event.value) if event.value in _NULLS and not event.style else event.value
            size += len(value) + _VALUE_SIZE
            if event.anchor:
                anchors[event.anchor] = value, len(value)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise _invalid(file, _line(event.start_mark), f"*{event.anchor} refers to nothing above it")
            value, repeated = anchors[event.anchor]
            size += repeated + _VALUE_SIZE
            check_expansion(len(file.data), size, file.place)
        elif isinstance(event, yaml.CollectionStartEvent):
            check_depth(len(stack), file.place)
            stack.append(_Open(event.anchor, size))
            continue
        elif isinstance(event, yaml.CollectionEndEvent):
            ended = stack.pop()
            value = _mapping(ended.items) if isinstance(event, yaml.MappingEndEvent) else ended.items
            size += _VALUE_SIZE
            anchors[ended.anchor] = value, size - ended.size_before
        else:
            continue
        stack[-1].items.append(value)
    return stack[0].items


def _mapping(items: list[Any]) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in zip(map(str, items[::2]), items[1::2], strict=True):
        if isinstance(value, _Null) and (value == "~" or headings.plain(key) not in headings.TERM_OR_LABEL):
            value = ""
        first = mapping.setdefault(key, value)
        if first is not value and isinstance(first, list) and isinstance(value, list):
            mapping[key] = first + value  # two files joined end to end
    return mapping


def _line(mark: Any) -> int:
    return int(mark.line) + 1 if mark else 1


def _invalid(file: LexiconFile, line: int, cause: str) -> InputError:
    return InputError(
        f"{file.place}, line {line}: the YAML cannot be read ({cause}). "
        "Check the indentation, and put quotes around text that holds punctuation."
    )


def write(sheet: Sheet) -> bytes:
    """quanteda has no place for figures, so they are comments."""
    tree: dict[str, Any] = {}
    for name, own in entries(sheet, sheet.on_theme).items():
        branch = tree
        for level in name.split(NESTING):
            branch = branch.setdefault(level, {})
        branch[""] = own
    about = (f"# {key}={one_line(value)}\n" for key, value in sheet.provenance.items())
    return "".join([f"# {SIGNATURE}\n", *about, *_lines(tree, "")]).encode()


def _lines(branch: dict[str, Any], indent: str) -> Iterator[str]:
    """The terms of a category that has others inside it are under an empty name, as quanteda writes them."""
    for name, inside in branch.items():
        yield f"{indent}{_quoted(name)}:\n"
        own = inside if not name else inside[""] if list(inside) == [""] else None
        yield from _lines(inside, f"{indent}  ") if own is None else _listed(own, f"{indent}  ")


def _listed(own: list[Entry], indent: str) -> Iterator[str]:
    written = set()
    for forms, figures in own:
        shown = [
            f"{name}={figures[name]}" for name in ("weight", "verdict") if figures.get(name) not in (None, "")
        ]
        for text in (form.text for form in forms if form.text not in written):
            written.add(text)
            yield f"{indent}- {_quoted(text)}{'  # ' if shown else ''}{' '.join(shown)}\n"


def _quoted(text: str) -> str:
    return orjson.dumps(text).decode()  # JSON's escapes are all valid in YAML
