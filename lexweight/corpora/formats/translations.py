"""Translation memories (TMX) and XLIFF 1.2 and 2. A unit's text in the language is a document."""

from collections.abc import Callable, Iterator
from typing import Any

from lexweight.common.xml import LANG
from lexweight.corpora.document import NoText, Records
from lexweight.corpora.formats.xml import elements, running_text
from lexweight.corpora.shard import Shard
from lexweight.tables.language_names import code_of

# These hold the original's markup, not text.
_PAIRED_CODES, _LONE_CODES = ("bpt", "ept", "it", "ut"), ("ph",)
# Each side of XLIFF, and the attributes that give its language in the two versions.
_SIDES = {"source": ("source-language", "srcLang"), "target": ("target-language", "trgLang")}

Tagged = Iterator[tuple[str, str]]  # each text of a unit, after its language's tag


def read_tmx(shard: Shard) -> Records:
    return _in_language(shard, _variants, "tu")


def read_xliff(shard: Shard) -> Records:
    return _in_language(shard, _sides, "trans-unit", "unit")


def _in_language(shard: Shard, texts_of: Callable[[Any], Tagged], *units: str) -> Records:
    language, found = code_of(shard.reading.language), set[str]()
    with shard.open() as data:
        for unit in elements(data, shard.place, *units, encoding=shard.reading.encoding):
            texts: dict[str, str] = {}
            for tag, text in texts_of(unit):
                texts.setdefault(code_of(tag), text)
            found.update(texts)
            if language in texts:
                yield unit.sourceline, {"text": texts[language]}
    if language not in found:
        others = ", ".join(sorted(filter(None, found)))
        remedy = (
            f"It has {others}: name one with --language."
            if others
            else "Export it again, with its languages."
        )
        raise NoText(f"{shard.place} has no text in the language {language!r}. {remedy}")


def _variants(unit: Any) -> Tagged:
    for variant in unit.iterfind("{*}tuv"):
        if text := running_text(variant.find("{*}seg"), _PAIRED_CODES, _LONE_CODES):
            yield variant.get(LANG) or variant.get("lang", ""), text  # the second is TMX 1.1's


def _sides(unit: Any) -> Tagged:
    for side, attributes in _SIDES.items():
        # Children only: deeper down are matches from a memory, which are not this text.
        parts = unit.findall(f"{{*}}{side}") or unit.findall(f"{{*}}segment/{{*}}{side}")
        pieces = (running_text(part, _PAIRED_CODES, (*_LONE_CODES, "x")) for part in parts)
        if text := " ".join(filter(None, pieces)):
            declared = (outer.get(name) for outer in parts[0].iterancestors() for name in attributes)
            yield parts[0].get(LANG) or next(filter(None, declared), ""), text
