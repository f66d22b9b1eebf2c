import heapq
from pathlib import Path
from typing import Annotated, Any

import typer

from lexweight.cli.options import with_flags
from lexweight.cli.printing import print_table
from lexweight.settings.bootstrapping import ScoreSettings

_SHOWN = 10


@with_flags(ScoreSettings)
def command(
    weighted: Annotated[Path, typer.Argument(help="A weighted lexicon.")],
    documents: Annotated[list[Path], typer.Argument(help="JSON Lines, CSV or folders of texts.")],
    **options: Any,
) -> None:
    """Score how far each document is on the theme of a weighted lexicon."""
    from lexweight.bootstrapping.scoring import score

    scores = score(weighted, documents, **{"out": "out", **options})
    print(f"Kept {len(scores):,} documents, of which {sum(row.score > 0 for row in scores):,} hold a term.")
    best = heapq.nlargest(_SHOWN, scores, key=lambda row: row.score)
    rows = [(f"{row.score:.3f}", (row.title or row.id)[:40], ", ".join(row.terms)[:50]) for row in best]
    print_table(("score", "document", "terms"), rows, "><<")
    print(f"Wrote {', '.join(map(str, scores.files))}")
