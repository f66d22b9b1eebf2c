"""A study's files: its tables for a spreadsheet, everything as JSON, and a page."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Protocol

import orjson

from lexweight.files import check_outputs, write_files
from lexweight.formats.cells import delimited
from lexweight.settings.studies import StudySettings

_SEPARATORS = {"tsv": "\t", "csv": ","}


class Study(Protocol):
    NAME: ClassVar[str]  # in the names of its files
    TABLES: ClassVar[Mapping[str, Sequence[str]]]  # attribute -> the fields of its rows

    @property
    def advice(self) -> Sequence[str]: ...

    @property
    def provenance(self) -> Mapping[str, Any]: ...

    def page(self) -> bytes: ...


def check_study(kind: type[Study], stem: str, settings: StudySettings, inputs: Iterable[Path]) -> None:
    if settings.writes:
        check_outputs(_paths(kind, stem, settings), inputs)


def write_study(study: Study, stem: str, settings: StudySettings) -> tuple[Path, ...]:
    """Write the files that the settings ask for, if any."""
    paths = _paths(type(study), stem, settings) if settings.writes else {}
    write_files({path: _render(study, *content) for path, content in paths.items()})
    return tuple(paths)


def _paths(kind: type[Study], stem: str, settings: StudySettings) -> dict[Path, tuple[str, str]]:
    """Each file's format, and its table if it holds just one."""
    return {
        settings.out / f"{stem}-{kind.NAME}{table and '-'}{table.replace('_', '-')}.{format}": (format, table)
        for format in settings.format
        for table in (kind.TABLES if format in _SEPARATORS else [""])
    }


def _render(study: Study, format: str, table: str) -> bytes:
    if format == "html":
        return study.page()
    if table:
        return delimited([study.TABLES[table], *map(_rounded, getattr(study, table))], _SEPARATORS[format])
    tables = {name: [row._asdict() for row in getattr(study, name)] for name in study.TABLES}
    whole = {**tables, "advice": study.advice, "provenance": study.provenance}
    return orjson.dumps(whole, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _rounded(row: Iterable[object]) -> list[object]:
    return [float(f"{cell:.4g}") if isinstance(cell, float) else cell for cell in row]
