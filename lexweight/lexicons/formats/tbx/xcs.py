"""The XCS that stands beside a TBX 2 file, and declares its languages and the types of its fields."""

import re

from lexweight.common.xml import SIGNED
from lexweight.lexicons.writing import Sheet

_DOCTYPE = '<!DOCTYPE TBXXCS PUBLIC "ISO 30042:2008A//DTD TBX XCS//EN" "tbxxcsdtd.dtd">\n'
_TYPED = "admin adminNote descrip descripNote hi ref termCompList termNote transac transacNote xref"
# The text searched is our own, in which every attribute is escaped and in double quotes.
_FIELD = re.compile(rf'<({"|".join(_TYPED.split())})(?: [^>]*)? type="([^"]*)"')
_LANGUAGE = re.compile(r' xml:lang="([^"<]*)"')
_LEVELS = "<levels>termEntry langSet term</levels>"


def write(sheet: Sheet) -> bytes:
    termbase = sheet.render("tbx").decode()
    languages = "".join(
        f"<langInfo><langCode>{tag}</langCode><langName>{tag}</langName></langInfo>\n"
        for tag in sorted(set(_LANGUAGE.findall(termbase)))
    )
    fields = "".join(
        f'<{tag}Spec name="{name}" datcatId=""><contents/>{_LEVELS if tag == "descrip" else ""}</{tag}Spec>\n'
        for tag, name in sorted({("descrip", "weight"), *_FIELD.findall(termbase)})  # there must be one
    )
    return (
        f'{SIGNED}{_DOCTYPE}<TBXXCS name="lexweight" version="1" lang="en">\n'
        "<header><title>The languages and fields of a weighted lexicon</title></header>\n"
        f"<languages>\n{languages}</languages>\n<datCatSet>\n{fields}</datCatSet>\n</TBXXCS>\n"
    ).encode()
