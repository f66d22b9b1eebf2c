"""The kinds of file that are given as lexicons but not read, each with what to do about it."""

import re

from lexweight.common.errors import InputError, Unread

_AS_LIST = "Save its terms as a plain list, or get terms from it with `lexweight extract`"
_AS_RDF = "Save it as RDF/XML or Turtle, as with Protégé or `robot convert`"
_FROM_R = "Load it in quanteda and save it with as.yaml()"
_XML = rb"(?s)(<[?!][^>]*>\s*)*+<"
_KINDS = (
    Unread("a binary file, packed with gzip", "Unpack it first", "", rb"\x1f\x8b"),
    Unread("an archive", "Unpack it first", ".zip .7z .rar .tar .bz2 .xz .zst"),
    Unread("rich text (RTF)", "Save it as plain text", "", rb"\{\\rtf"),
    Unread("a binary file, a PDF", _AS_LIST, ".pdf", rb"%PDF-"),
    Unread("a word processor's document", _AS_LIST, ".doc .docx .odt .pages"),
    Unread("a spreadsheet in another format", "Open it and save it as .xlsx", ".xls .xlsb .ods .numbers"),
    Unread("a translation file", _AS_LIST, ".tmx .xlf .xliff .sdlxliff .po", _XML + rb"(tmx|xliff)\b"),
    Unread("a MultiTerm termbase", "Export it as TBX", ".sdltb .mdb", _XML + rb"mtf>"),
    Unread(
        "a data file", "Save it as CSV", ".parquet .feather .rds .rda .rdata .sqlite .db", rb"PAR1[\0-\x1f]"
    ),
    Unread("an ontology in the OBO format", _AS_RDF, ".obo", rb"format-version: ?1\.\d"),
    Unread("an ontology in OWL/XML", _AS_RDF, ".owx", _XML + rb'Ontology\s[^>]*xmlns="[^"]*/owl#"'),
    Unread("an ontology in OWL's own syntax", _AS_RDF, ".ofn .omn", rb"Prefix(\(\w*:=|: \w*: )<"),
    Unread("a search query", "Give the table of terms that it was made from", ".lucene .pubmed .scopus"),
    Unread("a Yoshikoder dictionary", _FROM_R, ".ykd .lcd"),
    Unread("a Lexicoder dictionary", _FROM_R, ".lc3"),
    Unread(
        "a Hunspell dictionary, for checking spelling",
        "Remove its first line and the flags after each slash",
        "",
        rb"\d+ *\r?\n([^\n/]*\n){0,50}([^\s/]+/[\w,]+\r?\n([^\n/]*\n){0,50}){3}",
    ),
)
_OPENING = 5_000  # bytes: room for a licence above the root element


def refuse_unread(place: str, suffix: str, data: bytes) -> None:
    opening = data[:_OPENING].removeprefix("\ufeff".encode()).lstrip()
    for kind in _KINDS:
        if suffix.lower() in kind.suffixes.split() or re.match(kind.opening, opening):
            raise InputError(f"{place} is {kind.name}, which is not read as a lexicon. {kind.remedy}.")
