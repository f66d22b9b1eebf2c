"""From concepts, or an ontology's classes, to terms."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from urllib.parse import unquote

from pyoxigraph import Literal, NamedNode

from lexweight.common.errors import InputError
from lexweight.lexicons.branches import branches
from lexweight.lexicons.categories import NESTING
from lexweight.lexicons.formats.skos import graph
from lexweight.lexicons.formats.skos.graph import Description, Node
from lexweight.lexicons.formats.xml import unwrap
from lexweight.lexicons.lexicon import Original, Term
from lexweight.lexicons.reading import Entries, LexiconFile, filed_under
from lexweight.tables import language_names as languages

log = logging.getLogger(__name__)
COLUMNS = ("definition", "notation")
_CATEGORY, _IN_CATEGORY = graph.OURS + "category", graph.OURS + graph.IN_CATEGORY

Described = Mapping[Node, Description]


def read(file: LexiconFile) -> Entries:
    links: graph.Links | None = [] if file.wants_categories else None
    described = graph.descriptions(graph.Statements(file.text, file.place), links)
    concepts = graph.concepts_of(described)
    if not concepts:
        raise InputError(
            f"{file.place} has no concept with a skos:prefLabel, and no class with an rdfs:label. "
            "Export it as SKOS, or as CSV."
        )
    file.original = Original("skos", file.text)
    for about in (own for own in described.values() if "other" in own):
        file.note_provenance(f"{key}={value}" for key, value in _row(about, "", described).items())
    language = file.language
    paths = None if links is None else _branches(concepts, links, described, file)
    found = 0
    for place, (subject, description) in enumerate(concepts):
        if preferred := _labels(description, language, described):
            found += 1
            if others := description.get("altLabel"):
                preferred += _texts(others, language, described)
            row = _row(description, language, described)
            uri = subject.value if isinstance(subject, NamedNode) else ""
            id = row.pop("id", "" if uri.startswith(graph.MINTED) else uri)
            if paths is not None:
                rows = [row | filed_under(path) for path in paths.get(subject) or [()]]
            elif nodes := description.get(_IN_CATEGORY):
                rows = [row | _row(described.get(node, {}), language, described) for node in nodes]
            else:
                rows = [row]
            for own in rows:
                yield 0, Term(preferred[0], tuple(preferred[1:]), id, own, places=(place,))
    labels = (text for _, own in concepts for text in _main_labels(own, described))
    tags = (text.language or "" for text in labels)
    languages.check_coverage(file.place, language, found, len(concepts) - found, tags)


def _branches(
    concepts: Sequence[tuple[Node, Description]], links: graph.Links, described: Described, file: LexiconFile
) -> dict[Node, list[tuple[str, ...]]] | None:
    """None if it has no hierarchy, or if lexweight gave it categories that are as fine as those asked for."""
    given = {name.value for own in described.values() for name in own.get(_CATEGORY, ())}
    if any(name.count(NESTING) + 1 >= (file.settings.category_level or 1) for name in given):
        return None
    names = {concept: _name(own, file.language, described) for concept, own in concepts}
    if found := branches(names, links, file.settings, file.place):
        return found
    if not given:
        log.warning(f"{file.place} has no broader concepts, so it has no branches to take as categories.")
    return None


def _name(description: Description, language: str, described: Described) -> str:
    """A branch with no label in the language goes by another."""
    others = (text.value for text in _main_labels(description, described))
    return next(iter(_labels(description, language, described)), None) or next(others, "?")


def _labels(description: Description, language: str, described: Described) -> list[str]:
    preferred = _texts(description.get("prefLabel", ()), language, described)
    if preferred or "class" not in description:
        return preferred
    return _texts(description.get("label", ()), language, described)


def _literals(values: Iterable[Node], described: Described) -> list[Literal]:
    found = []
    for value in values:
        if isinstance(value, Literal):
            found.append(value)
        else:  # in SKOS-XL a label is a resource
            found += (f for f in described.get(value, {}).get("literalForm", ()) if isinstance(f, Literal))
    return found


def _main_labels(description: Description, described: Described) -> list[Literal]:
    """In any language."""
    return _literals(description.get("prefLabel") or description["label"], described)


def _texts(values: Sequence[Node], language: str, described: Described) -> list[str]:
    """Those in the language, the nearest first."""
    if len(values) == 1 and isinstance(only := values[0], Literal):  # by far the commonest
        label = unwrap(only.value)
        return [label] if label and languages.distance(only.language or "", language) is not None else []
    tagged = [(text.language or "", text) for text in _literals(values, described)]
    return [label for text in languages.nearest(tagged, language) if (label := unwrap(text.value))]


def _row(description: Description, language: str, described: Described) -> dict[str, str]:
    row = {}
    for name, values in description.items():
        if name in COLUMNS:
            if texts := _texts(values, language, described):
                row[name] = texts[0]
        elif (column := column_of(name)) and isinstance(values[0], Literal):
            row[column] = values[0].value
    return row


@cache
def column_of(predicate: str) -> str | None:
    """The column that one of our properties stands for."""
    return unquote(predicate.removeprefix(graph.OURS)) if predicate.startswith(graph.OURS) else None
