"""Terms as a termbase, or their figures added to the termbase that they came from."""

from collections.abc import Sequence
from urllib.parse import quote

from lexweight.common.marks import SIGNATURE
from lexweight.common.xml import SIGNED, escape
from lexweight.lexicons.formats.xml import XML_ID
from lexweight.lexicons.writing import Row, Sheet, filled, original_text, rows

# By this public name a validator knows the DTD without a copy of it.
_DOCTYPE = '<!DOCTYPE martif PUBLIC "ISO 30042:2008A//DTD TBX core//EN" "TBXcoreStructV02.dtd">\n'


def write(sheet: Sheet) -> bytes:
    provenance = "".join(f"<p>{escape(key)}={escape(value)}</p>" for key, value in sheet.provenance.items())
    source = f"<sourceDesc><p>{SIGNATURE}</p>{provenance}</sourceDesc>"
    xcs = f'<p type="XCSURI">{quote(sheet.lexicon.name, errors="replace")}.xcs</p>'
    if original := original_text(sheet, "tbx"):
        from lexweight.lexicons.formats.tbx.whole import with_figures

        return (SIGNED + _DOCTYPE + with_figures(original, sheet, source, xcs)).encode()
    used: set[str] = set()
    return "".join(
        [
            SIGNED + _DOCTYPE,
            f'<martif type="TBX" xml:lang="{sheet.language}">\n',
            f"<martifHeader><fileDesc><titleStmt><title>{escape(sheet.lexicon.name)}</title></titleStmt>",
            f"{source}</fileDesc><encodingDesc>{xcs}</encodingDesc></martifHeader>\n",
            "<text><body>\n",
            *(_entry(row, sheet.language, used) for row in rows(sheet.columns)),
            "</body></text>\n</martif>\n",
        ]
    ).encode()


def _entry(row: Row, language: str, used: set[str]) -> str:
    terms = _terms(row.pop("term"), row.pop("alternatives", ()))
    # An id that XML does not allow as one, such as a URI, stays among the fields.
    id = row.get("id", "")
    attribute = f' id="{row.pop("id")}"' if XML_ID.fullmatch(id) and id not in used else ""
    used.add(id)
    fields = "".join(
        f'<descrip type="{escape(name)}">{escape(value)}</descrip>' for name, value in filled(row).items()
    )
    return f'<termEntry{attribute}>{fields}<langSet xml:lang="{language}">{terms}</langSet></termEntry>\n'


def _terms(label: str, alternatives: Sequence[str]) -> str:
    if not alternatives:
        return f"<tig><term>{escape(label)}</term></tig>"
    return "".join(
        f'<tig><term>{escape(text)}</term><termNote type="administrativeStatus">'
        f"{'preferred' if text == label else 'admitted'}Term-admn-sts</termNote></tig>"
        for text in (label, *alternatives)
    )
