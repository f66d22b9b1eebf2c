from pathlib import Path
from typing import Annotated, Any

import typer

from lexweight.cli.options import with_flags
from lexweight.cli.printing import print_table
from lexweight.settings.bootstrapping import ExpandSettings

_SHOWN = 15


@with_flags(ExpandSettings)
def command(lexicon: Annotated[Path, typer.Argument(help="A lexicon file.")], **options: Any) -> None:
    """Suggest terms that a lexicon lacks."""
    from lexweight.bootstrapping.expansion import expand

    terms = expand(lexicon, **{"out": "out", **options})
    print(f"{lexicon.stem}: {len(terms):,} new terms.")
    rows = [(row.term[:50], f"{row.score:.3f}", ", ".join(row.supporters)[:50]) for row in terms[:_SHOWN]]
    print_table(("term", "score", "found with"), rows, "<><")
    print(f"Wrote {', '.join(map(str, terms.files))}")
