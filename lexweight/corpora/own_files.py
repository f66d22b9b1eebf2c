"""Telling what lexweight wrote from the documents around it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from lexweight.common.errors import InputError
from lexweight.common.marks import (
    BOOTSTRAP,
    ENTANGLEMENT,
    LABELS,
    WORKBOOK,
    has_mark,
    lexicon_marks,
    page_mark,
    study_mark,
)
from lexweight.corpora.shard import Shard

# Names that only we give.
_NAMED = re.compile(
    r"\.(tuples\.txt|(theme|new-labels)\.tsv|scores\.[ct]sv)$"
    r"|-(evaluation-(methods|categories)|stability-by-(results|terms))\.[ct]sv$"
).search
_MARKS = [
    *lexicon_marks("(weight|score|keyness|alternatives)").items(),
    *LABELS.items(),
    *BOOTSTRAP.items(),
    *ENTANGLEMENT.items(),
    (".html", page_mark("")),
    (".xlsx", f'"{WORKBOOK}"'.encode()),
    (".json", study_mark("(methods|by_results)")),
]
_TABLE_OF_TEXTS = rb"\A(?i:[^\n]*[\t,](text|abstract|content|body)[\t,\r\n])"  # which is the user's


def is_result(path: Path) -> bool:
    """A report, a weighted lexicon or the like, which is never a document."""
    if _NAMED(path.name):
        return True
    marks = b"|".join(mark for suffix, mark in _MARKS if path.suffix and suffix.endswith(path.suffix))
    is_table = path.suffix in (".tsv", ".csv")
    return bool(marks) and has_mark(path, marks) and not (is_table and has_mark(path, _TABLE_OF_TEXTS))


def without_derived(shards: Sequence[Shard], results: Sequence[Path]) -> list[Shard]:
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
