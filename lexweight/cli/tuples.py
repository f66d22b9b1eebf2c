from pathlib import Path
from typing import Annotated, Any

import typer

from lexweight.cli.options import with_flags
from lexweight.cli.printing import plain
from lexweight.settings.bootstrapping import TuplesSettings


@with_flags(TuplesSettings)
def command(weighted: Annotated[Path, typer.Argument(help="A weighted lexicon.")], **options: Any) -> None:
    """Draw query tuples by weight, one a line, in the form that BootCaT loads."""
    from lexweight.bootstrapping.drawing import tuples

    drawn = tuples(weighted, **{"out": "out", **options})
    # Standard output holds the tuples alone, so that it can be piped.
    print(*map(plain, drawn), sep="\n")
    typer.echo(f"Wrote {drawn.files[0]}", err=True)
