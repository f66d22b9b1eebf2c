from pathlib import Path
from typing import Annotated, Any

import typer

from lexweight.cli.options import with_flags
from lexweight.cli.printing import print_table
from lexweight.settings.bootstrapping import ExtractSettings

_SHOWN = 15


@with_flags(ExtractSettings)
def command(
    documents: Annotated[list[Path], typer.Argument(help="JSON Lines, CSV or folders of texts.")],
    **options: Any,
) -> None:
    """Extract a first lexicon from texts."""
    from lexweight.bootstrapping.extraction import extract

    terms = extract(documents, **{"out": "out", **options})
    print(f"Extracted {len(terms):,} terms.")
    rows = [(row.term[:50], f"{row.keyness:.1f}", row.occurrences, row.documents) for row in terms[:_SHOWN]]
    print_table(("term", "keyness", "occurrences", "documents"), rows, "<>>>")
    print(f"Wrote {', '.join(map(str, terms.files))}")
