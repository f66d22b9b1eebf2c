from pathlib import Path
from typing import Annotated, Any

import typer

import lexweight
from lexweight.cli.options import with_flags
from lexweight.cli.weigh import summarize
from lexweight.settings.weigh import WeighSettings


@with_flags(WeighSettings, name_out=False)  # the file may name its own
def command(config: Annotated[Path, typer.Argument(help="A YAML file of settings.")], **options: Any) -> None:
    """Weigh with the settings in a file. Flags override them."""
    summarize(lexweight.run(config, **options))
