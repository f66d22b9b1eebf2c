"""The formats. Each is a module here, loaded only when a file needs it."""

import re
from collections.abc import Callable, Collection
from pkgutil import resolve_name
from typing import Any, NamedTuple

from lexweight.common.marks import lexicon_marks


class Format(NamedTuple):
    reader: str = ""  # `module:function`, from a `LexiconFile` to its `Entries`
    writer: str = ""  # from a `Sheet` to bytes
    suffixes: str = ""
    opening: str = ""  # a pattern that gives the text away under a name that says nothing
    is_unicode: bool = False  # unless it declares otherwise
    companion: str = ""  # the format of a file that must stand beside it


_OPENING = 40_000  # bytes
_BYTE_ORDER_MARKS = b"\xef\xbb\xbf\xff\xfe"
_XML = r"(<[?!].*)?<(\w+:)?"
_REMARKS = r"(#[^\n]*\n\s*)*"
_KEY = r"""([\w\x80-\xff]+|["'][^\n]*["']):"""
FORMATS = {
    "list": Format("plain_list:read"),
    "tsv": Format("csv:read", "csv:write_tsv", ".tsv .tab"),
    "csv": Format("csv:read", "csv:write_csv", ".csv"),
    "xlsx": Format("xlsx:read", "xlsx:write", ".xlsx .xlsm"),
    "jsonl": Format("json:read_lines", "", ".jsonl .ndjson", r'\{"[^\n]*\}\s*\n\{"', is_unicode=True),
    "json": Format("json:read", "json:write", ".json", r'(\[\s*)*\{\s*"|(\[\s*)+"', is_unicode=True),
    "dic": Format("liwc:read", "liwc:write", ".dic", _REMARKS + r"%[ \t]*[\r\n]\s*\d+[ \t]+\S"),
    "dicx": Format("liwc:read_grid", "", ".dicx", r'"?DicTerm"?[,;\t]'),
    "cat": Format("wordstat:read", "", ".cat", r"([^\r\n]+[\r\n]+){1,9}\t+[^\t\r\n]+ \(1\)[\r\n]"),
    "yml": Format(
        "yaml:read",
        "yaml:write",
        ".yaml .yml",
        _REMARKS + rf"(%YAML|---\s*\n(- |\w+:)|- \w+: |{_KEY}(\s*\n( *- | +{_KEY})| \[))",
    ),
    "tbx": Format(
        "tbx.reader:read",
        "tbx.writer:write",
        ".tbx",
        _XML + r"(martif|tbx)\b",
        is_unicode=True,
        companion="xcs",
    ),
    "xcs": Format(writer="tbx.xcs:write"),
    "graphml": Format(
        "graphml:read",
        "graphml:write",
        ".graphml",
        _XML + r"graphml\b",
        is_unicode=True,
    ),
    "skos": Format(
        "skos.reader:read",
        "skos.writer:write",
        ".skos .rdf .owl .ttl .n3 .nt",
        _XML + rf"RDF\b|{_REMARKS}(@prefix |@base |PREFIX \w*:|<\w+:\S+> <)",
        is_unicode=True,
    ),
    "lucene": Format(writer="query:write_lucene"),
    "pubmed": Format(writer="query:write_pubmed"),
    "scopus": Format(writer="query:write_scopus"),
    "xml": Format("xml:refuse", "", ".xml .html .htm", r"<\?xml|<!(?i:doctype)|<html"),
}


def format_of(suffix: str, data: bytes) -> Format:
    """By the file's suffix; if that is unknown or only `.xml`, by how its text opens."""
    named = next((format for format in FORMATS.values() if suffix.lower() in format.suffixes.split()), None)
    if named and named is not FORMATS["xml"]:
        return named
    # Every opening is ASCII, which is the same in any encoding but for the zeros of UTF-16.
    opening = data[:_OPENING].replace(b"\0", b"").lstrip(_BYTE_ORDER_MARKS).decode("latin-1").lstrip()
    matching = (f for f in FORMATS.values() if f.opening and re.match(f.opening, opening, re.DOTALL))
    return next(matching, named or FORMATS["list"])


def marks(formats: Collection[str], first_figure: str = "weight") -> dict[str, bytes]:
    """For `Outputs`: the suffix of each file that these formats take, and how an earlier one opens."""
    names = [*formats, *filter(None, (FORMATS[name].companion for name in formats))]
    known = lexicon_marks(first_figure)
    return {f".{name}": known[f".{name}"] for name in names}


def load(function: str) -> Callable[[Any], Any]:
    loaded: Callable[[Any], Any] = resolve_name(f"{__name__}.{function}")
    return loaded
