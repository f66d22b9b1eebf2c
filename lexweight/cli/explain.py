from pathlib import Path
from typing import Annotated, Any

import typer

import lexweight
from lexweight.cli.options import with_flags
from lexweight.settings.explain import ExplainSettings


@with_flags(ExplainSettings)
def command(
    lexicon: Annotated[Path, typer.Argument(help="A lexicon file, or - for standard input.")],
    term: Annotated[str, typer.Argument(help="One of its terms.")],
    **options: Any,
) -> None:
    """Show why one term ranks where it does, with its results."""
    print(lexweight.explain(lexicon, term, **options))
