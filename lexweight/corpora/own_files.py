"""Telling what lexweight wrote from the documents around it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from lexweight.common.errors import InputError
from lexweight.common.outputs import has_mark, page_mark
from lexweight.corpora.shard import Shard

# Names that only we give.
_NAMED = re.compile(
    r"\.(tuples\.txt|(theme|new-labels)\.tsv|scores\.[ct]sv)$"
    r"|-(evaluation-(methods|categories)|stability-by-(results|terms))\.[ct]sv$"
).search
_TABLE = (
    rb"\A(?!(?i:[^\n]*[\t,](text|abstract|content|body)[\t,\r\n]))"  # a table of texts is the user's
    rb"(term[\t,](category[\t,])?(weight|score|keyness|label)|id[\t,]score[\t,]title[\t,]url"
    rb"|group\t(component|documents\twithout_terms|id\tindex))\b"
)
_JSON = (
    rb'\A\{"terms":\[\n|\A\{"groups":\[\{"group":|\A\{\n(  ".*\n){0,9}  "asked": \d'
    rb'|\A\{\n  "(methods|by_results)": \[\n    \{\n      "(method|evidence)": '
)
_MARKS = {
    ".html": page_mark(""),
    ".tsv": _TABLE,
    ".csv": _TABLE,
    ".json": _JSON,
    ".xlsx": b'"by_lexweight"|<sheet name="Provenance" sheetId="2" r:id="rId2"/></sheets></workbook>',
    ".graphml": rb'attr.name="(lexicon|homogeneity)"',
    **dict.fromkeys([".tbx", ".xcs", ".skos", ".yml"], b"Weighted by lexweight|<urn:lexweight:"),
}


def is_result(path: Path) -> bool:
    """A report, a weighted lexicon or the like, which is never a document."""
    return bool(_NAMED(path.name)) or (path.suffix in _MARKS and has_mark(path, _MARKS[path.suffix]))


def originals(shards: Sequence[Shard], results: Sequence[Path]) -> list[Shard]:
    """Less the documents that `bootstrap`, `score` or `filter` copied from others, unless they are all."""
    filtered = {path.parent for path in results if path.name.endswith((".theme.tsv", ".filter.html"))}
    records = [shard for shard in shards if not _is_bootstrapped_text(shard.path)]
    own = [shard for shard in records if not (_is_copy(shard.path) or _is_filtered(shard, filtered))]
    return own or records or list(shards)


def _is_bootstrapped_text(path: Path) -> bool:
    return ".texts" in str(path) and path.suffix == ".txt" and path.with_name(".lexweight").exists()


def _is_copy(path: Path) -> bool:
    return path.name.endswith(".scores.jsonl") or (
        path.suffix == ".jsonl" and is_result(path.with_suffix(".summary.json"))
    )


def _is_filtered(shard: Shard, folders: set[Path]) -> bool:
    """An empty shard counts as filtered, or it would pass for the only original."""
    if folders and not folders.isdisjoint(shard.path.parents):
        with suppress(InputError):
            if shard.format in ("json", "csv", "parquet"):
                return all("theme_score" in block.fields[0] for block in islice(shard.blocks(), 1))
    return False
