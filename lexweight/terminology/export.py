"""The lists of `extract` and `expand` as files, in any format that `weigh` writes."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from lexweight.common.marks import page_mark
from lexweight.common.version import VERSION
from lexweight.lexicons.formats import marks
from lexweight.lexicons.lexicon import Lexicon, Term
from lexweight.lexicons.writing import Sheet, flat
from lexweight.settings.terminology import TermListSettings
from lexweight.tables.frames import Columns


def list_marks(kind: str, first_figure: str, formats: Sequence[str]) -> dict[str, bytes]:
    """For `Outputs`: the suffix of each file, such as `.terms.tsv`, and how an earlier one opens."""
    files = marks([format for format in formats if format != "html"], first_figure)
    if "html" in formats:
        files[".html"] = page_mark("terminology/")
    return {f".{kind}{suffix}": mark for suffix, mark in files.items()}


def term_sheet(name: str, terms: Sequence[Term], columns: Columns, provenance: Mapping[str, Any]) -> Sheet:
    return Sheet(Lexicon(name, tuple(terms)), terms, columns, {**provenance, "version": VERSION})


def render(sheet: Sheet, suffix: str, settings: TermListSettings) -> bytes:
    format = suffix.rpartition(".")[2]
    if format != "html":
        # A query is cut short, unless the user has said how many terms to give.
        return replace(sheet, top=len(sheet) if "top" in settings.model_fields_set else None).render(format)
    from lexweight.common.page import render_page

    return render_page("terminology/templates/terms.html", sheet=sheet, columns=flat(sheet.columns))
