from pathlib import Path
from typing import Annotated, Any

import typer

import lexweight
from lexweight.cli.options import with_flags
from lexweight.cli.printing import plain, print_study, print_written
from lexweight.settings.studies import EvaluateSettings


@with_flags(EvaluateSettings)
def command(
    labelled: Annotated[list[Path] | None, typer.Argument(help="Documents, each with its category.")] = None,
    **options: Any,
) -> None:
    """Compare every method against topic-labelled documents."""
    from lexweight.report.evaluation import LEGEND, methods_table

    study = lexweight.evaluate(labelled or (), **options)
    about = study.provenance
    counts = ", ".join(f"{name} {about[name]:,}" for name in ("documents", "categories", "splits"))
    print(f"{plain(about['corpus'])}: {counts}.")
    print_study([methods_table(study)], [*LEGEND, "", *study.advice])
    print_written(study.files)
