"""Translation memories. A unit's segment in the language is a document."""

from lexweight.common.xml import LANG
from lexweight.corpora.document import Records
from lexweight.corpora.formats.xml import elements, lacks_language, running_text
from lexweight.corpora.shard import Shard
from lexweight.tables.language_names import code_of

# These hold the original's markup, not text.
PAIRED_CODES, LONE_CODES = ("bpt", "ept", "it", "ut"), ("ph",)


def read(shard: Shard) -> Records:
    language, found = code_of(shard.reading.language), set[str]()
    with shard.open() as data:
        for unit in elements(data, shard.place, "tu", encoding=shard.reading.encoding):
            texts: dict[str, str] = {}
            for variant in unit.iterfind("{*}tuv"):
                if text := running_text(variant.find("{*}seg"), PAIRED_CODES, LONE_CODES):
                    tag = variant.get(LANG) or variant.get("lang", "")  # TMX 1.1's
                    texts.setdefault(code_of(tag), text)
            found.update(texts)
            if language in texts:
                yield unit.sourceline, {"text": texts[language]}
    if language not in found:
        raise lacks_language(shard.place, language, found)
