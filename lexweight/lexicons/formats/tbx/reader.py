"""From a termbase's entries to terms."""

import logging
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from lexweight.common.xml import LANG
from lexweight.lexicons.formats.tbx.statuses import Status, status_of
from lexweight.lexicons.formats.xml import elements, line_of, unwrap
from lexweight.lexicons.lexicon import Original, Term
from lexweight.lexicons.reading import Entries, LexiconFile
from lexweight.tables import language_names as languages
from lexweight.tables.headings import CATEGORY, plain

if TYPE_CHECKING:
    from lxml.etree import _Element

log = logging.getLogger(__name__)
ENTRIES = ("termEntry", "conceptEntry")
# What tools call the subject field, the standard's name first.
_SUBJECTS = ("subjectfield", "subject", "domain", "domaine", "fachgebiet", "sachgebiet", f"input{CATEGORY}")


def read(file: LexiconFile) -> Entries:
    file.original = Original("tbx", file.text)
    tags: set[str] = set()
    found = total = rejected = filed = 0
    for entry in elements(file, *ENTRIES, "sourceDesc"):
        if entry.tag.endswith("Desc"):
            file.note_provenance(map(_text, entry.iterchildren("{*}p")))
            continue
        total += 1
        sections = [(_tag(section), section) for section in entry.iterchildren("{*}langSet", "{*}langSec")]
        tags.update(tag for tag, _ in sections)
        own = languages.nearest(sections, file.language)
        labels, usable = _labels(own)
        # Weblate flags the entry where its translation, which follows the source, is forbidden.
        if usable and "forbidden" in entry.get("weblate-flags", "") and own[0] is not sections[0][1]:
            usable = False
        rejected += bool(labels) and not usable
        if usable:
            found += 1
            for row in _rows(entry, own[0], file):
                filed += CATEGORY in row
                id = row.pop("id", entry.get("id", ""))
                yield line_of(entry), Term(labels[0], tuple(labels[1:]), id, row, places=(total - 1,))
    if rejected:
        log.info(f"{file.place}: skipped {rejected:,} of {total:,} entries, whose terms are all rejected.")
    languages.check_coverage(file.place, file.language, found + rejected, total - found - rejected, tags)
    if file.wants_categories and not filed:
        log.warning(f"{file.place} has no subject fields to take as categories.")


def _tag(section: "_Element") -> str:
    return section.get(LANG) or section.get("lang") or ""


def _labels(sections: Sequence["_Element"]) -> tuple[list[str], bool]:
    """The best term first and the rejected ones last, and whether any is not rejected."""
    ranked = []
    for number, section in enumerate(sections):
        for group in section.iterchildren("{*}tig", "{*}ntig", "{*}termSec"):
            status = status_of(group)
            order = (status is Status.REJECTED, number, status)
            ranked += [(order, label) for term in group.iter("{*}term") if (label := _text(term))]
    ranked.sort(key=lambda pair: pair[0])
    return [label for _, label in ranked], bool(ranked) and not ranked[0][0][0]


def _rows(entry: "_Element", section: "_Element", file: LexiconFile) -> list[dict[str, str]]:
    """In our own output each `category` heads the figures in it, and what is before the first is shared."""
    shared: list[tuple[str, str]] = []
    runs = [shared]
    for name, text in _fields(entry):
        if name == CATEGORY and file.made_by:
            runs.append([])
        runs[-1].append((name, text))
    shared += _fields(section)
    rows = [_row(shared + run) for run in runs[1:]] or [_row(shared)]
    for row in rows:
        if CATEGORY in row and not file.made_by:  # a termbase has categories only on request
            row[f"input_{CATEGORY}"] = row.pop(CATEGORY)
        if file.wants_categories and len(runs) == 1:
            names = {plain(name): name for name in row}
            row.update([(CATEGORY, row[names[name]]) for name in _SUBJECTS if name in names][:1])
    return rows


def _row(fields: Sequence[tuple[str, str]]) -> dict[str, str]:
    """A field that comes several times, as a subject field may, has all its values."""
    row = dict(fields)
    if len(row) == len(fields):
        return row
    values: dict[str, dict[str, None]] = {}
    for name, text in fields:
        values.setdefault(name, {})[text] = None
    return {name: " | ".join(filter(None, texts)) for name, texts in values.items()}


def _fields(part: "_Element") -> Iterator[tuple[str, str]]:
    """Definition, subject field and the like, whether an attribute or the tag names them."""
    for child in part.iterchildren("{*}descrip", "{*}descripGrp", "{*}definition", "{*}subjectField"):
        if child.tag.endswith("Grp"):
            yield from _fields(child)
        else:
            yield child.get("type") or child.tag.rpartition("}")[2], _text(child)


def _text(element: "_Element") -> str:
    return unwrap("".join(map(str, element.itertext())) if len(element) else element.text or "")
