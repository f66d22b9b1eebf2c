"""The formats. Each is a module here, loaded only when a file needs it."""

import re
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple


class Format(NamedTuple):
    reader: str  # `module.function`, from a `LexiconFile` to its `Entries`
    writer: str = ""  # from a `Sheet` to bytes
    suffixes: str = ""
    opening: str = ""  # a pattern that gives the text away under a name that says nothing


_XML = r"(<[?!].*)?<(\w+:)?"
_REMARKS = r"(#[^\n]*\n\s*)*"
FORMATS = {
    "list": Format("lists.read"),
    "tsv": Format("delimited.read", "delimited.write_tsv", ".tsv .tab"),
    "csv": Format("delimited.read", "delimited.write_csv", ".csv"),
    "xlsx": Format("xlsx.read", "xlsx.write", ".xlsx .xlsm .xls .ods"),
    "jsonl": Format("json.read_lines", "", ".jsonl .ndjson", r'\{"[^\n]*\}\s*\n\{"'),
    "json": Format("json.read", "json.write", ".json", r'(\[\s*)*\{\s*"|(\[\s*)+"'),
    "yaml": Format(
        "yaml.read", "", ".yaml .yml", _REMARKS + r"(%YAML|---\s*\n(- |\w+:)|- \w+: |\w+:\s*\n( *- | +\w+:))"
    ),
    "tbx": Format("tbx.read", "tbx.write", ".tbx", _XML + r"(martif|tbx)\b"),
    "graphml": Format("graphml.read", "graphml.write", ".graphml", _XML + r"graphml\b"),
    "skos": Format(
        "skos.read",
        "skos.write",
        ".skos .rdf .owl .ttl .n3 .nt",
        _XML + rf"RDF\b|{_REMARKS}(@prefix |@base |PREFIX \w*:|<\w+:\S+> <)",
    ),
    "xml": Format("markup.refuse", "", ".xml .html .htm", r"<\?xml|<!(?i:doctype)|<html"),
}


def format_of(suffix: str, text: Callable[[], str]) -> Format:
    """By the file's suffix; if that is unknown or only `.xml`, by how its text opens."""
    named = next((format for format in FORMATS.values() if suffix.lower() in format.suffixes.split()), None)
    if named and named is not FORMATS["xml"]:
        return named
    opening = text()[:20_000].lstrip()
    matching = (f for f in FORMATS.values() if f.opening and re.match(f.opening, opening, re.DOTALL))
    return next(matching, named or FORMATS["list"])


def load(function: str) -> Callable[[Any], Any]:
    module, name = function.split(".")
    loaded: Callable[[Any], Any] = getattr(import_module(f"lexweight.formats.{module}"), name)
    return loaded
