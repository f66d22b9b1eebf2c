"""XLIFF 1.2 and 2. A unit's source or target, whichever is in the language, is a document."""

from typing import Any

from lexweight.common.xml import LANG
from lexweight.corpora.document import Records
from lexweight.corpora.formats.tmx import LONE_CODES, PAIRED_CODES
from lexweight.corpora.formats.xml import elements, lacks_language, running_text
from lexweight.corpora.shard import Shard
from lexweight.tables.language_names import code_of

# Each side, and the attributes that give its language in the two versions.
_SIDES = {"source": ("source-language", "srcLang"), "target": ("target-language", "trgLang")}


def read(shard: Shard) -> Records:
    language, found = code_of(shard.reading.language), set[str]()
    with shard.open() as data:
        for unit in elements(data, shard.place, "trans-unit", "unit", encoding=shard.reading.encoding):
            texts: dict[str, str] = {}
            for side in _SIDES:
                # Children only: deeper down are matches from a memory, which are not this text.
                parts = unit.findall(f"{{*}}{side}") or unit.findall(f"{{*}}segment/{{*}}{side}")
                pieces = (running_text(part, PAIRED_CODES, (*LONE_CODES, "x")) for part in parts)
                if text := " ".join(filter(None, pieces)):
                    texts.setdefault(_language(parts[0], side), text)
            found.update(texts)
            if language in texts:
                yield unit.sourceline, {"text": texts[language]}
    if language not in found:
        raise lacks_language(shard.place, language, found)


def _language(part: Any, side: str) -> str:
    declared = (outer.get(name) for outer in part.iterancestors() for name in _SIDES[side])
    return code_of(part.get(LANG) or next(filter(None, declared), ""))
