"""Writing weighted lexicons."""

from collections.abc import Sequence

import orjson

from lexweight.settings.weigh import ExportSettings
from lexweight.weighted import WeightedLexicon, WeightedTerm

COLUMNS = ("term", "weight", "score", "rank", "status", "results")


def render(
    format: str, weighted: WeightedLexicon, terms: Sequence[WeightedTerm], settings: ExportSettings
) -> bytes:
    """`terms` are those of `weighted` that are left after `top` and `min_score`."""
    if format == "json":
        rows = [dict(zip(COLUMNS, term, strict=False)) for term in terms]
        return orjson.dumps({"terms": rows, "provenance": weighted.provenance})
    lines = [COLUMNS, *(term[: len(COLUMNS)] for term in terms)]
    return "".join(
        "\t".join("" if cell is None else str(cell) for cell in line) + "\n" for line in lines
    ).encode()
