"""A study's files: its tables for a spreadsheet, everything as JSON, and a page."""

from collections.abc import Iterable
from pathlib import Path

import orjson

from lexweight.files import check_outputs, write_files
from lexweight.formats.cells import delimited
from lexweight.report.evaluation import evaluation_page
from lexweight.report.stability import stability_page
from lexweight.settings.studies import StudySettings
from lexweight.studies import Evaluation, Stability

_SEPARATORS = {"tsv": "\t", "csv": ","}
Study = Evaluation | Stability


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
        return stability_page(study) if isinstance(study, Stability) else evaluation_page(study)
    if table:
        return delimited([study.TABLES[table], *map(_rounded, getattr(study, table))], _SEPARATORS[format])
    tables = {name: [row._asdict() for row in getattr(study, name)] for name in study.TABLES}
    whole = {**tables, "advice": study.advice, "provenance": study.provenance}
    return orjson.dumps(whole, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _rounded(row: Iterable[object]) -> list[object]:
    return [float(f"{cell:.4g}") if isinstance(cell, float) else cell for cell in row]
