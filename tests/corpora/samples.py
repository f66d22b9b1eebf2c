"""Prose for the checks on words, and files built by hand where no writer is at hand."""

import io
import zipfile
import zlib

ENGLISH = """When a comet comes close to the Sun, its ice turns into gas and it grows a tail that can be
seen from the Earth for many weeks. Most of them come from a cloud which lies far beyond the planets, and
some will not be back for thousands of years. People were once afraid of them, but now we send probes to
find out what they are."""
FRENCH = """Quand une comète passe près du Soleil, sa glace se change en gaz et il lui pousse une traînée
que l’on peut voir de la Terre pendant des semaines. La plupart viennent d’un nuage situé bien au-delà des
planètes, et certaines ne seront pas de retour avant des millénaires. Elles ont été redoutées, mais on les
étudie déjà."""
RUSSIAN = """Когда комета подходит близко к Солнцу, её лёд превращается в газ, и у неё вырастает хвост,
который можно видеть с Земли много недель. Большинство из них приходит из облака, что лежит далеко за
планетами, и некоторые не вернутся ещё тысячи лет. Люди когда-то боялись их, но теперь мы посылаем к ним
аппараты."""


def pdf(*pages, trailer=b"", page_keys=b"", glyphs=None):
    """Each page is a list of `(x, y, text)` in points, or the bytes of its content.

    `glyphs` says what text some letters of the font stand for.
    """
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%s]>>"
        % (len(pages), b" ".join(b"%d 0 R" % (4 + 2 * number) for number in range(len(pages)))),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding%s>>"
        % (b"/ToUnicode %d 0 R" % (4 + 2 * len(pages)) if glyphs else b""),
    ]
    for page in pages:
        content = zlib.compress(page if isinstance(page, bytes) else b"".join(map(_shown, page)))
        objects += [
            b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]"
            b"/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R%s>>" % (len(objects) + 2, page_keys),
            b"<</Length %d/Filter/FlateDecode>>\nstream\n%s\nendstream" % (len(content), content),
        ]
    if glyphs:
        pairs = " ".join(
            f"<{ord(code):02x}> <{text.encode('utf-16-be').hex()}>" for code, text in glyphs.items()
        )
        table = f"begincmap {len(glyphs)} beginbfchar {pairs} endbfchar endcmap".encode()
        objects.append(b"<</Length %d>>\nstream\n%s\nendstream" % (len(table), table))
    data, places = b"%PDF-1.4\n", b""
    for number, body in enumerate(objects, 1):
        places += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    size = len(objects) + 1
    table = b"xref\n0 %d\n0000000000 65535 f \n%s" % (size, places)
    return (
        data
        + table
        + b"trailer\n<</Size %d/Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n" % (size, trailer, len(data))
    )


def _shown(line):
    x, y, text = line
    return b"BT /F 10 Tf %d %d Td <%s> Tj ET\n" % (x, y, text.encode("cp1252").hex().encode())


def column(text, x=50, top=700):
    """An empty line leaves a gap."""
    return [(x, top - 12 * row, line) for row, line in enumerate(text.split("\n")) if line]


def docx(body, **parts):
    namespaces = (
        'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" '
        'xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"'
    )
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, xml in {"document": f"<w:body>{body}</w:body>", **parts}.items():
            archive.writestr(f"word/{name}.xml", f"<w:{name} {namespaces}>{xml}</w:{name}>")
    return content.getvalue()


def paragraph(text):
    return f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>"
