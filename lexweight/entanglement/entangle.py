"""`entangle`, from documents to a verdict and the report's figures for each of their groups."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Unpack

from lexweight.common.inputs import DocumentsInput
from lexweight.common.terminal import progress
from lexweight.common.version import VERSION
from lexweight.entanglement.collection import Collection, Inputs, load_collection
from lexweight.entanglement.export import MARKS, WRITERS
from lexweight.entanglement.measuring import measure_group
from lexweight.entanglement.result import VERDICTS, Entanglement, Group
from lexweight.settings.entanglement import CollectionSettings, EntangleSettings
from lexweight.settings.keywords import EntangleOptions


def entangle(documents: DocumentsInput | None = None, **options: Unpack[EntangleOptions]) -> Entanglement:
    """Measure documents: paths, records or a frame. Files are written if `out` or `format` is set."""
    settings = EntangleSettings.of(options)
    inputs = Inputs.of(documents, settings)
    ignored = map(Path, filter(os.path.isfile, settings.ignore_terms))
    read = [*inputs.corpus.paths, inputs.lexicon.path if inputs.lexicon else None, *ignored]
    marks = {suffix: mark for suffix, mark in MARKS.items() if suffix.rpartition(".")[2] in settings.format}
    outputs = settings.outputs(inputs.corpus.stem, marks, read)
    result = replace(measure_collection(load_collection(inputs), inputs.settings), files=outputs.files)
    outputs.write(lambda suffix: WRITERS[suffix](result))
    return result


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
        "language": settings.language,
        "group_by": settings.group_by if isinstance(settings.group_by, str | None) else "the labels given",
        "ignore_terms": settings.ignore_terms,
        "version": VERSION,
    }
    return Entanglement(collection.name, summary, sorted(groups, key=_rank), collection.terms, provenance)


def _rank(group: Group) -> tuple[int, float, int]:
    return VERDICTS.index(group.verdict), -(group.cohesion or 0), -group.documents


def _term_origin(settings: CollectionSettings) -> str:
    if settings.terms_field:
        return f"the field {settings.terms_field!r}"
    if isinstance(settings.lexicon, str | os.PathLike):
        return Path(settings.lexicon).name
    return "their content words" if settings.lexicon is None else "a lexicon"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
