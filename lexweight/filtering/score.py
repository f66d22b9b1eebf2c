"""`score`: a table of documents, with how far each is on a theme, or on each of a dictionary's."""

import logging
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import compress
from pathlib import Path
from typing import Any, Unpack

from lexweight.common.batches import batches
from lexweight.common.inputs import DocumentsInput, LexiconInput
from lexweight.common.marks import SCORES
from lexweight.common.terminal import progress
from lexweight.corpora.document import RECORD, Document
from lexweight.corpora.fields import Named, find_fields
from lexweight.corpora.formats.json import dump
from lexweight.corpora.load import load_corpus
from lexweight.filtering.columns import as_text, columns_of
from lexweight.filtering.scorer import CodedDocument, ScoredDocument, Scorer
from lexweight.settings.filtering import ScorerSettings, ScoreSettings
from lexweight.settings.keywords import ScoreOptions
from lexweight.tables.cells import delimited, with_header
from lexweight.tables.frames import Columns, Listing
from lexweight.tables.workbook import workbook

log = logging.getLogger(__name__)
_BATCH = 20_000_000  # characters: a few hundred megabytes while they are matched


class Scores(Listing[Any]):
    """A `ScoredDocument` for each document, or by a dictionary or with `counts`, a `CodedDocument`."""

    def __init__(self, categories: Sequence[str]) -> None:
        super().__init__([], CodedDocument._fields[:-1] if categories else ScoredDocument._fields)
        self.categories = categories
        self.records: list[dict[str, Any]] = []  # each document's other fields, without its text

    def _columns(self) -> Columns:
        columns = dict(super()._columns())
        for name, heading in _apart(self.categories, columns, "theme_").items():
            columns[heading] = [row.scores[name] for row in self]
        own = columns_of(self.records)
        for name, heading in _apart(own, columns, "input_").items():
            columns[heading] = own[name]
        return columns


def score(weighted: LexiconInput, documents: DocumentsInput, **options: Unpack[ScoreOptions]) -> Scores:
    """Score documents, given as a path, a list of texts or a frame. They keep their order."""
    settings = ScoreSettings.of(options)
    scorer = Scorer(
        weighted, **settings.model_dump(include={*ScorerSettings.model_fields}, exclude_unset=True)
    )
    if scorer.lexicon.language:
        settings = settings.model_copy(update={"language": scorer.language.code})
    corpus = load_corpus(documents, settings, skip=[scorer.lexicon.path], prefer_texts=True)
    marks = {f".scores.{format}": SCORES[f".scores.{format}"] for format in settings.format}
    outputs = settings.outputs(corpus.stem, marks, [*corpus.paths, scorer.lexicon.path])
    named = Named.of(settings)
    scores, kept = Scores(scorer.categories), []
    with progress("Scoring", "documents") as advance:
        for batch in batches(corpus.documents(), _BATCH, lambda document: len(document.text), each=RECORD):
            for document, row in zip(batch, scorer.documents(batch), strict=True):
                kept.append(max(_figures(row).values()) >= settings.min_score)
                if kept[-1]:
                    scores.append(row)
                    scores.records.append(_other_fields(document, named))
            advance(len(batch))
    with outputs.writing() as scratch:
        for suffix, path in scratch.items():
            if suffix.endswith("jsonl"):
                _write_records(path, compress(corpus.documents(), kept), scores)
            else:
                path.write_bytes(_table(scores._columns(), suffix))
    scores.files = outputs.files
    return scores


def _figures(row: ScoredDocument | CodedDocument) -> Mapping[str, float]:
    return row.scores if isinstance(row, CodedDocument) else {"score": row.score}


def _other_fields(document: Document, named: Named) -> dict[str, Any]:
    shown = find_fields(document.fields, named)[:4]
    return {name: value for name, value in document.fields.items() if name not in shown}


def _apart(names: Collection[str], taken: Collection[str], prefix: str) -> dict[str, str]:
    """A heading for each name, with the prefix where it is taken."""
    headings: dict[str, str] = {}
    used = {*names, *taken}
    for name in names:
        heading = name
        while heading in taken or (heading != name and heading in used):
            heading = prefix + heading
        used.add(headings.setdefault(name, heading))
    return headings


def _table(columns: Columns, suffix: str) -> bytes:
    flat = {name: list(map(_cell, cells)) for name, cells in columns.items()}
    if suffix.endswith("xlsx"):
        return workbook({"Scores": flat})
    return delimited(with_header(flat), "," if suffix.endswith("csv") else "\t")


def _cell(value: Any) -> Any:
    """Excel keeps 15 digits of a number, so a longer one is text."""
    if isinstance(value, tuple):
        return "; ".join(map(as_text, value))
    is_number = isinstance(value, int | float) and abs(value) < 10**15
    return value if value is None or is_number else as_text(value)


def _write_records(path: Path, documents: Iterable[Document], scores: Scores) -> None:
    """On a second reading, so that a figure has one name throughout, and that no record's own."""
    own = {"id", "url", "title", "text", *(name for record in scores.records for name in record)}
    headings = _apart(scores.categories or ["score"], own, "theme_")
    for name, heading in headings.items():
        if name != heading:
            log.info(
                f"The documents have a {name!r} of their own, so the JSON Lines have ours as {heading!r}."
            )
    with path.open("wb") as lines:
        for document, row in zip(documents, scores, strict=True):
            figures = {headings[name]: value for name, value in _figures(row).items()}
            lines.write(dump({"id": row.id, **document.fields, **figures}) + b"\n")
