from typing import Any

import lexweight
from lexweight.cli.exits import exit_if_partial
from lexweight.cli.options import LexiconFile, with_flags
from lexweight.cli.printing import print_study, print_written
from lexweight.settings.studies import StabilitySettings


@with_flags(StabilitySettings)
def command(lexicon: LexiconFile, **options: Any) -> None:
    """Find how many results and how many terms are enough for a steady ranking."""
    from lexweight.report.stability import tables

    study = lexweight.stability(lexicon, **options)
    print_study(tables(study), study.advice)
    print_written(study.files)
    exit_if_partial(study.weighted.findings.failures)
