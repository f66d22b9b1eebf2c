"""A study's files: its tables for a spreadsheet, everything as JSON, and a page."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

import orjson

from lexweight.common.marks import OUR_NAME, page_mark, study_mark
from lexweight.common.outputs import Outputs
from lexweight.settings.studies import StudySettings
from lexweight.studies.evaluate_page import evaluation_page
from lexweight.studies.results import Evaluation, Stability
from lexweight.studies.stability_page import stability_page
from lexweight.tables.cells import delimited

_SEPARATORS = {"tsv": "\t", "csv": ","}
Study = TypeVar("Study", Evaluation, Stability)


def plan_study(
    kind: type[Study], stem: str, settings: StudySettings, inputs: Iterable[Path | None]
) -> Outputs:
    """A table's format gives a file for each table, and any other gives one."""
    marks: dict[str, bytes] = {}
    for format in settings.format:
        if format in _SEPARATORS:
            marks |= {f"-{table.replace('_', '-')}.{format}": OUR_NAME for table in kind.TABLES}
        else:
            marks[f".{format}"] = page_mark("studies/") if format == "html" else study_mark(kind.TABLES[0])
    return settings.outputs(f"{stem}-{kind.NAME}", marks, inputs)


def write_study(study: Study, outputs: Outputs) -> Study:
    return replace(study, files=outputs.write(lambda suffix: _render(study, suffix)))


def _render(study: Evaluation | Stability, suffix: str) -> bytes:
    table, format = suffix.lstrip("-").replace("-", "_").split(".")
    if format == "html":
        return stability_page(study) if isinstance(study, Stability) else evaluation_page(study)
    if table:
        rows = getattr(study, table)
        return delimited([rows.fields, *map(_rounded, rows)], _SEPARATORS[format])
    tables = {name: [row._asdict() for row in getattr(study, name)] for name in study.TABLES}
    whole = {**tables, "advice": study.advice, "provenance": study.provenance}
    return orjson.dumps(whole, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE)


def _rounded(row: Iterable[object]) -> list[object]:
    return [float(f"{cell:.4g}") if isinstance(cell, float) else cell for cell in row]
