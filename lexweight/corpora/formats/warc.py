"""Web archives. Each page of a WARC file is a document, as is each text of a WET file."""

import logging
import re
from collections.abc import Iterator
from typing import Any

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeadersParserException

from lexweight.common.errors import InputError
from lexweight.corpora.document import Records
from lexweight.corpora.formats.html import decode_page, page_text
from lexweight.corpora.formats.pdf import pdf_text
from lexweight.corpora.shard import Shard
from lexweight.corpora.streams import BLOCK, damaged

log = logging.getLogger(__name__)
_MAX_PAGE = 20_000_000  # bytes of a record that are read. Common Crawl keeps the first 5 million
_BLANK_LINES = 16  # bytes that may follow the last record
_TYPES = re.compile(r"text/(html|plain)|application/(xhtml|pdf)")


def read(shard: Shard) -> Records:
    lost = 0
    for number, record in enumerate(_whole_records(shard), 1):
        warc, http = record.rec_headers, record.http_headers
        kind = ((http or warc).get_header("Content-Type") or "").lower()
        is_page = record.rec_type in ("resource", "conversion") or (
            record.rec_type == "response" and http and http.get_statuscode() == "200"
        )
        url = (warc.get_header("WARC-Target-URI") or "").strip("<>")
        # wget keeps its log as a resource too, and a crawler each site's rules.
        if not (is_page and _TYPES.match(kind)) or url.startswith("metadata:") or url.endswith("/robots.txt"):
            continue
        data = record.content_stream().read(_MAX_PAGE)
        try:
            title, text = _content(data, kind, record.rec_type == "conversion")
        except InputError:  # crawlers cut long PDFs short
            lost += 1
            continue
        lost += len(data) == _MAX_PAGE
        if text.strip():
            id, date = (warc.get_header(name) or "" for name in ("WARC-Record-ID", "WARC-Date"))
            page = {"id": id.strip("<>"), "url": url, "date": date, "title": title, "text": text}
            language = warc.get_header("WARC-Identified-Content-Language")
            yield number, page | {"language": language} if language else page
    if lost:
        log.warning(
            "%s: %s of its pages could not be read whole. They are scanned or cut PDFs, or past %s MB.",
            shard.place, f"{lost:,}", _MAX_PAGE // 10**6,
        )  # fmt: skip


def _whole_records(shard: Shard) -> Iterator[Any]:
    """warcio ends quietly where a file is cut short, so what each record lacks is counted."""
    cut = damaged(shard.place, "a web archive")
    with shard.open() as data:
        try:
            records, end = WARCIterator(data), 0
            for record in records:
                if record.rec_headers.get_header("Content-Length") is None:
                    raise cut
                yield record
                while record.raw_stream.read(BLOCK):
                    pass
                if record.raw_stream.limit:
                    raise cut
                end = records.get_record_offset() + records.get_record_length()
            if records.fh.tell() - end > _BLANK_LINES:  # the last record's headers, and nothing after them
                raise cut
        except (ArchiveLoadFailed, StatusAndHeadersParserException, AttributeError):
            raise cut from None


def _content(data: bytes, kind: str, is_converted: bool) -> tuple[str, str]:
    if data.startswith(b"%PDF-") or "pdf" in kind:
        return pdf_text(data, "")
    declared = re.search(r"charset=[\"']?([\w-]+)", kind)
    charset = declared[1] if declared else "utf-8" if is_converted else None
    return ("", decode_page(data, charset)) if "plain" in kind else page_text(data, charset)
