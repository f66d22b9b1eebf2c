from pathlib import Path
from typing import Annotated, Any

import typer

import lexweight
from lexweight.cli.options import with_flags
from lexweight.settings.studies import EvaluateSettings


@with_flags(EvaluateSettings)
def command(
    labelled: Annotated[list[Path] | None, typer.Argument(help="Documents, each with its category.")] = None,
    **options: Any,
) -> None:
    """Compare every method against topic-labelled documents."""
    print(lexweight.evaluate(labelled or (), **{"out": "out", **options}))
