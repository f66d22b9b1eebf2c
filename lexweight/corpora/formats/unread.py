"""The kinds of file that are not read, each with what to do about it."""

import re

from lexweight.common.errors import Unread

_OLE = rb"\xd0\xcf\x11\xe0"
_KINDS = (
    Unread("an old Word document", "Save it as .docx", ".doc .dot"),
    Unread("an old Excel workbook", "Save it as .xlsx or CSV", ".xls .xlsb"),
    Unread("a word processor's document", "Save it as .docx or PDF", ".odt .pages .wpd"),
    Unread("an RTF document", "Save it as .docx or plain text", ".rtf", rb"\{\\rtf"),
    Unread("a spreadsheet of another program", "Save it as .xlsx or CSV", ".ods .numbers"),
    Unread("a presentation", "Save it as PDF", ".ppt .pptx .odp .key"),
    Unread("an e-book", "Convert it to text, as with Calibre or pandoc", ".epub .mobi .azw3 .fb2 .djvu"),
    Unread("PostScript", "Convert it to PDF", ".ps .eps", rb"%!PS"),
    Unread("marked-up source text", "Convert it to text, as with pandoc", ".tex .rst .adoc .org .ipynb"),
    Unread("a BibTeX file", "Export it as RIS", ".bib .bibtex", rb"(?i)@(article|book|inproceedings|misc)\{"),
    Unread("an EndNote file", "Export it as RIS", ".enw .enl .enlx", rb"%0 [A-Z]"),
    Unread("a Scopus export in plain text", "Export it as CSV or RIS", "", rb"Scopus\s+EXPORT DATE"),
    Unread("a gettext catalogue", "Convert it to XLIFF or TMX", ".po .pot .mo"),
    Unread("a Trados memory or package", "Export it as TMX", ".sdltm .sdlppx .sdlrpx"),
    Unread("subtitles in another format", "Convert it to SRT", ".ass .ssa .sub .sbv .ttml"),
    Unread("e-mail", "Export the messages as text or CSV", ".eml .mbox .msg .pst"),
    Unread(
        "a database", "Export its texts as CSV", ".sqlite .sqlite3 .db .mdb .accdb", rb"SQLite format 3\0"
    ),
    Unread(
        "a data file", "Save it as Parquet or CSV", ".arrow .feather .avro .orc .pkl .rds .rdata .sav .dta"
    ),
    Unread("YAML", "Convert it to JSON Lines", ".yaml .yml"),
    Unread(
        "an image",
        "Run it through OCR, as with tesseract",
        ".png .jpg .jpeg .gif .tif .tiff .bmp .webp",
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a",
    ),
    Unread("sound or video", "Give its transcript or subtitles", ".mp3 .wav .m4a .mp4 .mkv .avi .mov"),
    Unread(
        "an archive",
        "Unpack it, and give the folder",
        ".zip .tar .tgz .7z .rar",
        rb"(?s)PK\x03\x04|7z\xbc\xaf|Rar!\x1a|.{257}ustar[\0 ]",
    ),
    Unread(
        "an Office file that is old or has a password",
        "Save it as .docx or .xlsx, without a password",
        "",
        _OLE,
    ),
)
_XML = Unread(
    "XML, but not TMX, XLIFF or PubMed's", "Convert it to text or JSON Lines", ".xml .tei .tbx .rdf"
)


def advice(suffix: str, opening: bytes, text: bytes, named: str | None) -> str | None:
    """What follows the file's name in a message. `text` is the opening as ASCII, and `named` its format."""
    by_suffix = (kind for kind in (*_KINDS, _XML) if suffix in kind.suffixes.split())
    by_content = (kind for kind in _KINDS if re.match(kind.opening, opening) or re.match(kind.opening, text))
    is_xml = named in (None, "text", "csv", "json") and text.startswith(b"<?xml")
    kind = next(by_suffix, None) or next(by_content, _XML if is_xml else None)
    return kind and f"is {kind.name}, which lexweight does not read. {kind.remedy}."
