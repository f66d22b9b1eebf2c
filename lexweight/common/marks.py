"""Marks: the patterns that tell a file which lexweight wrote from anyone else's, by how it opens.

A command may replace a file that has its own mark, and a corpus leaves out those that have any.
Where a mark has two forms, the second is that of version 0.1.0.
"""

import re
import zipfile
from contextlib import ExitStack, suppress
from pathlib import Path

SIGNATURE = "Weighted by lexweight"
WORKBOOK = "by_lexweight"  # a name that our workbooks define, since names are listed beside the sheets
OUR_NAME = b""  # the mark of a file whose name nobody else would give
NOT_OURS = b"(?!)"
_OPENING = 20_000  # bytes in which a mark is looked for: room for a header, and a first term of any length

_FIGURE = "(weight)"
_HEADINGS = r'([^"\n]|"[^"]*")*'  # in quotes, one of the user's may have several lines
_TABLE = rf"\Aterm[\t,](category[\t,])?{_FIGURE}[\t,]{_HEADINGS}provenance\r?\n(\Z|(?s:.*)\bversion=\d)"
_SIGNED_XML = rf"\A<\?xml.*\n<!-- {SIGNATURE} -->"
_SIGNED_TEXT = rf"\A# {SIGNATURE}\r?\n"
_OLD_KEYS = r'"d0" for="graph" attr.name="lexicon".*\n.*"d1" for="graph" attr.name="engine"'
_QUERY = r"\A\Z|\A(.*\t)?"  # a query has no comments, so two spaces after its first bracket mark it
_LEXICONS = {
    "tsv": _TABLE,
    "csv": _TABLE,
    "xlsx": rf'<sheet name="Provenance" sheetId="2" r:id="rId2"/></sheets>(.*"{WORKBOOK}"|</workbook>)',
    "json": r'\A\{"terms":\[\n(\{"term":".*",' + f'"{_FIGURE}":' + r'|\n\],\n"provenance")',
    "dic": r"\A%\r?\n000001\t",
    "yml": _SIGNED_TEXT,
    "tbx": rf"{_SIGNED_XML}|\n<martifHeader><fileDesc>.*<sourceDesc><p>{SIGNATURE}</p>",
    "xcs": _SIGNED_XML,
    "graphml": rf"{_SIGNED_XML}|{_OLD_KEYS}",
    "skos": rf"{_SIGNED_TEXT}|\A@prefix skos: .*\n@prefix lw: .*\n\n<urn:lexweight:lexicon:",
    "lucene": _QUERY + r"\(  \S.*\^1\.0000 ",
    "pubmed": _QUERY + r'\(  \(*".*"\[tiab\]',
    "scopus": _QUERY + r'TITLE-ABS-KEY\(  \(*"',
}
# The rest go by suffix.
LABELS = {".labels.tsv": rb"\Aterm\t(category\t)?label\tresults\ton_theme\tverdict\b"}
BOOTSTRAP = {".lexicon.tsv": rb"\Aterm\tweight\b", ".summary.json": rb'\A\{\n(  ".*\n){0,9}  "asked": \d'}
SCORES = {
    **dict.fromkeys([".scores.tsv", ".scores.csv"], rb"\Aid.(score.title|title.url.words)"),
    ".scores.xlsx": b'name="Scores"',
    ".scores.jsonl": OUR_NAME,
}
ENTANGLEMENT = {
    ".tsv": rb"\Agroup\tcomponent\t",
    ".groups.tsv": rb"\Agroup\tdocuments\twithout_terms\t",
    ".documents.tsv": rb"\Agroup\tid\tindex\t",
    ".json": rb'\A\{"groups":\[\{"group":.*"without_terms":',
    ".graphml": rb'attr.name="homogeneity"|<graph edgedefault="undirected">\n</graph>',
}


def lexicon_marks(first_figure: str) -> dict[str, bytes]:
    """For each format. The name of the first figure, or a pattern, shows which command wrote the file."""
    marks = {f".{format}": mark.replace(_FIGURE, first_figure) for format, mark in _LEXICONS.items()}
    if first_figure != "weight":  # `extract` and `expand` wrote no provenance in 0.1.0
        marks[".tsv"] += rf"|\Aterm\t{first_figure}\t[a-z\t]*\t(alternatives|supporters)\n"
    return {suffix: mark.encode() for suffix, mark in marks.items()}


def study_mark(first_table: str) -> bytes:
    """Of a study's JSON."""
    return rf'\A\{{\n  "{first_table}": \[\n    \{{\n      "(method|evidence)": '.encode()


def has_mark(path: Path, mark: bytes) -> bool:
    """A workbook's opening is its list of sheets."""
    with suppress(OSError, KeyError, zipfile.BadZipFile), ExitStack() as stack:
        is_workbook = mark and path.suffix == ".xlsx"
        file = (
            stack.enter_context(zipfile.ZipFile(path)).open("xl/workbook.xml")
            if is_workbook
            else path.open("rb")
        )
        return bool(re.search(mark, stack.enter_context(file).read(_OPENING).removeprefix("\ufeff".encode())))
    return False


def page_mark(template: str) -> bytes:
    """That of a page whose template's name starts as this pattern says."""
    return rf'<meta name="generator" content="lexweight \S+ ({template})'.encode()
