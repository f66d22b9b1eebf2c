from typing import Any

import typer

import lexweight
from lexweight.cli.options import WeightedFile, with_flags
from lexweight.cli.printing import plain
from lexweight.settings.bootstrapping import TuplesSettings


@with_flags(TuplesSettings)
def command(weighted: WeightedFile, **options: Any) -> None:
    """Draw query tuples by weight, one a line, in the form that BootCaT loads."""
    drawn = lexweight.tuples(weighted, **options)
    # Standard output holds the tuples alone, so that it can be piped.
    print(*map(plain, drawn), sep="\n")
    typer.echo(f"Wrote {drawn.files[0]}", err=True)
