"""PDF files. PDFium gives their lines, and `pdf_layout` makes running text of those."""

import re
import unicodedata
import zlib
from bisect import bisect_left
from contextlib import closing, suppress
from typing import Any

from lexweight.corpora.document import NoText, Records
from lexweight.corpora.extraction import extract_safely, extracted
from lexweight.corpora.formats.pdf_direction import in_reading_order
from lexweight.corpora.formats.pdf_layout import Line, Page, running_text
from lexweight.corpora.line_breaks import UNSPACED
from lexweight.corpora.shard import Shard
from lexweight.corpora.streams import BLOCK, MAX_DOCUMENT, check_expansion, damaged, too_long

_PASSWORD, _SECURITY = 4, 5  # PDFium's codes for a locked file
_DEFLATED = re.compile(rb"stream\r?\n(?=[\x48\x58\x68\x78])")
# PDFium writes U+FFFE or U+0002 for a hyphen that ends a line, and runs the two lines together.
_LINE, _HYPHEN = re.compile(r"\S[^\r\n\x02\ufffe]*[\x02\ufffe]?"), re.compile(r"[\x02\ufffe]\Z")
_WIDE = re.compile("[\U00010000-\U0010ffff]")  # each counts twice for PDFium, which works in UTF-16
_STAMP = 200  # characters that a scan may bear, such as a library's notice

_NOT_TEXT = re.compile(r"[\0-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd\ufffe]")
# Signs between letters, and Cyrillic or Greek drawn by a Latin font's codes.
_NO_WORD = re.compile(r"(?<=[A-Za-z])[\u2190-\u2bff]+(?=[A-Za-z])|[À-ÿ]{5,}")
_ODD = 0.08  # share of such characters. Every space of an illegible text is one, which makes 0.15
_VOWELS = 0.22  # share of Latin letters. Prose has about 0.4; in a shifted alphabet, half of that

_LIGATURES = re.compile("[\ufb00-\ufdff\ufe70-\ufefc\u2f00-\u2fd5]+")  # also Arabic's shapes, and radicals
_ACCENTS = {"´": "\u0301", "`": "\u0300", "ˆ": "\u0302", "˜": "\u0303", "¨": "\u0308", "¸": "\u0327"}
_LOOSE_ACCENT = re.compile("([´`ˆ¨](?=[aeiouıAEIOU])|˜(?=[ano])|¸(?=c))(.)")
_SPACED_OUT = re.compile(f"(?<={UNSPACED}) (?={UNSPACED})")  # justified Chinese and Japanese


def read(shard: Shard) -> Records:
    return extracted(shard, _extract)


def pdf_text(data: bytes, place: str) -> tuple[str, str]:
    """The title, which may be empty, and the text; or an `InputError` that says why there is none."""
    return extract_safely(_extract, data, place)


def _extract(data: bytes, place: str) -> tuple[str, str]:
    import pypdfium2

    # PDFium would make what it can of the first part of a file.
    if b"%%EOF" not in data.rstrip(b"\0")[-BLOCK:]:
        raise damaged(place, "a PDF")
    _check_streams(data, place)
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            title, pages = " ".join(document.get_metadata_value("Title").split()), _pages(document, place)
    except pypdfium2.PdfiumError as error:
        if getattr(error, "err_code", None) in (_PASSWORD, _SECURITY):
            raise NoText(f"{place} is locked with a password. Save a copy without one.") from None
        raise damaged(place, "a PDF") from None
    text = running_text(pages)
    if not _is_legible(text):
        raise NoText(f"{place} has fonts that give no real text. Run it through OCR: ocrmypdf --force-ocr.")
    text = _cleaned(text)
    # Most titles in a PDF's properties are a file's or a template's name.
    return title if title.casefold() in " ".join(text[:2000].split()).casefold() else "", text


def _pages(document: Any, place: str) -> list[Page]:
    pages, size = [], 0
    for number in range(len(document)):
        with closing(document[number]) as page:
            pages.append(_page(page))
        size += sum(len(line.text) for line in pages[-1].lines)
        if size > MAX_DOCUMENT:
            raise too_long(place)
    wording = "".join({re.sub(r"[\W\d]+", "", line.text) for page in pages for line in page.lines})
    if not size or (len(wording) < _STAMP and _is_picture(document[len(document) // 2])):
        raise NoText(f"{place} is a scan, or has no text. Run it through OCR, as with ocrmypdf.")
    return pages


def _check_streams(data: bytes, place: str) -> None:
    """Refuse a file that inflates past the limit before PDFium holds it all. Images are never inflated."""
    size, view = 0, memoryview(data)
    for stream in _DEFLATED.finditer(data):
        heading = data[max(stream.start() - 500, 0) : stream.start()].rpartition(b"obj")[2]
        inflater, start = zlib.decompressobj(), stream.end()
        with suppress(zlib.error):  # locked, or not deflated after all
            while b"/Image" not in heading and not inflater.eof and start < len(data):
                size += len(inflater.decompress(view[start : start + 4096]))
                start += 4096
                check_expansion(len(data), size, place)


def _page(page: Any) -> Page:
    from pypdfium2 import raw

    rotation, lines = page.get_rotation(), []
    with closing(page.get_textpage()) as characters:
        text = characters.get_text_range(errors="replace")
        wide = [found.start() for found in _WIDE.finditer(text)]

        def index(place: int) -> int:
            return int(raw.FPDFText_GetCharIndexFromTextIndex(characters, place + bisect_left(wide, place)))

        for found in _LINE.finditer(in_reading_order(text, characters, index)):
            bottom, top = _upright(characters.get_charbox(max(index(found.start()), 0), loose=True), rotation)
            lines.append(Line(_HYPHEN.sub("-", found[0].rstrip()), bottom, top - bottom))
    return Page(lines, *_upright(page.get_bbox(), rotation))


def _upright(box: tuple[float, float, float, float], rotation: int) -> tuple[float, float]:
    """Its bottom and top, on the page as it is shown."""
    left, bottom, right, top = box
    return {0: (bottom, top), 90: (-right, -left), 180: (-top, -bottom), 270: (left, right)}[rotation]


def _is_picture(page: Any) -> bool:
    from pypdfium2 import raw

    boxes = (image.get_bounds() for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(2 * area > page.get_width() * page.get_height())


def _is_legible(text: str) -> bool:
    """A font that does not say which letters it draws gives their numbers in it, read as characters."""
    latin = re.sub("[^a-z]+", "", unicodedata.normalize("NFD", text).lower())
    if len(latin) > max(_STAMP, len(text) / 3) and sum(map(latin.count, "aeiouy")) < _VOWELS * len(latin):
        return False
    odd = len(_NOT_TEXT.findall(text)) + sum(map(len, _NO_WORD.findall(text)))
    return odd <= max(_ODD * len(text), 3)


def _cleaned(text: str) -> str:
    text = _LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _NOT_TEXT.sub("", text))
    if "´e" in text or "¨" in text:  # TeX's older fonts draw an accent, and then its letter
        text = _LOOSE_ACCENT.sub(_accented, text)
    return _SPACED_OUT.sub("", text).strip()


def _accented(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", found[2].replace("ı", "i") + _ACCENTS[found[1]])
