"""The formats of documents. Each has a module here, loaded only when a file needs it."""

import re
from collections.abc import Callable, Iterator
from pkgutil import resolve_name
from typing import Any, NamedTuple

from lexweight.corpora.document import NoText
from lexweight.corpora.formats.unread import advice
from lexweight.corpora.streams import COMPRESSED

OPENING = 4096  # bytes that a format is told from


class Format(NamedTuple):
    function: str  # `module:function`, from a `Shard` to its `Records`
    suffixes: str
    magic: bytes = b""  # a pattern that gives the file away under any name
    opening: str = ""  # and one that does under a name that says little, such as `.txt`
    unit: str = "line"  # what its records are counted in
    is_text: bool = False  # whether `Shard.encoding` decodes it
    has_fields: bool = False  # whether `--text-field` and the like apply
    slow: bool = False  # whether it is read on several cores, and its text kept
    gives_blocks: bool = False  # of records, and not one at a time

    def reader(self) -> Callable[[Any], Iterator[Any]]:
        loaded: Callable[[Any], Iterator[Any]] = resolve_name(f"{__name__}.{self.function}")
        return loaded


_XML = r"(?s)(<[?!].*)?<(\w+:)?"
FORMATS = {
    "text": Format("text:read", ".txt .text", is_text=True),
    "markdown": Format("text:read_markdown", ".md .markdown", is_text=True),
    "html": Format(
        "html:read", ".html .htm .xhtml", opening=r"(?i)(<\?xml[^>]*>\s*)?<(!doctype )?html", slow=True
    ),
    "pdf": Format("pdf:read", ".pdf", rb"\s*%PDF-\d", slow=True),
    "docx": Format("docx:read", ".docx .docm", rb"(?s)PK\x03\x04.*word/(document|_rels)", slow=True),
    "json": Format(
        "json:read",
        ".jsonl .ndjson .json",
        opening=r'(\[\s*)?\{\s*"[^"\n]*"\s*:',
        has_fields=True,
        is_text=True,
        gives_blocks=True,
    ),
    "csv": Format("csv:read", ".csv .tsv .tab", opening=r"PT\tAU\t", has_fields=True, is_text=True),
    "xlsx": Format("xlsx:read", ".xlsx .xlsm", rb"(?s)PK\x03\x04.*xl/work", unit="row", has_fields=True),
    "parquet": Format("parquet:read", ".parquet .pq", rb"PAR1\x15", unit="row", has_fields=True),
    "warc": Format("warc:read", ".warc .wet", rb"WARC/[01]\.\d+\r?\n", unit="record"),
    "tmx": Format("translations:read_tmx", ".tmx", opening=_XML + r"tmx\b"),
    "xliff": Format(
        "translations:read_xliff", ".xlf .xliff .sdlxliff .mqxliff .mxliff", opening=_XML + r"xliff\b"
    ),
    "subtitles": Format(
        "subtitles:read", ".srt .vtt", opening=r"WEBVTT\b|\d+\s+[\d:]{8}[,.]\d+ *-->", is_text=True
    ),
    "ris": Format(
        "tagged:read_ris", ".ris", opening=r"(.*\n){0,8}TY  - [A-Z]+\s", has_fields=True, is_text=True
    ),
    "pubmed": Format("tagged:read_pubmed", ".nbib", opening=r"PMID- *\d", has_fields=True, is_text=True),
    "pubmed-xml": Format("pubmed_xml:read", "", opening=_XML + r"PubmedArticleSet\b", has_fields=True),
    "wos": Format(
        "tagged:read_wos",
        ".ciw .isi",
        opening=r"FN\W.*\s+VR\W+\d|PT [A-Z]\s*\n[A-Z]{2} ",
        has_fields=True,
        is_text=True,
    ),
}
BY_SUFFIX = {suffix: name for name, format in FORMATS.items() for suffix in format.suffixes.split()}


def suffix_of(name: str) -> str:
    """Without that of its compression. A shard's number is none."""
    suffix = re.search(r"\.[a-z]\w{0,8}$|\.7z$", COMPRESSED.sub("", name.lower()))
    return suffix[0] if suffix else ""


def format_of(name: str, opening: bytes, place: str) -> str:
    """By what the file holds where that is plain, and otherwise by its name."""
    suffix = suffix_of(name)
    named = BY_SUFFIX.get(suffix)
    if named in ("docx", "xlsx") and opening.startswith(b"PK"):
        return named
    for key, format in FORMATS.items():
        if format.magic and re.match(format.magic, opening):
            return key
    # Enough to match ASCII in any encoding.
    text = opening.replace(b"\0", b"").replace(b"\r\n", b"\n").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n")
    if named in (None, "text", "ris", "pdf"):
        start = text.replace(b"\r", b"\n").decode("latin-1")
        for key, format in FORMATS.items():
            if format.opening and re.match(format.opening, start):
                return key
    if refusal := advice(suffix, opening, text, named):
        raise NoText(f"{place} {refusal}")
    if named:
        return named
    return "json" if text.startswith((b"{", b"[{")) else "csv" if suffix or _is_table(text) else "text"


def _is_table(text: bytes) -> bool:
    """Whether its first line has the name `text`, or is all names. Prose has a space after its commas."""
    line = text.partition(b"\n")[0].strip()
    names = re.split(rb"[\t,;|](?! )", line)
    are_names = len(names) > 1 and all(len(name.split()) < 6 for name in names)
    return are_names or bool(re.search(rb'(?i)(^|[,;|] )"?text"?($|[,;|] \S+$)', line))
