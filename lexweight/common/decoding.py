"""From a file's bytes to its text."""

import codecs
import re
import threading
from contextlib import suppress

from lexweight.common.errors import InputError
from lexweight.common.garbling import refuse_garbled

UTF_8 = "utf-8-sig"  # with or without a byte order mark
_UNICODE = ("ascii", "utf-8", UTF_8, "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Windows saves each language in, where that is not Windows-1252.
_CODE_PAGES = {
    "cp1250": "bs cs hr hu pl ro sk sl sq sr",
    "cp1251": "be bg kk ky mk mn ru sr tt uk",
    "cp1253": "el",
    "cp1254": "az tr",
    "cp1255": "he yi",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh",
    "big5hkscs": "zh",
}
# What other systems use in place of a code page. A few words cannot tell the two apart, and a paragraph can.
# KOI8 is left out: a list in capitals in Windows-1251 is taken for it, however long.
_RIVALS = {
    "cp1250": ["iso8859-2"],
    "cp1251": ["cp866", "iso8859-5"],
    "cp1256": ["iso8859-6"],
    "cp932": ["euc-jp"],
}
_PARAGRAPH = 300  # bytes
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*encoding *= *["']([\w-]+)""")
_detecting = threading.Lock()  # or two threads would each unpack chardet's models


def decode(
    data: bytes, place: str, encoding: str | None = None, errors: str = "strict", language: str | None = "en"
) -> str:
    encoding = encoding or detect_encoding(data, place, language)
    try:
        return data.decode(encoding, errors).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{place}, line {line}: the text is not valid {encoding.removesuffix('-sig')}. "
            "Name its encoding with --encoding."
        ) from None


def detect_encoding(sample: bytes, place: object, language: str | None) -> str:
    """Unicode or the language's code page. A format that is always Unicode, like JSON, gives no language."""
    import chardet

    legacy = [page for page, languages in _CODE_PAGES.items() if language in languages.split()]
    legacy += [rival for page in legacy for rival in _RIVALS.get(page, ()) if len(sample) >= _PARAGRAPH]
    with _detecting:
        found = chardet.detect(
            sample,
            max_bytes=len(sample) + 1,  # its first accent may be on its last line
            include_encodings=[*_UNICODE, *(legacy or ["cp1252"] if language else [])],
            no_match_encoding=UTF_8,
            compat_names=False,
        )
    encoding = found["encoding"]
    if not encoding:
        raise InputError(f"{place} is a binary file, not text. Save it as UTF-8 text.")
    if not (encoding.startswith(("ascii", "utf")) and found["confidence"] > 0.5):
        refuse_garbled(sample.decode(encoding, "replace"), place, encoding)
    return UTF_8 if encoding in ("ascii", "utf-8") else encoding


def declared_encoding(data: bytes) -> str | None:
    """What XML names, unless it is Unicode, which shows itself. Latin-1 is Windows-1252, as on the web."""
    if declared := _DECLARATION.match(data):
        with suppress(LookupError, UnicodeError):
            name = codecs.lookup(declared[1].decode()).name
            if not name.startswith(("utf", "ascii")) and b"<?".decode(name, "replace") == "<?":
                return "cp1252" if name == "iso8859-1" else name
    return None
