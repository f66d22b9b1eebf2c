"""Terms as concepts in Turtle."""

from functools import cache
from urllib.parse import quote

import orjson

from lexweight.common.marks import SIGNATURE
from lexweight.lexicons.formats.skos.graph import MINTED, OURS, SCHEME, SKOS, is_uri
from lexweight.lexicons.formats.skos.reader import COLUMNS
from lexweight.lexicons.formats.skos.whole import with_figures
from lexweight.lexicons.writing import Row, Sheet, filled, original_text, rows
from lexweight.tables import cells
from lexweight.tables.headings import CATEGORY, OTHER_IDS


def write(sheet: Sheet) -> bytes:
    name = quote(sheet.lexicon.name, safe="", errors="replace")
    scheme = f"<{SCHEME}{name}>"
    about = "".join(f" ;\n  {_property(key)} {_literal(value)}" for key, value in sheet.provenance.items())
    head = f"# {SIGNATURE}\n@prefix skos: <{SKOS}> .\n@prefix lw: <{OURS}> .\n\n"
    head += f"{scheme} a skos:ConceptScheme{about} .\n"
    if original := original_text(sheet, "skos"):
        return f"{head}\n".encode() + with_figures(original, sheet)
    parts = [head]
    tag = f"@{sheet.language}"
    used: set[str] = set()
    for row in rows(sheet.columns):
        within = f"{quote(row[CATEGORY] or '', safe='')}:" if CATEGORY in sheet.figures else ""
        uri = _own_uri(row, used) or f"{MINTED}{name}:{within}{quote(row['term'], safe='')}"
        parts.append(_concept(uri, row, scheme, tag))
        # The concepts that share the label share its figures, but not its definition.
        for other in cells.split(row.get(OTHER_IDS, "")):
            if _claim(other, used):
                shared = {key: row[key] for key in ("term", *sheet.figures)}
                parts.append(_concept(other, shared, scheme, tag))
    return "".join(parts).encode()


def _concept(uri: str, row: Row, scheme: str, tag: str) -> str:
    statements = [
        f"\n<{uri}> a skos:Concept",
        f"skos:inScheme {scheme}",
        f"skos:prefLabel {_literal(row['term'])}{tag}",
    ]
    statements += [f"skos:altLabel {_literal(other)}{tag}" for other in row.get("alternatives", ())]
    statements += [
        f"{_property(column)} {_literal(value)}{tag if column == 'definition' else ''}"
        for column, value in filled(row).items()
        if column not in ("term", "alternatives")
    ]
    return " ;\n  ".join(statements) + " .\n"


def _own_uri(row: Row, used: set[str]) -> str | None:
    """The concept's URI from the input."""
    for column in ("id", "uri", "URI"):
        uri: str = row.get(column, "")
        if _claim(uri, used):
            if column == "id":
                del row["id"]
            return uri
    return None


def _claim(uri: str, used: set[str]) -> bool:
    """Take a URI for a concept, unless it is malformed or another term has it."""
    if uri in used or ":" not in uri or not is_uri(uri):
        return False
    used.add(uri)
    return True


@cache
def _property(column: str) -> str:
    if column in COLUMNS:
        return f"skos:{column}"
    return (
        f"lw:{column}" if column.isascii() and column.isidentifier() else f"<{OURS}{quote(column, safe='')}>"
    )


def _literal(value: str | int | float) -> str:
    if isinstance(value, str):
        return orjson.dumps(value).decode()  # JSON's escapes are all valid in Turtle
    # In Turtle it is the exponent that makes a number a double.
    return f"{value}e0" if isinstance(value, float) and "e" not in str(value) else str(value)
