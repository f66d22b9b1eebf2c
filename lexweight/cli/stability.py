from pathlib import Path
from typing import Annotated, Any

import typer

import lexweight
from lexweight.cli.options import with_flags
from lexweight.cli.studies import exit_if_partial, print_study
from lexweight.settings.studies import StabilitySettings


@with_flags(StabilitySettings)
def command(
    lexicon: Annotated[Path, typer.Argument(help="A lexicon file, or - for standard input.")], **options: Any
) -> None:
    """Find how many results and how many terms are enough for a steady ranking."""
    from lexweight.report.stability import tables

    study = lexweight.stability(lexicon, **{"out": "out", **options})
    print_study(tables(study), study.advice, study.files)
    exit_if_partial(study.weighted)
