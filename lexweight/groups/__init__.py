"""`entangle`, from documents to a verdict and the report's figures for each of their groups."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from lexweight.entangled import Entanglement, Group
from lexweight.files import check_outputs, write_files
from lexweight.formats.entanglement import Writer, output_writers
from lexweight.formats.openings import refuse_replacing
from lexweight.groups.collection import Collection, DocumentsInput, find_origin, load_collection
from lexweight.groups.measuring import measure_group
from lexweight.progress import progress
from lexweight.settings.entangle import CollectionSettings, EntangleSettings
from lexweight.version import VERSION

_BEST_FIRST = ("cohesive", "weak", "chance", None)


def entangle(documents: DocumentsInput = None, **options: Any) -> Entanglement:
    """Measure documents, given as paths or records. Files are written if `out` or `format` is set."""
    settings = EntangleSettings.of(options)
    origin = find_origin(documents, settings)
    writers = _writers(origin.name, settings) if settings.writes else {}
    check_outputs(writers, [*origin.paths, *_term_files(settings)])
    refuse_replacing(writers, written_by="weigh")
    result = measure_collection(load_collection(origin, settings), settings)
    write_files({path: write(result) for path, write in writers.items()})
    return replace(result, files=tuple(writers))


def measure_collection(collection: Collection, settings: CollectionSettings) -> Entanglement:
    groups = []
    with progress("Measuring", "groups", len(collection.groups)) as advance:
        for name in collection.groups:
            groups.append(measure_group(collection, name))
            advance(1)
    summary = (
        f"{_counted(len(collection.documents), 'document')} in {_counted(len(groups), 'group')}, "
        f"with {_counted(len(collection.terms), 'term')} from {_term_origin(settings)}."
    )
    provenance = {
        "terms": _term_origin(settings),
        **settings.model_dump(include={"group_by", "ignore_terms", "language"}),
        "version": VERSION,
    }
    return Entanglement(collection.name, summary, sorted(groups, key=_rank), collection.terms, provenance)


def _writers(name: str, settings: EntangleSettings) -> dict[Path, Writer]:
    writers: dict[Path, Writer] = {}
    for format in settings.format:
        if format == "html":
            from lexweight.report.entanglement import entanglement_page

            writers[settings.out / f"{name}.html"] = entanglement_page
        else:
            writers |= output_writers(settings.out, name, [format])
    return writers


def _rank(group: Group) -> tuple[int, float, int]:
    return _BEST_FIRST.index(group.verdict), -(group.cohesion or 0), -group.documents


def _term_origin(settings: CollectionSettings) -> str:
    if settings.terms_field:
        return f"the field {settings.terms_field!r}"
    if isinstance(settings.lexicon, Path):
        return settings.lexicon.name
    return "their content words" if settings.lexicon is None else "a lexicon"


def _term_files(settings: CollectionSettings) -> list[Path]:
    lexicons = [settings.lexicon] if isinstance(settings.lexicon, Path) else []
    return [*lexicons, *map(Path, filter(os.path.isfile, settings.ignore_terms))]


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
